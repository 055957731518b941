"""Cutting the items into folds, and the uncertainty of a score that is a mean over them."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from denota.analysis.arrays import Floats, Indices
from denota.analysis.inference import Population, Spread, over_subjects

FEWEST_IN_A_FOLD = 3
"""A correlation within a fold needs this many items."""


def fold_count(units: Sequence[str], wanted: int) -> int:
    return max(2, min(wanted, len(set(units)), len(units) // FEWEST_IN_A_FOLD))


def folds_of(units: Sequence[str], count: int, seed: int, balance: bool) -> Indices:
    """Each item's fold. Units are dealt out at random or, to `balance`, the largest first."""
    sizes = Counter(units)
    names = list(sizes)
    order = [names[n] for n in np.random.RandomState(seed).permutation(len(names))]
    fold_of = {unit: number % count for number, unit in enumerate(order)}
    if balance:
        filled = np.zeros(count)
        for unit in sorted(order, key=lambda unit: -sizes[unit]):
            fold_of[unit] = int(filled.argmin())
            filled[fold_of[unit]] += sizes[unit]
    return np.array([fold_of[unit] for unit in units])


def spread(scores: Floats, over: Population) -> Spread | None:
    """The mean of (subjects, folds), and its variance. The folds stand for the items.

    Folds share their training items, so their scores are not independent, and resampling fixed
    predictions would find about half of the true variance. Nadeau and Bengio's (2003) factor
    allows for that. For both populations, the folds add what the subjects share of it.
    """
    scores = scores[:, np.isfinite(scores).all(axis=0)]
    subjects, folds = scores.shape
    if over == "subjects":
        return over_subjects(scores.mean(axis=1)) if folds else None
    if folds < 2:
        return None
    overlap, by_folds = 1 + folds / (folds - 1), scores.mean(axis=0).var(ddof=1) / folds
    if over == "items":
        return Spread(float(scores.mean()), overlap * by_folds, folds - 1)
    residuals = scores - scores.mean(axis=0) - scores.mean(axis=1, keepdims=True) + scores.mean()
    noise = (residuals**2).sum() / (subjects - 1) / (folds - 1) / scores.size
    value, variance, _ = over_subjects(scores.mean(axis=1))
    return Spread(value, variance + overlap * max(0, by_folds - noise), min(subjects, folds) - 1)
