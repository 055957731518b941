"""Fewer dimensions for the visual side, so that it weighs as much as the text."""

from collections.abc import Callable

import numpy as np

from denota.core.space import Vectors

_MOST_ROWS = 20_000


def principal_axes(rows: Vectors, dims: int, seed: int = 0) -> Callable[[Vectors], Vectors]:
    """A function that centres vectors and projects them on the rows' first `dims` components.

    There are fewer if the rows span fewer. Centring matters: a CNN's features are all positive,
    so without it every two photos look alike by cosine.
    """
    from sklearn.decomposition import PCA

    if len(rows) > _MOST_ROWS:
        rows = rows[np.random.default_rng(seed).choice(len(rows), _MOST_ROWS, replace=False)]
    pca = PCA(min(dims, len(rows) - 1, rows.shape[1]), random_state=seed).fit(rows)
    return lambda vectors: pca.transform(vectors).astype(np.float32)
