"""Dissimilarity matrices, kept as their upper triangles in the order of SciPy's `pdist`."""

from typing import Literal

import numpy as np

from denota.analysis.arrays import Floats

Distance = Literal["cosine", "euclidean", "correlation"]
_BLOCK = 256


def dissimilarities(vectors: Floats, distance: Distance) -> Floats:
    """The distance of each pair of rows: (words, dims) gives (words * (words - 1) / 2,)."""
    if distance == "euclidean":
        from scipy.spatial.distance import pdist

        return pdist(vectors)
    if distance == "correlation":
        vectors = vectors - vectors.mean(axis=1, keepdims=True)
    units, count = vectors / np.linalg.norm(vectors, axis=1, keepdims=True), len(vectors)
    pairs, end = np.empty(count * (count - 1) // 2), 0
    for start in range(0, count, _BLOCK):
        for offset, cosines in enumerate(units[start : start + _BLOCK] @ units[start:].T):
            later = cosines[offset + 1 :]
            pairs[end : end + len(later)] = 1 - later
            end += len(later)
    # BLAS sums in an order that depends on a row's place, which would split true ties.
    return pairs.round(13, out=pairs)
