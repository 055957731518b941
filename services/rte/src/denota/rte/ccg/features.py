"""What the supertagger sees of a word, beyond its spelling."""

import math
import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from denota.rte.ccg.numerals import is_numeral
from denota.rte.ccg.tokens import Word
from denota.rte.lexicon.morphology import FORMS, analyses
from denota.rte.lexicon.wordnet import (
    ANIMAL,
    ARTIFACT,
    FOOD,
    LOCATION,
    PERSON,
    SUBSTANCE,
    TIME,
    wordnet,
)
from denota.rte.lexicon.words import identifier

SUFFIXES = 512
TRANSITIVE = sum(1 << frame for frame in (5, 8, 9, 10, 11, *range(14, 22), 24, 25, 30, 31))
INTRANSITIVE = sum(1 << frame for frame in (1, 2, 3, 4, 12, 13, 22, 23, 27))
_FRAMES = (TRANSITIVE, INTRANSITIVE, 1 << 14, 1 << 26, 1 << 28, 1 << 24, 1 << 6 | 1 << 7)
_TOPICS = (PERSON, ANIMAL, ARTIFACT, FOOD, SUBSTANCE, LOCATION, TIME)
WIDTH = 2 * len(FORMS) + len(_FRAMES) + len(_TOPICS) + 5 + 5


def suffix(word: str) -> int:
    """The bucket of the word's ending."""
    ending = word[-3:] if word.endswith("ing") else word[-2:]
    return zlib.crc32(ending.encode()) % SUFFIXES


def features(words: Sequence[Word]) -> NDArray[np.float32]:
    """(words, WIDTH): WordNet's parts of speech, frames, topics and phrases; quotes; capitals."""
    rows = np.zeros((len(words), WIDTH), np.float32)
    for position, word in enumerate(words):
        row = rows[position]
        row[:-5], row[-2], row[-1] = _of_word(word.text), word.quoted, word.capital
        if position:
            compound, row[-3] = _of_pair(words[position - 1].text, word.text)
            rows[position - 1, -5] = row[-4] = compound
    return rows


@lru_cache(maxsize=20_000)
def _of_word(word: str) -> NDArray[np.float32]:
    forms = analyses(word) or analyses(word.rpartition("-")[2])
    uses = [forms[form].uses if form in forms else 0 for form in FORMS]
    verb = next((forms[form].senses for form in forms if form[0] == "V"), [])
    noun = next((forms[form].senses for form in ("NNS", "NN") if form in forms), [])
    weight = sum(sense.uses + 1 for sense in verb) or 1
    row = [
        *(use and 0.5 + math.log1p(use) / 6 for use in uses),
        *(use / (sum(uses) or 1) for use in uses),
        *(sum(s.uses + 1 for s in verb if s.frames & frames) / weight for frames in _FRAMES),
        *(bool(noun) and noun[0].topic == topic for topic in _TOPICS),
        any(sense.proper for sense in noun),
        bool(noun) and noun[0].proper,
        not forms,
        is_numeral(word),
        "-" in word,
    ]
    return np.array(row, np.float32)


@lru_cache(maxsize=20_000)
def _of_pair(first: str, second: str) -> tuple[bool, bool]:
    """Whether WordNet has the two as a noun, and as a verb."""
    noun = analyses(second).get("NNS")
    verbs = (one.lemma for one in analyses(first).values() if one.form[0] == "V")
    return (
        bool(wordnet().senses(identifier(f"{first} {noun.lemma if noun else second}"), "n")),
        any(wordnet().senses(identifier(f"{verb} {second}"), "v") for verb in verbs),
    )
