"""Several subjects' dissimilarity matrices."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from denota.analysis.arrays import Floats, Mask, finite_mean
from denota.core.errors import InputError

_ROUNDING = 1e-6
_MAX_ITEMS_WEIGHED = 300
# In standard errors of `_clustering`. Values that look like correlations need evidence against.
_CLEAR_CLUSTERING = 4
_CLUSTERING_OF_CORRELATIONS = -2


@dataclass(frozen=True, eq=False)
class Subjects:
    """`matrices` is (subjects, pairs): upper triangles over `items`, with NaN for a missing pair.

    Each subject's matrix is the mean of up to `sessions`.
    """

    name: str
    items: Sequence[str]
    matrices: Floats
    names: Sequence[str]
    notes: Sequence[str] = ()
    sessions: int = 1
    from_similarities: bool = False

    @classmethod
    def from_array(
        cls,
        array: ArrayLike,
        items: Sequence[str],
        name: str = "subjects",
        *,
        similarities: bool = False,
    ) -> Subjects:
        """From one matrix, one for each subject, or subjects by sessions.

        A matrix is a square, with one or both triangles filled, or a vector as `pdist` gives it.
        The subjects' axes come first or last.
        """
        if repeated := [item for item, count in Counter(items).items() if count > 1]:
            raise InputError(f'The items of {name} list "{repeated[0]}" twice.')
        sessions = _triangles(np.asarray(array), len(items), name, similarities)
        if np.isinf(sessions).any():
            raise InputError(f"{name}: some dissimilarities are infinite. Mark a gap with NaN.")
        matrices = finite_mean(1 - sessions if similarities else sessions, 1)
        for number, matrix in enumerate(matrices, 1):
            where = f"{name}, subject {number}" if len(matrices) > 1 else name
            if not len(known := matrix[np.isfinite(matrix)]):
                raise InputError(f"{where}: every pair is missing; the values are not finite.")
            if not np.ptp(known):
                raise InputError(f"{where}: the dissimilarities are constant.")
        names = [str(number + 1) for number in range(len(matrices))]
        return cls(name, list(items), matrices, names, (), sessions.shape[1], similarities)

    def among(self, items: Mask) -> Floats:
        first, second = np.triu_indices(len(self.items), 1)
        return np.ascontiguousarray(self.matrices[:, items[first] & items[second]])

    def on(self, items: Sequence[str]) -> Subjects:
        """The matrices over these items, in this order. The pairs of an unknown one are missing."""
        if list(items) == list(self.items):
            return self
        places, count = {item: n for n, item in enumerate(self.items)}, len(self.items)
        rows = np.array([places.get(item, -1) for item in items])
        i, j = np.sort(rows[np.array(np.triu_indices(len(items), 1))], axis=0)
        matrices = self.matrices[:, (i * count - i * (i + 3) // 2 - 1 + j).clip(0)]
        matrices[:, i == j], matrices[:, i < 0] = 0, np.nan
        return replace(self, items=items, matrices=matrices)

    def measured(self) -> Mask:
        """The items that are in some subject's known pair."""
        pairs = np.array(np.triu_indices(len(self.items), 1))
        known = pairs[:, np.isfinite(self.matrices).any(axis=0)]
        return np.bincount(known.ravel(), minlength=len(self.items)) > 0


def suits(shape: Sequence[int], items: int) -> bool:
    """Whether an array of this shape could hold matrices over so many items."""
    return list(shape).count(items) > 1 or items * (items - 1) // 2 in shape


def _triangles(array: Any, items: int, name: str, similarities: bool) -> Floats:
    """(subjects, sessions, pairs)."""
    if array.dtype.kind not in "biuf":
        raise InputError(f"{name} does not hold numbers.")
    array, pairs = np.squeeze(array).astype(np.float64), items * (items - 1) // 2
    stacks = [array, np.moveaxis(array, (0, 1), (-2, -1))] if array.ndim > 1 else []
    if squares := [stack for stack in stacks if stack.shape[-2:] == (items, items)]:
        # With as many subjects as items, only symmetry shows which axis is theirs.
        found = next(filter(None, map(_one_side, squares)), None)
        if found is None:
            raise InputError(f"{name} holds a matrix that is not symmetric.")
        array, diagonal = found
    elif array.ndim and pairs in (array.shape[0], array.shape[-1]):
        array = array if array.shape[-1] == pairs else np.moveaxis(array, 0, -1)
        diagonal = np.full((*array.shape[:-1], items), np.nan)
    else:
        raise InputError(_misfit(array.shape, items, name))
    _check_direction(array, diagonal, name, similarities)
    if array.ndim > 3:
        raise InputError(
            f"{name} stacks its matrices along {array.ndim - 1} axes. "
            "Save each region by itself, as subjects by sessions."
        )
    return array.reshape(len(array) if array.ndim > 1 else 1, -1, pairs)


