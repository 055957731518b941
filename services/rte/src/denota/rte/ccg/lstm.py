"""A bidirectional LSTM layer in NumPy, for one sentence at a time."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# PyTorch's gates are input, forget, candidate and output. Ours end with the candidate.
_ORDER = [0, 1, 3, 2]
# sigmoid(x) is (1 + tanh(x / 2)) / 2, so with halved weights one tanh serves all gates.
_SCALES = np.array([0.5, 0.5, 0.5, 1], np.float32)[:, None, None, None]


class Layer:
    """The weights are (2 directions, inputs, 4 * size), and the bias is (2, 4 * size).

    A step's time goes into NumPy's calls more than into arithmetic. So both directions advance
    together, and each call works in place on one contiguous block.
    """

    def __init__(self, into: Floats, across: Floats, bias: Floats) -> None:
        self._size = across.shape[1]
        self._into = _by_gate(into).swapaxes(2, 3).reshape(8 * self._size, -1)
        self._bias = _by_gate(bias[:, None]).ravel()
        self._across = _by_gate(across)

    def drive(self, inputs: Floats, columns: slice = slice(None)) -> Floats:
        """What some columns of the inputs add to the gates. The parts of a word can be summed."""
        return (self._into[:, columns] @ inputs.T).T

    def run(self, drives: Floats) -> Floats:
        """From (words, 8 * size) to (words, 2 * size)."""
        size, count = self._size, len(drives)
        driven = np.add(drives, self._bias, order="C")
        driven = driven.reshape(count, 4, 2, 1, size)
        driven[:, :, 1] = driven[::-1, :, 1]
        states = np.zeros((count + 1, 2, 1, size), np.float32)
        work = np.zeros((5, 2, 1, size), np.float32)
        gates, sigmoids, kept, sources = work[:4], work[:3], work[:2], work[3:]
        fresh, old, shown, _, cell = work
        half = np.array(0.5, np.float32)
        for step, (drive, after) in enumerate(zip(driven, states[1:], strict=True)):
            if step:  # The first state is zero.
                np.matmul(states[step], self._across, gates)
            gates += drive
            np.tanh(gates, gates)
            sigmoids *= half
            sigmoids += half
            kept *= sources
            np.add(fresh, old, cell)
            np.tanh(cell, after)
            after *= shown
        return np.concatenate([states[1:, 0, 0], states[:0:-1, 1, 0]], axis=1)


def _by_gate(weights: Floats) -> Floats:
    """(4 gates, 2 directions, inputs, size)."""
    return np.stack(np.split(weights, 4, axis=2))[_ORDER] * _SCALES
