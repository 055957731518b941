"""The encoding models as scikit-learn estimators, for pipelines and its cross-validation."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin
from sklearn.model_selection import check_cv
from sklearn.utils.validation import check_is_fitted, validate_data

from denota.analysis.arrays import Floats, Indices
from denota.analysis.mapping.ridge import Values, mixtures_for, solve
from denota.core.errors import InputError


class VoxelwiseRidge(MultiOutputMixin, RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Ridge regression in which each target chooses its own penalty by cross-validation.

    `penalties` are those to try; by default, 15 that suit the features' scale. `cv` is a number
    of folds, or a splitter that holds each item out once; by default each item, or each of
    `fit`'s `groups`, is left out in turn. After `fit`, `penalties_` has one for each target.

    >>> x = np.random.default_rng(0).normal(size=(40, 3))
    >>> VoxelwiseRidge().fit(x, x @ np.ones((3, 500))).predict(x).shape
    (40, 500)
    """

    def __init__(self, penalties: ArrayLike | None = None, cv: Any = None) -> None:
        self.penalties, self.cv = penalties, cv

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        checks = {"multi_output": True, "y_numeric": True, "ensure_min_samples": 2}
        x, targets = validate_data(self, X, y, dtype=np.float64, **checks)
        targets = targets.astype(np.float32 if targets.dtype == np.float32 else float, copy=False)
        penalties = None if self.penalties is None else np.ravel(self.penalties).astype(float)
        if penalties is not None and not (len(penalties) and (penalties > 0).all()):
            raise InputError("The penalties must be above zero.")
        self._shape = targets.shape[1:]
        self.solution_ = solve(
            x,
            targets.reshape(len(x), -1),
            penalties,
            groups=self._held_together(x, groups),
            **self._bands(x.shape[1]),
        )
        return self

    def _bands(self, features: int) -> dict[str, Any]:
        return {}

    def _held_together(self, x: Floats, groups: ArrayLike | None) -> Indices | None:
        if groups is not None and np.shape(groups) != (len(x),):
            raise InputError(f"There must be one group for each of the {len(x)} items.")
        if self.cv is None:
            return None if groups is None else np.unique(groups, return_inverse=True)[1]
        splits = list(check_cv(self.cv).split(x, groups=groups))
        held = np.concatenate([test for _, test in splits])
        whole = all(len(train) + len(test) == len(x) for train, test in splits)
        if not whole or not np.array_equal(np.sort(held), np.arange(len(x))):
            raise InputError("`cv` must hold each item out once, and train on all the others.")
        return np.repeat(np.arange(len(splits)), [len(test) for _, test in splits])[held.argsort()]

    def predict(self, X: ArrayLike) -> Values:
        check_is_fitted(self)
        x = validate_data(self, X, dtype=np.float64, reset=False)
        return self.solution_.predict(x).reshape(len(x), *self._shape)

    @property
    def coef_(self) -> Floats:
        """(targets, features), as in scikit-learn."""
        return self.solution_.coefficients().T.reshape(*self._shape, -1)

    @property
    def intercept_(self) -> Floats:
        return self.solution_.y_mean.reshape(self._shape) - self.coef_ @ self.solution_.x_mean

    @property
    def penalties_(self) -> Floats:
        return self.solution_.penalties


class BandedRidge(VoxelwiseRidge):
    """Ridge in which each band of features has its own penalty (Dupré la Tour et al., 2022).

    `bands` are the widths of the spaces that stand side by side in X. `mixtures` are the bands'
    weights to try, (count, bands), or how many to draw. After `fit`, `weights_` is
    (bands, targets), and a band's penalty is `penalties_` over its weight.
    """

    def __init__(
        self,
        bands: Sequence[int] | None = None,
        penalties: ArrayLike | None = None,
        mixtures: int | ArrayLike | None = None,
        cv: Any = None,
        random_state: int = 0,
    ) -> None:
        super().__init__(penalties, cv)
        self.bands, self.mixtures, self.random_state = bands, mixtures, random_state

    def _bands(self, features: int) -> dict[str, Any]:
        bands = [features] if self.bands is None else list(self.bands)
        if sum(bands) != features or min(bands) < 1:
            raise InputError(f"The bands' widths, {bands}, must add up to X's {features} columns.")
        if self.mixtures is None or isinstance(self.mixtures, int):
            mixtures = mixtures_for(len(bands), self.mixtures, self.random_state)
        elif (mixtures := np.array(self.mixtures, float)).shape[1:] != (len(bands),):
            raise InputError(f"Each mixture needs a weight for each of the {len(bands)} bands.")
        if not (mixtures >= 0).all():
            raise InputError("A band's weight cannot be negative.")
        return {"bands": bands, "mixtures": mixtures}

    @property
    def weights_(self) -> Floats:
        return self.solution_.weights
