"""What the supertagger sees of a word, beyond its spelling."""

import math
import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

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
OWN_WIDTH = 2 * len(FORMS) + len(_FRAMES) + len(_TOPICS) + 5
CONTEXT_WIDTH = 5
WIDTH = OWN_WIDTH + CONTEXT_WIDTH


def suffix(word: str) -> int:
    """The bucket of the word's ending."""
    ending = word[-3:] if word.endswith("ing") else word[-2:]
    return zlib.crc32(ending.encode()) % SUFFIXES


def features(words: Sequence[Word]) -> NDArray[np.float32]:
    """(words, WIDTH)."""
    return np.hstack([np.array([of_word(word.text) for word in words]), in_context(words)])


def in_context(words: Sequence[Word]) -> NDArray[np.float32]:
    """Whether each word starts or ends one of WordNet's phrases, is quoted, or has a capital."""
    pairs = [_of_pair(first.text, second.text) for first, second in pairwise(words)]
    edge = (False, False)
    rows = [
        (after[0], *before, word.quoted, word.capital)
        for word, before, after in zip(words, [edge, *pairs], [*pairs, edge], strict=True)
    ]
    return np.array(rows, np.float32)


@lru_cache(maxsize=20_000)
def of_word(word: str) -> NDArray[np.float32]:
    """WordNet's parts of speech, frames and topics, and the word's shape."""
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
