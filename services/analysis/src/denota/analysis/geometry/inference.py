"""Intervals and tests."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

from denota.analysis.arrays import Floats
from denota.analysis.geometry.options import Correction, RsaOptions
from denota.analysis.geometry.panel import Panel
from denota.analysis.machine import in_threads
from denota.analysis.progress import Progress

_BATCH_PAIRS = 1_000_000


class Draws(NamedTuple):
    """A statistic as observed, and with a first axis for the resamples and the permutations."""

    observed: Floats
    resampled: Floats
    permuted: Floats

    def p(self) -> float | None:
        if not len(self.permuted):
            return None
        return float(1 + (self.permuted >= self.observed - 1e-12).sum()) / (1 + len(self.permuted))


def draw(panel: Panel, options: RsaOptions, threads: int, progress: Progress) -> Draws:
    """Each draw has a generator of its own, so the number of threads changes nothing."""
    words, observed = panel.words, panel.statistic()
    permute = panel.permuter() if options.permutations else None
    total = options.bootstrap + options.permutations

    def one(number: int) -> Floats:
        if permute and number >= options.bootstrap:
            generator = np.random.default_rng([options.seed, 1, number - options.bootstrap])
            return permute(generator.permutation(words))
        drawn = np.random.default_rng([options.seed, 0, number]).integers(words, size=words)
        return panel.statistic(np.bincount(drawn, minlength=words))

    step, found = min(50, 1 + _BATCH_PAIRS // words**2), list[Floats]()
    batches = (range(start, min(start + step, total)) for start in range(0, total, step))
    for batch in in_threads(lambda numbers: [one(n) for n in numbers], batches, threads):
        found += batch
        progress(len(found) / total)
    draws = np.reshape(found, (total, *observed.shape))
    return Draws(observed, draws[: options.bootstrap], draws[options.bootstrap :])


def difference_p(observed: float, resampled: Floats, words: int) -> float:
    """A t test on the bootstrap's standard error.

    Counting resamples beyond zero could give no p small enough to survive a correction.
    """
    defined = resampled[np.isfinite(resampled)]
    if len(defined) < 2 or abs(observed) < 1e-12:
        return 1.0
    return float(2 * stats.t.sf(abs(observed) / max(defined.std(ddof=1), 1e-12), words - 1))


def adjust(ps: Sequence[float], correction: Correction) -> list[float]:
    """Holm's correction, or Benjamini and Hochberg's."""
    if correction == "fdr":
        return list(stats.false_discovery_control(ps))
    order, adjusted = np.argsort(ps), np.empty(len(ps))
    adjusted[order] = np.maximum.accumulate(np.take(ps, order) * np.arange(len(ps), 0, -1))
    return list(adjusted.clip(max=1))
