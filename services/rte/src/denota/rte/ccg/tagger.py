"""The supertagger: a bidirectional LSTM that scores categories and attachments, run in NumPy."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from denota.core.store import check_format
from denota.rte.ccg.features import CONTEXT_WIDTH, in_context, of_word, suffix
from denota.rte.ccg.lstm import Floats, Layer
from denota.rte.ccg.numerals import is_numeral
from denota.rte.ccg.tokens import Word

FORMAT = 2
LAYERS = 2
REMEMBERED_WORDS = 2048
WEIGHTS = Path(__file__).with_name("tagger.npz")
VECTORS = Path(__file__).with_name("vectors.npz")
VECTOR_STEP = np.float32(1 / 12)
IMPOSSIBLE = np.float32(-1e4)
NAME = "#name"
"""A tag is a category, with this after it where the word is part of a proper name."""


def spelling(word: str) -> str:
    """The word as the vocabulary has it. Most numerals behave alike."""
    if not is_numeral(word) or word == "one":
        return word
    return "1990" if len(word) == 4 and word.startswith(("1", "20")) else "two"


class Vectors:
    """Word vectors that training leaves as they are, in 8 bits. The first row is all zeros."""

    def __init__(self, path: Path = VECTORS) -> None:
        with np.load(path) as file:
            self.table: NDArray[np.int8] = file["table"]
            words = file["words"].tobytes().decode().split("\n")
        self.rows = {word: row for row, word in enumerate(words, 1)}

    def row(self, word: str) -> int:
        """A phrase or a hyphenated word that has no vector takes that of its last part."""
        return self.rows.get(word) or self.rows.get(re.split("[ -]", word)[-1], 0)


class Scores(NamedTuple):
    """Log-probabilities: `tags` is (words, tags), and `heads` is (words, words).

    A phrase is joined to the phrase on its left. `heads[i, j]` is the score for the largest phrase
    that starts at word i being joined to one that starts at word j (Yoshikawa et al. 2017).
    """

    tags: Floats
    heads: Floats


class Tagger:
    def __init__(self, path: Path = WEIGHTS, vectors: Path = VECTORS) -> None:
        with np.load(path) as file:
            arrays = {name: file[name] for name in file.files}
        check_format({"format": int(arrays.pop("format"))}, FORMAT, "The supertagger")
        self.tags: list[str] = arrays.pop("tags").tolist()
        self.vocabulary = {word: row for row, word in enumerate(arrays.pop("words").tolist())}
        self.vectors = Vectors(vectors)
        self._allowed = arrays.pop("allowed")
        self._weights = {name: array.astype(np.float32) for name, array in arrays.items()}
        self._layers = [
            Layer(*(self._weights.pop(f"{name}{layer}") for name in ("input", "hidden", "bias")))
            for layer in range(LAYERS)
        ]
        self._of_word = lru_cache(REMEMBERED_WORDS)(self._look_up)
        self._by_distance = cache(self._distance_scores)
        self._blas = ThreadpoolController().select(user_api="blas")

    def scores(self, words: Sequence[Word]) -> Scores:
        """A function word gets only tags that it was seen in."""
        weights, (first, *others) = self._weights, self._layers
        # The matrices are small: a second BLAS thread gains nothing, and spins after each call.
        with self._blas.limit(limits=1):
            rows, drives = zip(*[self._of_word(word.text) for word in words], strict=True)
            context = first.drive(in_context(words), slice(-CONTEXT_WIDTH, None))
            states = first.run(np.array(drives) + context)
            for layer in others:
                states = layer.run(layer.drive(states))
            tags = states @ weights["output"] + weights["output_bias"]
            ends = np.maximum(states @ weights["ends"] + weights["ends_bias"], 0)
            size = len(weights["arc"])
            arcs = ends[:, :size] @ weights["arc"] @ ends[:, size:].T
        distances = self._by_distance(len(words))
        arcs = np.where(distances > IMPOSSIBLE, arcs + distances, IMPOSSIBLE)
        tags = np.where(self._allowed.take(rows, axis=0), tags, IMPOSSIBLE)
        return Scores(_log_softmax(tags), _log_softmax(arcs))

    def _look_up(self, word: str) -> tuple[int, Floats]:
        """The word's row in the vocabulary, and what it adds to the first layer in any sentence."""
        text = spelling(word)
        row = self.vocabulary.get(text, 0)
        vector = self.vectors.table[self.vectors.row(text)] * VECTOR_STEP
        learnt = self._weights["word"][row], self._weights["suffix"][suffix(text)]
        inputs = np.concatenate([*learnt, vector, of_word(word)])
        return row, self._layers[0].drive(inputs, slice(-CONTEXT_WIDTH))

    def _distance_scores(self, count: int) -> Floats:
        """(words, words). A phrase can be joined only to one on its left."""
        gaps = np.subtract.outer(np.arange(count), np.arange(count))
        return np.where(gaps > 0, self._weights["distance"].take(gaps, mode="clip"), IMPOSSIBLE)


def _log_softmax(logits: Floats) -> Floats:
    logits = logits - logits.max(axis=1, keepdims=True)
    return logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))


@cache
def tagger() -> Tagger:
    return Tagger()
