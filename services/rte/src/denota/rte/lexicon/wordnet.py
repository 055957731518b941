"""WordNet 3.0, from the table that `training/wordnet_table.py` builds."""

from bisect import bisect_left, bisect_right
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from denota.core.store import check_format

FORMAT = 1
TABLE = Path(__file__).with_name("wordnet.npz")

Link = Literal[
    "hypernym", "entailment", "similar", "register", "quality", "antonym", "derivation", "pertainym"
]

# Some of WordNet's lexicographer files.
ACT, ANIMAL, ARTIFACT, BODY, COMMUNICATION, EVENT, FOOD, GROUP = 4, 5, 6, 8, 10, 11, 13, 14
LOCATION, OBJECT, PERSON, PLANT, QUANTITY, SUBSTANCE, TIME = 15, 17, 18, 20, 23, 27, 28
TOPS, CHANGE, CONSUMING, CONTACT, MOTION = 3, 30, 34, 35, 38
RELATIONAL, ATTRIBUTE, COGNITION, EMOTION, PHENOMENON, PROCESS, STATE = 1, 7, 9, 12, 19, 22, 26
THINKING, SAYING, COMPETING, CREATING, FEELING, HAVING, STATIVE = 31, 32, 33, 36, 37, 40, 42

_COLUMNS = ("synset", "count", "proper", "frames", "leading")


class Sense(NamedTuple):
    """`uses` is how often a tagged corpus has it, and `frames` has a bit for each verb frame.

    A sense is `leading` if the word is the first, usual name of its synset.
    """

    id: int
    synset: int
    uses: int
    proper: bool
    frames: int
    leading: bool
    topic: int


class WordNet:
    """Lemmas are in lower case, with underscores for spaces and hyphens."""

    def __init__(self) -> None:
        with np.load(TABLE) as file:
            self._arrays = {name: file[name] for name in file.files}
        check_format({"format": int(self._arrays["format"])}, FORMAT, "The WordNet table")
        self.senses = lru_cache(maxsize=20_000)(self._senses)
        self.above = lru_cache(maxsize=20_000)(self._above)
        self.entries = self._lines("words")
        self.irregular: dict[tuple[str, str], list[str]] = {}
        for part, form, *lemmas in map(str.split, self._lines("irregular")):
            self.irregular.setdefault((form, part), []).extend(lemmas)

    def _lines(self, name: str) -> list[str]:
        return self._arrays.pop(name).tobytes().decode().split("\n")

    def _senses(self, lemma: str, part: str) -> list[Sense]:
        """The most frequent first."""
        entry = f"{lemma} {part}"
        row = bisect_left(self.entries, entry)
        if self.entries[row : row + 1] != [entry]:
            return []
        return list(map(self.sense, range(*self._arrays["starts"][row : row + 2])))

    def sense(self, number: int) -> Sense:
        synset, uses, proper, frames, leading = (self._arrays[n].item(number) for n in _COLUMNS)
        topic = self._arrays["topic"].item(synset)
        return Sense(number, synset, uses, proper, frames, leading, topic)

    def linked(self, link: Link, source: int) -> list[int]:
        """The last three kinds of link join senses, and the others join synsets.

        `similar` leads from a satellite adjective to its head, `register` from a noun to a polite
        or informal word for it, and `quality` from a noun to an adjective that is true of it.
        """
        sources, targets = self._arrays[link]
        keys = memoryview(sources)
        return targets[bisect_left(keys, source) : bisect_right(keys, source)].tolist()

    def _above(self, synset: int) -> dict[int, int]:
        """The synset and all its hypernyms, with the number of steps to each."""
        steps, queue = {synset: 0}, [synset]
        for lower in queue:
            for upper in self.linked("hypernym", lower):
                if upper not in steps:
                    steps[upper] = steps[lower] + 1
                    queue.append(upper)
        return steps


@cache
def wordnet() -> WordNet:
    return WordNet()
