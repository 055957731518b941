"""Finding the photos of a phrase: by their captions, or by a text tower."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from denota.core.space import Vectors
from denota.rte.grounding.kinds import Kinds
from denota.rte.grounding.photos import PHOTOS_PER_PHRASE

# A caption's score is its cosine to the phrase plus half its share of the phrase's words. So a
# match has all the words, or half of them and a cosine of 0.35, or a cosine of 0.6 alone.
WORDS_WEIGHT = 0.5
CAPTION_MATCH = 0.6
# Naming a kind of the phrase counts as this share of its words, and so needs a cosine of 0.2.
KIND_SHARE = 0.8
CANDIDATES = 256
# Captions are short and say a thing once, so repetition and length count for little.
_K1, _B = 0.4, 0.3

# SigLIP's cosines are small. Below this, it gives the pair odds of less than 1 in 100.
PIXEL_MATCH = 0.07


class Match(NamedTuple):
    """Rows of the pool's photos and captions."""

    photo: int
    score: float
    caption: int | None = None


class CaptionIndex:
    """BM25 picks candidates and sentence vectors rank them.

    Where that finds too few, as for a word that no caption uses, every caption is compared,
    and one that names a kind of the phrase is favoured.
    `photos` holds each caption's photo, and `vectors` its unit row.
    """

    prompt = "{}"

    def __init__(self, captions: Sequence[str], photos: Sequence[int], vectors: Vectors) -> None:
        import bm25s
        import Stemmer

        self._captions, self._photos, self._vectors = captions, np.asarray(photos), vectors
        self._stemmer, self._stopwords = Stemmer.Stemmer("english"), {*bm25s.stopwords.STOPWORDS_EN}
        documents = [self._terms(caption) or [""] for caption in captions]
        self._counts = Counter(term for document in documents for term in set(document))
        self._bm25 = bm25s.BM25(k1=_K1, b=_B, method="lucene")
        self._bm25.index(documents, show_progress=False)

    def _words(self, text: str) -> list[str]:
        return [word for word in re.findall(r"\w\w+", text.lower()) if word not in self._stopwords]

    def _terms(self, text: str) -> list[str]:
        return self._stemmer.stemWords(self._words(text))

    @cached_property
    def _kinds(self) -> Kinds:
        return Kinds({word for caption in self._captions for word in self._words(caption)})

    def _share_of_words(self, phrase: str) -> NDArray[np.float32]:
        """Each caption's BM25 score over that of a caption which has each word once."""
        terms, total = sorted(set(self._terms(phrase))), len(self._photos)
        if not (known := [term for term in terms if term in self._counts]):
            return np.zeros(total, np.float32)
        rarity = sum(math.log((total + 1) / (self._counts[term] + 0.5)) for term in terms)
        return np.minimum(self._bm25.get_scores(known) * ((1 + _K1) / rarity), 1)

    def search(self, phrase: str, query: Vectors) -> list[Match]:
        words = WORDS_WEIGHT * self._share_of_words(phrase)
        rows = np.flatnonzero(words)
        rows = rows[best_places(words[rows], CANDIDATES)]
        matches = self._photos_of(rows, words[rows] + self._vectors[rows] @ query)
        if len(matches) < PHOTOS_PER_PHRASE:
            if kinds := self._stemmer.stemWords(sorted(self._kinds.of(self._words(phrase)))):
                named = self._bm25.get_scores(kinds) > 0
                words[named] = np.maximum(words[named], WORDS_WEIGHT * KIND_SHARE)
            matches = self._photos_of(np.arange(len(words)), words + self._vectors @ query)
        return matches

    def _photos_of(self, rows: NDArray[np.intp], scores: NDArray[np.float32]) -> list[Match]:
        """The best photos, each by its best caption."""
        good = np.flatnonzero(scores >= CAPTION_MATCH)
        matches: dict[int, Match] = {}
        for place in good[np.argsort(-scores[good], kind="stable")]:
            photo = int(self._photos[rows[place]])
            matches.setdefault(photo, Match(photo, float(scores[place]), int(rows[place])))
            if len(matches) == PHOTOS_PER_PHRASE:
                break
        return list(matches.values())


class PixelIndex:
    """`vectors` are the photos' unit rows in the space that the text tower shares."""

    prompt = "a photo of {}."

    def __init__(self, vectors: Vectors) -> None:
        self._vectors = vectors

    def search(self, phrase: str, query: Vectors) -> list[Match]:
        scores = self._vectors @ query
        best = best_places(scores, PHOTOS_PER_PHRASE)
        return [Match(int(row), float(scores[row])) for row in best if scores[row] >= PIXEL_MATCH]


def best_places(scores: NDArray[np.float32], count: int) -> NDArray[np.intp]:
    """The places of the highest scores, best first, in linear time. The earlier wins a tie."""
    least = np.partition(scores, -count)[-count] if len(scores) > count else -np.inf
    places = np.flatnonzero(scores >= least)
    return places[np.argsort(-scores[places], kind="stable")[:count]]
