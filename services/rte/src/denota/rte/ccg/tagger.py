"""The supertagger: a two-layer bidirectional LSTM, run in NumPy."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from denota.core.store import check_format
from denota.rte.ccg.features import features, suffix
from denota.rte.ccg.numerals import is_numeral

FORMAT = 1
LAYERS = 2
WEIGHTS = Path(__file__).with_name("tagger.npz")
NAME = "#name"
"""A tag is a category, with this after it where the word is part of a proper name."""

Floats = NDArray[np.float32]


def spelling(word: str) -> str:
    """The word as the vocabulary has it. Most numerals behave alike."""
    if not is_numeral(word) or word == "one":
        return word
    return "1990" if len(word) == 4 and word.startswith(("1", "20")) else "two"


class Tagger:
    def __init__(self, path: Path = WEIGHTS) -> None:
        with np.load(path) as file:
            arrays = {name: file[name] for name in file.files}
        check_format({"format": int(arrays.pop("format"))}, FORMAT, "The supertagger")
        self.tags: list[str] = arrays.pop("tags").tolist()
        self.vocabulary = {word: row for row, word in enumerate(arrays.pop("words").tolist())}
        self._barred = np.where(arrays.pop("allowed"), 0, -np.inf).astype(np.float32)
        self._weights = {name: array.astype(np.float32) for name, array in arrays.items()}
        self._pools = ThreadpoolController()

    def scores(self, words: Sequence[str]) -> Floats:
        """(words, tags): log-probabilities. A function word gets only tags that it was seen in."""
        weights = self._weights
        rows = [self.vocabulary.get(spelling(word), 0) for word in words]
        endings = [suffix(spelling(word)) for word in words]
        states = np.hstack([weights["word"][rows], weights["suffix"][endings], features(words)])
        # The matrices are small: a second BLAS thread gains nothing, and spins after each call.
        with self._pools.limit(limits=1, user_api="blas"):
            for layer in range(LAYERS):
                states = self._layer(states, layer)
            logits = states @ weights["output"] + weights["output_bias"] + self._barred[rows]
        logits -= logits.max(axis=1, keepdims=True)
        return logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))

    def _layer(self, inputs: Floats, layer: int) -> Floats:
        """Both directions advance together, as a batch of two."""
        into, across, bias = (self._weights[f"{n}{layer}"] for n in ("input", "hidden", "bias"))
        driven = np.stack([inputs, inputs[::-1]]) @ into + bias[:, None]
        size = across.shape[1]
        states = np.zeros((2, len(inputs) + 1, size), np.float32)
        cell = states[:, :1]
        for step in range(len(inputs)):
            gates = driven[:, step : step + 1] + states[:, step : step + 1] @ across
            opened = 0.5 * np.tanh(0.5 * gates) + 0.5
            candidate = np.tanh(gates[..., 2 * size : 3 * size])
            cell = opened[..., size : 2 * size] * cell + opened[..., :size] * candidate
            states[:, step + 1 : step + 2] = opened[..., 3 * size :] * np.tanh(cell)
        return np.hstack([states[0, 1:], states[1, :0:-1]])


@cache
def tagger() -> Tagger:
    return Tagger()
