"""The two fitted parts of a classifier, as plain numbers. Applying them needs only NumPy."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from denota.core.space import Vectors
from denota.rte.classifier.text import NEGATION, Features
from denota.rte.problem import LABELS

Matrix = NDArray[np.floating[Any]]

REGULARISATION = 0.1
"""scikit-learn's `C`, on standardised features."""
HEAD_SCORES = [f"cross-encoder's score for {label}" for label in LABELS]
DAMPING = 3
"""Beside the head's scores the other features add little but noise, so they are held back."""
RIDGE_PENALTIES = (0.03, 0.1, 0.3, 1.0, 3.0)
"""Multiples of the states' total variance."""


def as_matrix(rows: Sequence[Features], names: Sequence[str]) -> Matrix:
    """(pairs, features), with NaN for what is missing."""
    values = [[row.get(name, np.nan) for name in names] for row in rows]
    return np.array(values, dtype=float).reshape(len(rows), len(names))


def _design(values: Matrix, names: Sequence[str], mean: Matrix, scale: Matrix) -> Matrix:
    """(pairs, 2, features): each standardised feature, and itself again where only one side is
    negated, as likeness then speaks for contradiction. A missing feature counts as average.
    """
    standard = np.nan_to_num((values - mean) / scale)
    negated = (values[:, np.equal(names, NEGATION)] == 1).any(axis=1, keepdims=True)
    return np.stack([standard, standard * negated], axis=1)


class Logistic(BaseModel, frozen=True):
    """Multinomial logistic regression. `weights` is (labels, 2, features)."""

    features: list[str]
    mean: list[float]
    scale: list[float]
    weights: list[list[list[float]]]
    bias: list[float]

    @classmethod
    def fit(
        cls, values: Matrix, names: Sequence[str], gold: NDArray[np.intp], calibrate: bool = True
    ) -> Logistic:
        """`gold` indexes `LABELS`. Calibration changes the probabilities and no verdict."""
        from sklearn.linear_model import LogisticRegression
        from sklearn.model_selection import cross_val_predict

        known = np.ma.masked_invalid(values)
        mean, scale = known.mean(axis=0).filled(0), known.std(axis=0).filled(0)
        scale[scale < 1e-6] = 1
        if set(HEAD_SCORES) <= set(names):
            scale[~np.isin(names, [*HEAD_SCORES, NEGATION])] *= DAMPING
        design = _design(values, names, mean, scale).reshape(len(values), -1)
        model = LogisticRegression(C=REGULARISATION, max_iter=1000)
        temperature = 1.0
        if calibrate:
            unseen = cross_val_predict(model, design, gold, cv=5, method="decision_function")
            temperature = best_temperature(unseen, gold)
        model.fit(design, gold)
        return cls(
            features=list(names),
            mean=mean.tolist(),
            scale=scale.tolist(),
            weights=(model.coef_ / temperature).reshape(len(LABELS), 2, -1).round(6).tolist(),
            bias=(model.intercept_ / temperature).tolist(),
        )

    def contributions(self, values: Matrix) -> Matrix:
        """(pairs, labels, features): what each feature adds to each label's logit."""
        design = _design(values, self.features, np.array(self.mean), np.array(self.scale))
        return np.einsum("prf,lrf->plf", design, np.array(self.weights))

    def probabilities(self, values: Matrix) -> Matrix:
        """(pairs, labels)"""
        return softmax(self.contributions(values).sum(axis=2) + self.bias)


def softmax(logits: Matrix) -> Matrix:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def best_temperature(logits: Matrix, gold: NDArray[np.intp]) -> float:
    """The divisor that makes held-out logits the best forecast of their labels."""
    from scipy.optimize import minimize_scalar
    from sklearn.metrics import log_loss

    def loss(temperature: float) -> float:
        return log_loss(gold, softmax(logits / temperature))

    return float(minimize_scalar(loss, bounds=(0.25, 4), method="bounded").x)


class Ridge(BaseModel, frozen=True):
    """From a cross-encoder's states to a score for each label. `weights` is (labels, dims)."""

    weights: list[list[float]]
    bias: list[float]

    @classmethod
    def fit(cls, states: Vectors, gold: NDArray[np.intp]) -> tuple[Ridge, Matrix]:
        """Also returns each pair's scores from a fit that left it out.

        Those have a closed form. They choose the penalty, and they are what the next stage must
        learn from, or it would trust this one too far.
        """
        targets = np.eye(len(LABELS), dtype=np.float32)[gold]
        centre, prior = states.mean(axis=0), targets.mean(axis=0)
        centred = states - centre
        spread, axes = np.linalg.eigh(centred.T @ centred)
        rotated, best = centred @ axes, None
        along, squares = rotated.T @ (targets - prior), rotated**2
        for penalty in RIDGE_PENALTIES:
            shrink = 1 / (spread + penalty * spread.sum() / len(states))
            leverage = squares @ shrink + 1 / len(states)
            weights = shrink[:, None] * along
            errors = (targets - prior - rotated @ weights) / (1 - leverage[:, None])
            if best is None or (errors**2).sum() < (best[1] ** 2).sum():
                best = axes @ weights, errors
        assert best is not None
        weights, errors = best[0].astype(float).round(7), best[1]
        bias = prior - centre @ weights
        return cls(weights=weights.T.tolist(), bias=bias.tolist()), targets - errors

    @cached_property
    def _matrix(self) -> Matrix:
        return np.array(self.weights).T

    def scores(self, states: Vectors) -> Matrix:
        return states @ self._matrix + self.bias
