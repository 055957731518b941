"""Build the WordNet table that ships in the package, from WordNet 3.0's database files.

python -m training.wordnet_table /usr/share/wordnet
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

import numpy as np

from denota.rte.lexicon.wordnet import ANIMAL, FORMAT, PERSON, TABLE
from denota.rte.lexicon.words import identifier

Key = tuple[str, str]
"""A synset's part of speech and its offset."""
Entries = dict[str, list[tuple[str, Key, int]]]

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
BETWEEN_SYNSETS = {"@": "hypernym", "@i": "hypernym", "*": "entailment", "&": "similar"}
BETWEEN_SENSES = {"!": "antonym", "+": "derivation", "\\": "pertainym"}

# WordNet files "guy" under "man", but its gloss says that the two mean the same.
OTHER_REGISTER = re.compile(
    r"(an? )?(polite|informal|familiar|colloquial|uncomplimentary) (term|name|word)s? for"
)
# It files "kitten" under "young mammal", and only the gloss mentions a cat.
YOUNG = re.compile(r"(?:an? )?young (?:domestic )?([a-z]+)\s*(?:;|$)")
MAY_DOUBLE = re.compile("^[^aeiou]+[aeiou][^aeiouwy]$")


@dataclass
class Synset:
    topic: int
    satellite: bool
    words: list[str]
    pointers: list[tuple[str, Key, int, int]]
    frames: list[tuple[int, int]]
    gloss: str


def rows(path: Path) -> Iterator[list[str]]:
    for line in path.read_text().splitlines():
        if not line.startswith(" "):
            yield line.split()


def read_synset(row: list[str]) -> Synset:
    row, gloss = row[: row.index("|")], " ".join(row[row.index("|") + 1 :])
    end = 4 + 2 * int(row[3], 16)
    words = [word.partition("(")[0] for word in row[4:end:2]]
    pointers = []
    for at in range(end + 1, end + 1 + 4 * int(row[end]), 4):
        symbol, offset, part, ends = row[at : at + 4]
        target = (part.replace("s", "a"), offset)
        pointers.append((symbol, target, int(ends[:2], 16), int(ends[2:], 16)))
    rest = row[end + 2 + 4 * len(pointers) :]
    frames = [(int(a), int(b, 16)) for a, b in zip(rest[1::3], rest[2::3], strict=True)]
    return Synset(int(row[1]), row[2] == "s", words, pointers, frames, gloss)


def implied_links(synsets: dict[Key, Synset], entries: Entries) -> Iterator[tuple[str, Key, Key]]:
    """What WordNet says of a noun in its gloss or its synonyms, and not by a pointer."""

    def first_sense(lemma: str, part: str, topic: int | None = None) -> list[Key]:
        keys = [key for _, key, _ in entries.get(f"{lemma} {part}", [])[:1]]
        return [key for key in keys if topic in (None, synsets[key].topic)]

    for key, synset in synsets.items():
        if key[0] != "n":
            continue
        if OTHER_REGISTER.match(synset.gloss):
            yield from (("register", up, key) for s, up, _, _ in synset.pointers if s == "@")
        phrases = [word.split("_") for word in synset.words if synset.topic == PERSON]
        if (match := YOUNG.match(synset.gloss)) and synset.topic in (PERSON, ANIMAL):
            phrases.append(["young", match[1]])
        # A boy is a "male child", so he is male and a child.
        for *modifiers, noun in phrases:
            if modifiers in (["male"], ["female"], ["young"]):
                kinds = [kind for kind in first_sense(noun, "n", synset.topic) if kind != key]
                yield from (("hypernym", key, kind) for kind in kinds)
                yield from (("quality", key, one) for one in first_sense(modifiers[0], "a"))


