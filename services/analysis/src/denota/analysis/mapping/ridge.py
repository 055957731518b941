"""Ridge regression to many targets at once, each with the penalty that suits it.

One eigendecomposition serves every penalty and every target. The errors of cross-validation
follow from it in closed form, so no model is fitted twice.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from denota.analysis.arrays import Floats, Indices

Values = NDArray[np.floating[Any]]
"""Targets keep their precision: float32 halves the time."""

RELATIVE_PENALTIES = np.logspace(-3, 4, 15)
"""The default penalties, as multiples of the features' total variance."""
_MIXTURES_PER_BAND = 5
_MOST_MIXTURES = 30
_CONCENTRATION = 0.5
_BLOCK_VALUES = 1 << 18
_RANK_TOLERANCE = 1e-12


@dataclass(frozen=True, eq=False)
class Solution:
    """A fit in dual form. Band `b`'s penalty for target `t` is `penalties[t] / weights[b, t]`."""

    x: Floats
    x_mean: Floats
    y_mean: Values
    bands: list[slice]
    dual: Values
    weights: Floats
    penalties: Floats

    def predict(self, x: Floats) -> Values:
        """(items, features) to (items, targets)."""
        x, kind = x - self.x_mean, self.dual.dtype
        predicted = np.tile(self.y_mean, (len(x), 1))
        for band, weights in zip(self.bands, self.weights.astype(kind), strict=True):
            predicted += (x[:, band] @ self.x[:, band].T).astype(kind) @ self.dual * weights
        return predicted

    def coefficients(self) -> Floats:
        """(features, targets)."""
        parts = zip(self.bands, self.weights, strict=True)
        return np.concatenate([self.x[:, band].T @ self.dual * weights for band, weights in parts])


class _Spectrum(NamedTuple):
    """A centred kernel's eigenvectors. They are `complete` if they span all centred vectors."""

    vectors: Floats
    values: Floats
    complete: bool


def mixtures_for(bands: int, count: int | None = None, seed: int = 0) -> Floats:
    """Weights to try, (count, bands): equal ones, each band alone, then random ones."""
    if bands == 1:
        return np.ones((1, 1))
    count = count or max(bands + 1, min(_MOST_MIXTURES, _MIXTURES_PER_BAND * bands))
    drawn = np.random.default_rng(seed).dirichlet(np.full(bands, _CONCENTRATION), count)
    return np.concatenate([np.full((1, bands), 1 / bands), np.eye(bands), drawn])[:count]


def solve(
    x: Floats,
    y: Values,
    penalties: Floats | None = None,
    *,
    bands: Sequence[int] | None = None,
    mixtures: Floats | None = None,
    groups: Indices | None = None,
    pools: Sequence[int] | None = None,
) -> Solution:
    """Fit (items, features) to (items, targets), with an intercept that has no penalty.

    Each target takes the penalty and the mixture of `bands` (their widths) that predict it best
    when each of the `groups` is left out in turn; by default, each item. Runs of targets whose
    lengths are `pools` share their choice. Without `penalties`, each band is first scaled to a
    total variance of 1.
    """
    x_mean, y_mean = x.mean(axis=0), y.mean(axis=0, dtype=np.float64).astype(y.dtype)
    x, y, targets = x - x_mean, y - y_mean, np.arange(y.shape[1])
    slices = [slice(*ends) for ends in pairwise(accumulate(bands or [x.shape[1]], initial=0))]
    mixtures = mixtures_for(len(slices)) if mixtures is None else mixtures
    if penalties is None:
        variances = np.array([x[:, band].var(axis=0).sum() or 1.0 for band in slices])
        penalties = RELATIVE_PENALTIES * variances.mean()
        mixtures = mixtures * variances.mean() / variances
    members = _members(np.arange(len(x)) if groups is None else groups)

    least, dual = np.full(len(targets), np.inf), np.zeros_like(y)
    weights, chosen = np.empty((len(slices), len(targets))), np.empty(len(targets))
    for mixture, spectrum in zip(mixtures, _spectra(x, slices, mixtures), strict=True):
        basis = spectrum.vectors.astype(y.dtype)
        projected, errors = basis.T @ y, np.zeros((1, len(targets)))
        if len(penalties) * len(mixtures) > 1:
            rest = None if spectrum.complete else y - basis @ projected
            errors = np.array([_errors(spectrum, p, members, projected, rest) for p in penalties])
        if pools:
            starts = [0, *accumulate(pools)][:-1]
            errors = np.repeat(np.add.reduceat(errors, starts, axis=1), pools, axis=1)
        best = errors.argmin(axis=0)
        better = np.flatnonzero(errors[best, targets] < least)
        best = best[better]
        least[better], chosen[better] = errors[best, better], penalties[best]
        weights[:, better] = mixture[:, None]
        # What the features do not span changes no prediction, and would only add rounding errors.
        gains = (spectrum.values > 0)[:, None] / (spectrum.values[:, None] + penalties)
        if len(better) == len(targets):
            dual = basis @ (projected * gains.astype(y.dtype).take(best, axis=1))
        else:
            shrunk = projected.take(better, axis=1) * gains.astype(y.dtype).take(best, axis=1)
            dual[:, better] = basis @ shrunk
    return Solution(x, x_mean, y_mean, slices, dual, weights, chosen)


