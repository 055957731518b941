"""The compiled loops over pairs of words.

A matrix is sorted once, into `levels`: each pair's place among the distinct values. A resample
of the words is then only a weight on each pair, and its ranks are a running sum over the levels.
"""

import numpy as np
from numpy.typing import NDArray

from denota.analysis.arrays import Floats, Indices
from denota.analysis.machine import compiled

Places = NDArray[np.uint32]
Weights = NDArray[np.int32]


@compiled
def levels_of(values: Floats, order: Indices) -> Places:
    levels, level = np.empty(len(values), np.uint32), 0
    previous = values[order[0]]
    for pair in order:
        level += values[pair] != previous
        levels[pair], previous = level, values[pair]
    return levels


@compiled
def weighted_pairs(counts: Indices) -> tuple[Places, Weights]:
    """The pairs of distinct words that were both drawn, and how often each pair occurs."""
    words, drawn = len(counts), np.flatnonzero(counts)
    size = len(drawn) * (len(drawn) - 1) // 2
    pairs, weights, end = np.empty(size, np.uint32), np.empty(size, np.int32), 0
    for place, i in enumerate(drawn):
        row = i * words - i * (i + 3) // 2 - 1
        for j in drawn[place + 1 :]:
            pairs[end], weights[end] = row + j, counts[i] * counts[j]
            end += 1
    return pairs, weights


@compiled
def permuted_pairs(order: Indices) -> Places:
    """Where each pair's value comes from, once the words are put in this order."""
    words = len(order)
    pairs, end = np.empty(words * (words - 1) // 2, np.uint32), 0
    for first in range(words):
        for second in range(first + 1, words):
            i, j = min(order[first], order[second]), max(order[first], order[second])
            pairs[end] = i * words - i * (i + 3) // 2 - 1 + j
            end += 1
    return pairs


@compiled
def centred_ranks(levels: Places, size: int, pairs: Places, weights: Weights, out: Floats) -> None:
    """Twice each pair's average rank, less twice the mean rank: whole numbers, so exact."""
    mass, below = np.zeros(size, np.int32), 0
    for k in range(len(pairs)):
        mass[levels[pairs[k]]] += weights[k]
        below -= weights[k]
    for level in range(size):
        tied = mass[level]
        mass[level] = below + tied
        below += 2 * tied
    for k in range(len(pairs)):
        out[k] = mass[levels[pairs[k]]]


@compiled
def tau_a(x: Places, y: Places, size: int, weights: Weights) -> float:
    """Kendall's tau-a, by a Fenwick tree over the `size` levels of `y`. `x` is ascending."""
    tree, mass = np.zeros(size + 1, np.int32), np.zeros(size, np.int32)
    seen = balance = start = 0
    for stop in range(1, len(x) + 1):
        if stop < len(x) and x[stop] == x[start]:
            continue
        for k in range(start, stop):
            lower, node = 0, np.int64(y[k])
            while node:
                lower += tree[node]
                node &= node - 1
            balance += weights[k] * (2 * lower + mass[y[k]] - seen)
        for k in range(start, stop):
            node = np.int64(y[k]) + 1
            while node <= size:
                tree[node] += weights[k]
                node += node & -node
            mass[y[k]] += weights[k]
            seen += weights[k]
        start = stop
    return balance / (seen * (seen - 1.0) / 2)


@compiled
def remove_word_effects(values: Floats, counts: Indices) -> None:
    """Take the best fit of `a[i] + a[j]` from each drawn pair: U-centring, with weights."""
    drawn = counts[counts > 0].astype(np.float64)
    sums, k = np.zeros(len(drawn)), 0
    for i in range(len(drawn)):
        for j in range(i + 1, len(drawn)):
            sums[i] += drawn[j] * values[k]
            sums[j] += drawn[i] * values[k]
            k += 1
    rest = drawn.sum() - 2 * drawn
    rest[rest == 0] = 1e-6  # One word is half of the resample; the fit is the limit from nearby.
    effects = (sums - (drawn * sums / rest).sum() / (1 + (drawn / rest).sum())) / rest
    k = 0
    for i in range(len(drawn)):
        for j in range(i + 1, len(drawn)):
            values[k] -= effects[i] + effects[j]
            k += 1
