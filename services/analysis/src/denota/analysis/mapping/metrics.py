"""Scores of held-out predictions. Both sides are (items, columns), with NaN for what is missing."""

import numpy as np

from denota.analysis.arrays import Floats, finite_mean
from denota.analysis.mapping.folds import FEWEST_IN_A_FOLD

_ROUNDING = 1e-13


def correlations(predicted: Floats, y: Floats) -> Floats:
    """Pearson's r of each column. A constant prediction scores 0; a constant `y`, NaN."""
    known = np.isfinite(y)
    counts, deviations, lengths, varies = known.sum(axis=0), [], [], []
    for side in (predicted, y):
        filled = np.where(known, side, 0)
        mean = filled.sum(axis=0) / np.maximum(counts, 1)
        deviations.append((filled - mean) * known)
        lengths.append(np.sqrt(np.einsum("ij,ij->j", deviations[-1], deviations[-1])))
        varies.append(lengths[-1] > _ROUNDING * np.abs(mean) * counts)
    r = np.einsum("ij,ij->j", *deviations) / np.where(
        varies[0] & varies[1], np.prod(lengths, 0), np.inf
    )
    return np.where(varies[1] & (counts >= FEWEST_IN_A_FOLD), r, np.nan)


def rank_correlations(predicted: Floats, y: Floats) -> Floats:
    return correlations(_ranks(np.where(np.isnan(y), np.nan, predicted)), _ranks(y))


def _ranks(values: Floats) -> Floats:
    from scipy.stats import rankdata

    gaps = np.isnan(values)  # They rank last, which is far quicker than omitting them.
    return np.where(gaps, np.nan, rankdata(np.where(gaps, np.inf, values), axis=0))


def two_vs_two(predicted: Floats, y: Floats) -> float:
    """How often two items match their own predictions better, by cosine, than each other's.

    The columns should be standardised. Chance is 0.5, which is what a tie scores.
    """
    rated = np.isfinite(y).any(axis=1)
    sides = [np.where(np.isfinite(y), side, 0)[rated] for side in (predicted, y)]
    if rated.sum() < 2:
        return np.nan
    if y.shape[1] > 1:  # One column has no angles. Its products order the two items instead.
        lengths = (np.linalg.norm(side, axis=1, keepdims=True) for side in sides)
        sides = [side / np.where(n > 0, n, 1) for side, n in zip(sides, lengths, strict=True)]
    matches = sides[0] @ sides[1].T
    own = np.diagonal(matches)
    margins = (own[:, None] + own - matches - matches.T)[np.triu_indices(len(own), 1)]
    return float((np.sign(margins.round(12)).mean() + 1) / 2)


def explained(errors: Floats, y: Floats) -> Floats:
    """R squared of each column, from its squared errors."""
    variances = finite_mean((y - finite_mean(y, 0)) ** 2, 0)
    varies = np.nanmax(y, axis=0) > np.nanmin(y, axis=0)
    return 1 - finite_mean(errors, 0) / np.where(varies, variances, np.nan)