def _members(groups: Indices) -> list[Indices]:
    """For each size of group, the (groups, size) rows. A lone group cannot be left out."""
    _, numbers, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    if len(sizes) == 1:
        return [np.arange(len(groups))[:, None]]
    rows = np.argsort(numbers, kind="stable")
    return [rows[sizes[numbers[rows]] == size].reshape(-1, size) for size in np.unique(sizes)]


def _spectra(x: Floats, bands: Sequence[slice], mixtures: Floats) -> Iterator[_Spectrum]:
    """From the smaller side: the features' singular vectors, or the items' kernel."""
    if 2 * x.shape[1] < len(x):
        widths = [band.stop - band.start for band in bands]
        for mixture in mixtures:
            scaled = x * np.repeat(np.sqrt(mixture), widths)
            vectors, singular, _ = np.linalg.svd(scaled, full_matrices=False)
            kept = singular**2 > _RANK_TOLERANCE * singular[0] ** 2
            yield _Spectrum(vectors[:, kept], singular[kept] ** 2, False)
        return
    kernels = np.array([x[:, band] @ x[:, band].T for band in bands])
    for mixture in mixtures:
        kernel = np.tensordot(mixture, kernels, 1)
        # This makes the constant vector, which is the intercept's, the last eigenvector.
        scale = np.trace(kernel) or 1.0
        values, vectors = np.linalg.eigh(kernel + 2 * scale / len(x))
        values = np.where(values > _RANK_TOLERANCE * scale, values, 0)
        yield _Spectrum(vectors[:, :-1], values[:-1], True)


def _errors(
    spectrum: _Spectrum,
    penalty: float,
    members: Sequence[Indices],
    projected: Values,
    rest: Values | None,
) -> Values:
    """Each target's squared error, summed over the groups, when each group is left out.

    If H is the hat matrix, group g's errors are inverse((I - H)[g, g]) @ ((I - H) @ y)[g].
    `projected` is y in the spectrum's basis, and `rest` is what that basis does not span.
    """
    left, kind = penalty / (spectrum.values + penalty), projected.dtype
    errors = np.zeros(projected.shape[1], kind)
    for rows in members:
        own, size = spectrum.vectors[rows], rows.shape[1]
        if spectrum.complete:
            blocks = (own * left) @ own.mT
        else:
            blocks = np.eye(size) - 1 / len(spectrum.vectors) - (own * (1 - left)) @ own.mT
        undo = np.linalg.inv(blocks)
        # For single items, multiplying is the same as the product of matrices, and far quicker.
        times = np.multiply if size == 1 else np.matmul
        operator = times(undo, own * left).reshape(rows.size, -1).astype(kind)
        step = max(64, _BLOCK_VALUES // rows.size)
        for start in range(0, len(errors), step):
            some = slice(start, start + step)
            missed = operator @ projected[:, some]
            if rest is not None:
                missed += times(undo.astype(kind), rest[:, some][rows]).reshape(missed.shape)
            errors[some] += np.einsum("ij,ij->j", missed, missed)
    return errors
