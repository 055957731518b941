"""MMskip's inner loop. Threads update the same vectors without locks, as word2vec's do."""

import numpy as np
from numpy.typing import NDArray

from denota.analysis.machine import compiled
from denota.core.space import Vectors

Ids = NDArray[np.int32]
END = -1
"""Stands between two sentences."""
_SATURATED = 6.0


@compiled
def _next(state: np.uint64) -> np.uint64:
    return state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)


@compiled
def _below(state: np.uint64, bound: int) -> int:
    return int(np.int64(((state >> np.uint64(32)) * np.uint64(bound)) >> np.uint64(32)))


@compiled
def _dot(first: Vectors, second: Vectors) -> np.float32:
    total = np.float32(0)
    for d in range(len(first)):
        total += first[d] * second[d]
    return total


@compiled
def visual_step(
    vector: Vectors, visual: Vectors, own: int, others: Ids, margin: float, rate: float
) -> None:
    """Descend on the sum over `others` of max(0, margin - cos(own) + cos(other)).

    The rows of `visual` have length 1.
    """
    length = np.sqrt(_dot(vector, vector))
    near = _dot(vector, visual[own]) / length
    pull, shrink = np.zeros_like(vector), 0.0
    for other in others:
        far = _dot(vector, visual[other]) / length
        if margin - near + far > 0:
            shrink += near - far
            for d in range(len(vector)):
                pull[d] += visual[own, d] - visual[other, d]
    step, along = np.float32(rate / length), np.float32(shrink / length)
    for d in range(len(vector)):
        vector[d] += step * (pull[d] - along * vector[d])


@compiled
def train(
    tokens: Ids,
    words: Vectors,
    contexts: Vectors,
    noise: Ids,
    window: int,
    negatives: int,
    picture_of: Ids,
    visual: Vectors,
    visual_negatives: int,
    margin: float,
    visual_weight: float,
    rate: float,
    state: np.uint64,
) -> None:
    """One pass over some sentences. `picture_of` is each word's row of `visual`, or -1."""
    dims = words.shape[1]
    gradient = np.empty(dims, np.float32)
    targets, others = np.empty(negatives + 1, np.int32), np.empty(visual_negatives, np.int32)
    for position in range(len(tokens)):
        centre = tokens[position]
        if centre == END:
            continue
        state = _next(state)
        reach, first, last = 1 + _below(state, window), position, position
        while first > max(0, position - reach) and tokens[first - 1] != END:
            first -= 1
        while last < min(len(tokens) - 1, position + reach) and tokens[last + 1] != END:
            last += 1
        for place in range(first, last + 1):
            if place == position:
                continue
            word, targets[0] = tokens[place], centre
            for k in range(1, negatives + 1):
                state = _next(state)
                targets[k] = noise[_below(state, len(noise))]
            gradient[:] = 0
            for k in range(negatives + 1):
                target, score = targets[k], np.float32(0)
                if k and target == centre:
                    continue
                for d in range(dims):
                    score += words[word, d] * contexts[target, d]
                if abs(score) < _SATURATED:
                    step = np.float32(rate * ((k == 0) - 1 / (1 + np.exp(-score))))
                    for d in range(dims):
                        gradient[d] += step * contexts[target, d]
                        contexts[target, d] += step * words[word, d]
            for d in range(dims):
                words[word, d] += gradient[d]
        own = picture_of[centre]
        if visual_weight > 0 and own >= 0:
            for k in range(visual_negatives):
                state = _next(state)
                others[k] = (own + 1 + _below(state, len(visual) - 1)) % len(visual)
            visual_step(words[centre], visual, own, others, margin, rate * visual_weight)
