"""The agreement of some spaces with some targets, on one set of words and on its resamples."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from denota.analysis.arrays import Floats, Indices, Mask
from denota.analysis.geometry import kernels
from denota.analysis.geometry.options import Method

_NOTHING_LEFT = 1e-9
_FEWEST_PAIRS = 3


class _Matrix(NamedTuple):
    """Distances or, for a method of ranks, their levels and how many there are."""

    values: NDArray[Any]
    size: int = 0


class _Sample(NamedTuple):
    counts: Indices
    pairs: kernels.Places
    weights: kernels.Weights
    roots: Floats

    def within(self, known: Mask | None) -> "_Sample":
        if known is None:
            return self
        kept = known[self.pairs]
        return _Sample(self.counts, self.pairs[kept], self.weights[kept], self.roots[kept])


class Panel:
    """Every statistic is (spaces, targets), with NaN where a matrix is constant.

    The matrices are upper triangles over the same `words`. `controls` are partialled out.
    A target's NaN is a missing pair, which is left out of both sides for that target alone.
    """

    def __init__(
        self,
        words: int,
        method: Method,
        spaces: Iterable[Floats],
        targets: Iterable[Floats],
        controls: Iterable[Floats] = (),
    ) -> None:
        self.words, self._method = words, method
        self._spaces, self._controls = (list(map(self._prepare, m)) for m in (spaces, controls))
        self._targets: list[_Matrix] = []
        alike: dict[bytes, tuple[Mask | None, list[int]]] = {}
        for number, values in enumerate(targets):
            known = np.isfinite(values) if np.isnan(values).any() else None
            key = b"" if known is None else known.tobytes()
            alike.setdefault(key, (known, []))[1].append(number)
            self._targets.append(self._prepare(values if known is None else np.nan_to_num(values)))
        self._alike = list(alike.values())

    def _prepare(self, values: Floats) -> _Matrix:
        if self._method in ("pearson", "cka"):
            return _Matrix(values)
        levels = kernels.levels_of(values, values.argsort())
        return _Matrix(levels, int(levels.max()) + 1)

    def _sample(self, counts: Indices | None = None) -> _Sample:
        counts = np.ones(self.words, np.intp) if counts is None else counts
        pairs, weights = kernels.weighted_pairs(counts)
        return _Sample(counts, pairs, weights, np.sqrt(weights))

    def statistic(self, counts: Indices | None = None) -> Floats:
        """On the resample that has each word `counts` times; by default, once.

        A word is never paired with a copy of itself: that distance is 0 in every matrix.
        """
        return self._statistic(self._sample(counts))

    def _statistic(self, whole: _Sample, moved: kernels.Places | None = None) -> Floats:
        """`moved` says where each of the spaces' pairs comes from, if they are permuted."""
        found = np.full((len(self._spaces), len(self._targets)), np.nan)
        for known, columns in self._alike:
            if len((sample := whole.within(known)).pairs) < _FEWEST_PAIRS:
                continue
            pairs = sample.pairs if moved is None else moved[sample.pairs]
            if self._method == "kendall":
                found[:, columns] = self._kendall(sample, pairs, columns)
                continue
            basis = self._basis(sample)
            spaces = self._units(self._spaces, sample._replace(pairs=pairs), basis)
            # One target at a time, so that memory grows only with the spaces.
            for column in columns:
                found[:, column] = spaces @ self._units([self._targets[column]], sample, basis)[0]
        return found.clip(-1, 1)

    def permuter(self) -> Callable[[Indices], Floats]:
        """A function for the statistic with the spaces' words put in another order.

        With controls, it is the spaces' residuals that are permuted.
        """
        sample = self._sample()
        if self._method == "kendall" or any(known is not None for known, _ in self._alike):
            return lambda order: self._statistic(sample, kernels.permuted_pairs(order))
        basis = self._basis(sample)
        spaces, targets = (self._units(m, sample, basis) for m in (self._spaces, self._targets))

        def permuted(order: Indices) -> Floats:
            moved = spaces.take(kernels.permuted_pairs(order), axis=1)
            return (_residuals(moved, basis) if len(basis) else moved) @ targets.T

        return permuted

    def _basis(self, sample: _Sample) -> Floats:
        """Orthonormal rows that span the controls."""
        basis = np.empty((0, len(sample.pairs)))
        for control in self._controls:
            if np.isfinite(unit := self._units([control], sample, basis)).all():
                basis = np.concatenate([basis, unit])
        return basis

    def _units(self, matrices: list[_Matrix], sample: _Sample, basis: Floats) -> Floats:
        """Rows whose dot products are the statistic."""
        units = np.empty((len(matrices), len(sample.pairs)))
        for row, (values, size) in zip(units, matrices, strict=True):
            floor = 0.0
            if self._method == "spearman":
                kernels.centred_ranks(values, size, sample.pairs, sample.weights, row)
            else:
                values.take(sample.pairs, out=row)
                floor = _NOTHING_LEFT * float(np.linalg.norm(row))
                if self._method == "cka":
                    kernels.remove_word_effects(row, sample.counts)
                else:
                    row -= np.average(row, weights=sample.weights)
            row *= sample.roots
            _normalise(row, floor)
        return _residuals(units, basis) if len(basis) else units

    def _kendall(self, sample: _Sample, space_pairs: kernels.Places, columns: list[int]) -> Floats:
        taus = np.full((len(self._spaces), len(columns)), np.nan)
        for row, space in zip(taus, self._spaces, strict=True):
            order = space.values[space_pairs].argsort()
            x, pairs = space.values[space_pairs[order]], sample.pairs[order]
            for column, (levels, size) in enumerate(self._targets[n] for n in columns):
                if x[0] != x[-1] and np.ptp(y := levels[pairs]):
                    row[column] = kernels.tau_a(x, y, size, sample.weights[order])
        return taus


def _normalise(row: Floats, floor: float) -> None:
    length = np.sqrt(row @ row)
    row *= 1 / length if length > floor else np.nan


def _residuals(units: Floats, basis: Floats) -> Floats:
    units -= (units @ basis.T) @ basis
    for row in units:
        _normalise(row, _NOTHING_LEFT)
    return units
