"""Predicting every item from the other folds, and scoring each fold by itself.

Scores pooled over folds would be biased: a fold's training mean moves away from the items that
were left out of it, so pure noise would correlate negatively.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from denota.analysis.arrays import Floats, Indices, finite_mean
from denota.analysis.mapping import metrics
from denota.analysis.mapping.examples import Examples, Measured
from denota.analysis.mapping.folds import fold_count, folds_of
from denota.analysis.mapping.options import MappingOptions
from denota.analysis.mapping.regression import Training, fit, forward, ridges
from denota.analysis.progress import Progress, share
from denota.core.errors import InputError

_COLUMNS_AT_ONCE = 20_000


@dataclass(frozen=True, eq=False)
class Scored:
    """One model on one subject.

    `r` and `gain` are (folds, columns), and `two_vs_two` is (folds,). The mean of `gain` over
    the folds is the share of squared error saved on predicting the training mean.
    """

    r: Floats
    gain: Floats
    two_vs_two: Floats
    mse: Floats
    r2: Floats
    predicted: Floats | None


class Validation:
    """The folds of some examples, which all of their models share."""

    def __init__(self, examples: Examples, options: MappingOptions) -> None:
        self.examples, self.options = examples, options
        self.count = min(fold_count(one.units, options.folds) for one in examples.measured)
        self.folds = {
            one.name: folds_of(one.units, self.count, options.seed, bool(options.groups))
            for one in examples.measured
        }
        self._moments = {one.name: self._training_moments(one) for one in examples.measured}

    def _training_moments(self, measured: Measured) -> tuple[Floats, Floats]:
        """Each column's mean and deviation outside each fold."""
        means, deviations = [], []
        for fold in range(self.count):
            y = measured.values[self.folds[measured.name] != fold]
            if np.isfinite(y).sum(axis=0).min() < 2:
                raise InputError(
                    "Some attribute has too few ratings outside a fold. Use more folds."
                )
            means.append(finite_mean(y, 0))
            varies = np.nanmax(y, axis=0) > np.nanmin(y, axis=0)
            deviations.append(np.where(varies, np.nanstd(y, axis=0), np.inf))
        return np.array(means), np.array(deviations)

    def baseline(self) -> list[Scored]:
        """The scores of predicting each column's mean over the other folds."""
        return [self._score(one, self._mean(one)) for one in self.examples.measured]

    def _mean(self, measured: Measured) -> Floats:
        return self._moments[measured.name][0][self.folds[measured.name]]

    def run(self, spaces: Sequence[str], progress: Progress) -> list[Scored]:
        """Each subject's scores for one model, which is banded if it has several spaces."""
        bands = [self.examples.features(space, self.options) for space in spaces]
        x, widths = np.hstack(bands), [band.shape[1] for band in bands]
        batches, scored = list(self._batches()), list[Scored]()
        for number, batch in enumerate(batches):
            predicted = self._predict(x, widths, batch, share(progress, number, len(batches)))
            scored += map(self._score, batch, predicted)
        return scored

    def _batches(self) -> Iterator[list[Measured]]:
        """Subjects with the same folds are fitted together, as far as memory likes."""
        for _, run in groupby(self.examples.measured, lambda one: one.units):
            alike = list(run)
            step = max(1, _COLUMNS_AT_ONCE // max(len(one.columns) for one in alike))
            step = step if self.options.model == "ridge" else 1
            yield from (alike[start : start + step] for start in range(0, len(alike), step))

    def _predict(
        self, x: Floats, bands: list[int], batch: Sequence[Measured], progress: Progress
    ) -> list[Floats]:
        options, folds = self.options, self.folds[batch[0].name]
        y, sizes = np.hstack([one.values for one in batch]), [len(one.columns) for one in batch]
        units = np.unique(batch[0].units, return_inverse=True)[1]
        # Voxels are many, so are fitted in single precision, which a large mean would use up.
        offsets = finite_mean(y, 0)
        centred = (y - offsets).astype(np.float64 if self.examples.are_ratings else np.float32)
        shared = shares_penalty(self.examples, options)
        predicted = np.empty(y.shape)
        for fold in range(self.count):
            held, part = folds == fold, share(progress, fold, self.count)
            training = Training(x[~held], centred[~held], units[~held], sizes if shared else None)
            if options.model == "ridge":
                for columns, solution in ridges(training, options, bands):
                    predicted[np.ix_(held, columns)] = solution.predict(x[held])
                part(1)
            else:
                predicted[held] = forward(fit(training, options, part), x[held])
        return np.split(predicted + offsets, np.cumsum(sizes)[:-1], axis=1)

    def _score(self, measured: Measured, predicted: Floats) -> Scored:
        y, folds = measured.values, self.folds[measured.name]
        mean, deviation = (moment[folds] for moment in self._moments[measured.name])
        errors, plain = (predicted - y) ** 2, (mean - y) ** 2
        standard = (predicted - mean) / deviation, (y - mean) / deviation
        saved = self.by_fold(lambda a: np.nansum(a, axis=0), folds, plain - errors)
        total = np.nansum(plain, axis=0)
        return Scored(
            self.by_fold(metrics.correlations, folds, predicted, y),
            self.count * saved / np.where(np.isfinite(deviation).any(axis=0), total, np.nan),
            self.by_fold(metrics.two_vs_two, folds, *standard),
            finite_mean(errors, 0),
            metrics.explained(errors, y),
            predicted if self.options.predictions or self.examples.are_ratings else None,
        )

    def by_fold(self, score: Callable[..., object], folds: Indices, *sides: Floats) -> Floats:
        return np.array([score(*(s[folds == fold] for s in sides)) for fold in range(self.count)])


def shares_penalty(examples: Examples, options: MappingOptions) -> bool:
    return options.tuning == "shared" or (options.tuning is None and examples.are_ratings)