def add_riders(synsets: dict[Key, Synset], entries: Entries) -> None:
    """A person for each vehicle that is a verb too, where WordNet has none: "biker", "kayaker"."""
    person, vehicle = (entries[f"{noun} n"][0][1] for noun in ("person", "vehicle"))

    def is_vehicle(key: Key) -> bool:
        above = (up for symbol, up, _, _ in synsets[key].pointers if symbol == "@")
        return key == vehicle or any(map(is_vehicle, above))

    for verb in [word[:-2] for word in entries if word.endswith(" v") and "_" not in word]:
        rider, nouns = verb.removesuffix("e") + "er", entries.get(f"{verb} n")
        new = f"{rider} n" not in entries and not MAY_DOUBLE.search(verb)
        if new and nouns and is_vehicle(nouns[0][1]):
            synsets["n", rider] = Synset(PERSON, False, [rider], [("@", person, 0, 0)], [], "")
            entries[f"{rider} n"] = [(rider, ("n", rider), 0)]


def lines(texts: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(texts).encode(), np.uint8)


def build(folder: Path) -> dict[str, np.ndarray]:
    synsets = {
        (part, row[0]): read_synset(row)
        for part, name in FILES.items()
        for row in rows(folder / f"data.{name}")
    }
    counts = {}
    for key, rank, count in rows(folder / "cntlist.rev"):
        lemma, _, kind = key.partition("%")
        counts[lemma, "nvara"[int(kind[0]) - 1], int(rank)] = int(count)

    entries = defaultdict(list)
    for part, name in FILES.items():
        for lemma, _, size, *rest in rows(folder / f"index.{name}"):
            for rank, offset in enumerate(rest[-int(size) :], 1):
                sense = (lemma, (part, offset), counts.get((lemma, part, rank), 0))
                entries[f"{identifier(lemma)} {part}"].append(sense)

    add_riders(synsets, entries)

    numbers = {key: number for number, key in enumerate(synsets)}
    words, starts, senses, places = sorted(entries), [0], [], {}
    for word in words:
        for lemma, key, count in entries[word]:
            synset = synsets[key]
            position = [one.lower() for one in synset.words].index(lemma) + 1
            frames = {frame for frame, only in synset.frames if only in (0, position)}
            proper = lemma not in synset.words
            places[key, position] = len(senses)
            bits = sum(1 << frame for frame in frames)
            senses.append((numbers[key], count, proper, bits, position == 1))
        starts.append(len(senses))

    links = defaultdict(set)
    for key, synset in synsets.items():
        for symbol, target, here, there in synset.pointers:
            if symbol in BETWEEN_SYNSETS and (symbol != "&" or synset.satellite):
                links[BETWEEN_SYNSETS[symbol]].add((numbers[key], numbers[target]))
            elif symbol in BETWEEN_SENSES and (key, here) in places and (target, there) in places:
                links[BETWEEN_SENSES[symbol]].add((places[key, here], places[target, there]))

    for link, key, target in implied_links(synsets, entries):
        links[link].add((numbers[key], numbers[target]))

    irregular = [
        " ".join([part, *map(identifier, row)])
        for part, name in FILES.items()
        for row in rows(folder / f"{name}.exc")
    ]
    synset, count, proper, frames, leading = np.array(senses, np.int64).T
    return {
        "format": np.array(FORMAT),
        "words": lines(words),
        "irregular": lines(irregular),
        "starts": np.array(starts, np.int32),
        "synset": synset.astype(np.int32),
        "count": count.astype(np.int32),
        "proper": proper.astype(bool),
        "frames": frames,
        "leading": leading.astype(bool),
        "topic": np.array([one.topic for one in synsets.values()], np.uint8),
        **{name: np.array(sorted(pairs), np.int32).T.copy() for name, pairs in links.items()},
    }


def notice(folder: Path) -> str:
    """The licence that heads each database file."""
    head = takewhile(lambda line: line[0] == " ", (folder / "data.adv").read_text().splitlines())
    return "".join(line.strip().partition(" ")[2] + "\n" for line in head)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds data.noun, index.noun and the rest")
    folder = parser.parse_args().folder
    np.savez_compressed(TABLE, **build(folder))
    TABLE.with_name("WORDNET_LICENSE").write_text(notice(folder))
