"""How well a mapping predicts the ratings of words that it has not seen."""

from typing import Any

import numpy as np

from denota.analysis.arrays import Floats
from denota.analysis.coverage import SpaceLike, as_space, plain
from denota.analysis.intervals import interval
from denota.analysis.mapping.mapper import Examples, MappingOptions
from denota.analysis.mapping.regression import fit, forward
from denota.analysis.norms import NormsLike, as_norms
from denota.analysis.progress import Progress, share, unwatched
from denota.analysis.results import Result, Row
from denota.core.errors import InputError

BASELINE = "mean"
_PROFILE_NEEDS = 3


class MappingScore(Row):
    """Means over attributes or over words. `low` and `high` bound `attribute_r`."""

    space: str
    model: str
    n: int
    attribute_r: float | None
    low: float | None
    high: float | None
    word_r: float | None
    attribute_spearman: float | None
    word_spearman: float | None
    attribute_r2: float | None
    mse: float


class AttributeScore(Row):
    attribute: str
    domain: str
    n: int
    r: float | None
    r2: float | None
    mse: float
    baseline_mse: float


class WordScore(Row):
    word: str
    r: float | None
    baseline_r: float | None
    mse: float | None
    baseline_mse: float | None


class MappingResult(Result, frozen=True):
    results: list[MappingScore]
    attributes: list[AttributeScore]
    words: list[WordScore]
    options: MappingOptions


def _mean(values: Floats, axis: int | None = None) -> Floats:
    """Of the finite values; NaN if there are none."""
    known = np.isfinite(values)
    return np.where(known, values, 0).sum(axis) / known.sum(axis)


def _correlations(first: Floats, second: Floats) -> Floats:
    """Pearson's r of each column, over the rows where both are known."""
    a, b = first - _mean(first, 0), second - _mean(second, 0)
    spreads = np.sqrt(_mean(a * a, 0)), np.sqrt(_mean(b * b, 0))
    defined = (np.minimum(*spreads) > 1e-12) & (np.isfinite(a).sum(0) >= _PROFILE_NEEDS)
    return np.where(defined, _mean(a * b, 0) / spreads[0] / spreads[1], np.nan)


def _rank_correlations(first: Floats, second: Floats) -> Floats:
    from scipy.stats import rankdata

    return _correlations(*(rankdata(one, axis=0, nan_policy="omit") for one in (first, second)))


def _r2(predicted: Floats, y: Floats) -> Floats:
    variance = _mean((y - _mean(y, 0)) ** 2, 0)
    return np.where(variance > 1e-20, 1 - _mean((predicted - y) ** 2, 0) / variance, np.nan)


def _defined(values: Floats) -> list[Any]:
    return [float(value) if np.isfinite(value) else None for value in values]


def _out_of_fold(
    examples: Examples, options: MappingOptions, progress: Progress
) -> tuple[Floats, Floats]:
    """The model's predictions and the baseline's. The senses of a word share a fold."""
    words = list(map(plain, examples.words))  # "Dog" and "dog" may have found one vector.
    number_of = {word: n for n, word in enumerate(dict.fromkeys(words))}
    count, x, y = min(options.folds, len(number_of)), examples.x, examples.y
    folds = np.empty(len(number_of), int)
    folds[np.random.RandomState(options.seed).permutation(len(folds))] = (
        np.arange(len(folds)) % count
    )
    folds = folds[[number_of[word] for word in words]]
    predicted, baseline = np.empty((2, *y.shape))
    for fold in range(count):
        held, part = folds == fold, share(progress, fold, count)
        if np.isfinite(y[~held]).sum(axis=0).min() < 2:
            raise InputError("Some attribute has too few ratings outside a fold. Use more folds.")
        layers = fit(options.model, x[~held], y[~held], options.penalty, options.seed, part)
        predicted[held], baseline[held] = forward(layers, x[held]), np.nanmean(y[~held], axis=0)
    predicted[np.isnan(y)] = baseline[np.isnan(y)] = np.nan
    return predicted, baseline


def score_mapping(
    space: SpaceLike, norms: NormsLike, *, progress: Progress = unwatched, **options: Any
) -> MappingResult:
    """Cross-validate a mapping, beside predicting the mean. The options are `MappingOptions`'s."""
    chosen, space = MappingOptions.of(options), as_space(space)
    examples = Examples.of(space, as_norms(norms))
    (predicted, baseline), y = _out_of_fold(examples, chosen, progress), examples.y

    def summary(model: str, guess: Floats, resamples: int) -> MappingScore:
        generator, draws = np.random.default_rng(chosen.seed), np.empty(resamples)
        for number in range(resamples):
            rows = generator.integers(len(y), size=len(y))
            draws[number] = _mean(_correlations(guess[rows], y[rows]))
            progress(1)
        means = {
            "attribute_r": _correlations(guess, y),
            "word_r": _correlations(guess.T, y.T),
            "attribute_spearman": _rank_correlations(guess, y),
            "word_spearman": _rank_correlations(guess.T, y.T),
            "attribute_r2": _r2(guess, y),
            "mse": (guess - y) ** 2,
        }
        values = dict(zip(means, _defined(np.array([*map(_mean, means.values())])), strict=True))
        low, high = interval(draws)
        return MappingScore(space=space.name, model=model, n=len(y), low=low, high=high, **values)

    with np.errstate(invalid="ignore", divide="ignore"):
        errors = (predicted - y) ** 2, (baseline - y) ** 2
        by_attribute = (
            _correlations(predicted, y),
            _r2(predicted, y),
            *(_mean(e, 0) for e in errors),
        )
        by_word = (
            *(_correlations(g.T, y.T) for g in (predicted, baseline)),
            *(_mean(e, 1) for e in errors),
        )
        results = [
            summary(chosen.model, predicted, chosen.bootstrap),
            summary(BASELINE, baseline, 0),
        ]
    labels = examples.attributes, examples.domains, np.isfinite(y).sum(axis=0).tolist()
    return MappingResult(
        results=results,
        attributes=AttributeScore.from_columns(*labels, *map(_defined, by_attribute)),
        words=WordScore.from_columns(examples.words, *map(_defined, by_word)),
        options=chosen,
        dropped=examples.dropped,
        notes=examples.notes,
    )
