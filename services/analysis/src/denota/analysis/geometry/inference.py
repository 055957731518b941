"""Intervals and tests."""

from typing import NamedTuple

import numpy as np

from denota.analysis.arrays import Floats
from denota.analysis.geometry.options import RsaOptions
from denota.analysis.geometry.panel import Panel
from denota.analysis.inference import Population, Spread, over_subjects
from denota.analysis.machine import in_threads
from denota.analysis.progress import Progress

_BATCH_PAIRS = 1_000_000


class Draws(NamedTuple):
    """A statistic as observed, and with a first axis for the resamples and the permutations."""

    observed: Floats
    resampled: Floats
    permuted: Floats

    def permutation_p(self) -> float:
        """Of the mean over a last axis of subjects."""
        reached = self.permuted.mean(axis=1) >= self.observed.mean() - 1e-12
        return float(1 + reached.sum()) / (1 + len(reached))

    def less(self, other: "Draws") -> "Draws":
        return Draws(*(mine - theirs for mine, theirs in zip(self, other, strict=True)))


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


def spread(draws: Draws, items: int, over: Population) -> Spread | None:
    """The mean over a last axis of subjects, with its variance in that population.

    For both, it is the corrected two-factor bootstrap of Schütt et al. (2023). Resampling the
    subjects of a mean has a known variance, so only the items need to be drawn.
    """
    if over == "subjects":
        return over_subjects(draws.observed)
    resampled = draws.resampled[np.isfinite(draws.resampled).all(axis=1)]
    if len(resampled) < 2:
        return None
    value, n, s = float(draws.observed.mean()), items, len(draws.observed)
    by_items = resampled.mean(axis=1).var(ddof=1)
    if over == "items":
        return Spread(value, by_items * n / (n - 1), n - 1)
    by_subjects = draws.observed.var() / s
    by_both = by_items + resampled.var(axis=1).mean() / s
    singly = by_subjects * s / (s - 1), by_items * n / (n - 1)
    # Resampling both counts the noise of measurement three times.
    surplus = (by_both - by_subjects - by_items) * s * n / (s - 1) / (n - 1)
    return Spread(value, max(min(sum(singly) - surplus, by_both), *singly), min(s, n) - 1)