def _check_direction(pairs: Floats, diagonal: Floats, name: str, similarities: bool) -> None:
    """An item is most like itself. Without a diagonal, only the pattern of the values tells."""
    own, others = finite_mean(diagonal, -1), finite_mean(pairs, -1)
    if similarities:
        if ((own < others) | (own == 0)).any():
            raise InputError(
                f"{name} seems to hold dissimilarities, as its diagonal is zero or low. Leave out "
                "the option (--similarities) or, if they are similarities, make the diagonal NaN."
            )
    elif (own > others).any():
        raise InputError(
            f"{name} seems to hold similarities, as its diagonal is high. "
            "Say so (--similarities), or give dissimilarities."
        )
    elif np.isnan(own).all():
        mean = finite_mean(pairs.reshape(-1, pairs.shape[-1]), 0)
        like_correlations = (mean < -_ROUNDING).any() and not (abs(mean) > 1 + _ROUNDING).any()
        limit = _CLUSTERING_OF_CORRELATIONS if like_correlations else _CLEAR_CLUSTERING
        if _clustering(mean, diagonal.shape[-1]) > limit:
            raise InputError(
                f"{name} seems to hold similarities, by the pattern of its values, and has no "
                "diagonal to tell. Say so (--similarities) or, if they are distances, save them "
                "as a square with 0 on the diagonal."
            )


def _clustering(pairs: Floats, items: int) -> float:
    """How far high values for A-B and B-C bring a high one for A-C, as a z-score.

    Likeness is transitive, so this is positive for similarities and negative for distances.
    """
    from scipy.spatial.distance import squareform
    from scipy.stats import rankdata

    step = -(-items // _MAX_ITEMS_WEIGHED)
    ranks = rankdata(squareform(squareform(pairs)[::step, ::step], checks=False), nan_policy="omit")
    square = squareform(np.nan_to_num(ranks - finite_mean(ranks, 0)))
    if (n := len(square)) < 4:
        return 0
    own = square.sum(axis=0) / (n - 2)  # An item may be far from all the others.
    square -= own + own[:, None]
    np.fill_diagonal(square, 0)
    if (spread := np.sqrt((square**2).sum() / (n * (n - 1)))) < _ROUNDING:
        return 0
    return float((square @ square * square).sum() / spread**3 / np.sqrt(6 * n * (n - 1) * (n - 2)))


def _one_side(squares: Floats) -> tuple[Floats, Floats] | None:
    """The filled triangles and the diagonals, unless both triangles are filled and disagree."""
    first, second = np.triu_indices(squares.shape[-1], 1)
    upper, lower = squares[..., first, second], squares[..., second, first]
    for side, other in ((upper, lower), (lower, upper)):
        blank = ~np.nan_to_num(side).any(axis=-1, keepdims=True)
        np.copyto(side, other, where=blank | np.isnan(side))
    if not np.allclose(upper, lower, rtol=1e-4, atol=1e-6, equal_nan=True):
        return None
    return upper, np.diagonal(squares, axis1=-2, axis2=-1)


def _misfit(shape: tuple[int, ...], items: int, name: str) -> str:
    sides = [size for size in shape if shape.count(size) > 1]
    longest = max(shape, default=0)
    root = (1 + isqrt(1 + 8 * longest)) // 2
    if sides or (longest > 1 and root * (root - 1) == 2 * longest):
        suited = max(sides, default=root)
        if suited != items:
            return f"{name} has shape {shape}, which suits {suited} items, but {items} are listed."
    return (
        f"{name} has shape {shape}. For {items} items, it should start or end with "
        f"({items}, {items}) or with {items * (items - 1) // 2:,} pairs."
    )
