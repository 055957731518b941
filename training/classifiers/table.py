"""Ten runs of 10-fold cross-validation on train, and then one fit on train to score trial."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.model_selection import GroupKFold, StratifiedKFold

from denota.core.space import Vectors
from denota.rte.classifier.linear import HEAD_SCORES, Logistic, Matrix, Ridge, as_matrix
from denota.rte.classifier.text import Features
from denota.rte.problem import LABELS

Rows = NDArray[np.intp]
Split = tuple[Rows, Rows]
FOLDS = 10


def families(texts: Sequence[tuple[str, str]]) -> Rows:
    """A number for each pair. Pairs that a chain of shared sentences joins have the same one."""
    spelt = [[sentence.lower().strip(" .") for sentence in pair] for pair in texts]
    sentences, links = np.unique(spelt, return_inverse=True)
    graph = coo_array((np.ones(len(texts)), links.T), shape=(len(sentences), len(sentences)))
    return connected_components(graph, directed=False)[1][links[:, 0]]


def splits(gold: Rows, train: int, runs: int, groups: Rows | None = None) -> list[Split]:
    """Rows to fit and rows to score. The first `train` rows are train; the last split is trial.

    A group stays within one fold.
    """
    kind = StratifiedKFold if groups is None else GroupKFold
    folds = (kind(FOLDS, shuffle=True, random_state=run) for run in range(runs))
    inside = [split for run in folds for split in run.split(gold[:train], gold[:train], groups)]
    return [*inside, (np.arange(train), np.arange(train, len(gold)))]


def head_scores(states: Vectors, gold: Rows, parts: Sequence[Split]) -> Matrix:
    """(splits, pairs, labels). A split's head is fitted to that split's own training rows."""
    scores = np.zeros((len(parts), len(gold), len(LABELS)))
    for number, (fit, held) in enumerate(parts):
        head, scores[number, fit] = Ridge.fit(states[fit], gold[fit])
        scores[number, held] = head.scores(states[held])
    return scores


@dataclass(frozen=True)
class Result:
    """`right` is (runs, train pairs). `calibration` is the first run's error on open pairs."""

    right: NDArray[np.bool_]
    trial: NDArray[np.bool_]
    calibration: float | None = None

    @classmethod
    def of(
        cls, guesses: Sequence[Rows], gold: Rows, parts: Sequence[Split], error: float | None = None
    ) -> "Result":
        right = np.zeros((len(parts) // FOLDS, len(parts[-1][0])), bool)
        for number, (_, held) in enumerate(parts[:-1]):
            right[number // FOLDS, held] = guesses[number] == gold[held]
        return cls(right, guesses[-1] == gold[parts[-1][1]], error)

    def row(self, name: str) -> str:
        runs = 100 * self.right.mean(axis=1)
        error = "" if self.calibration is None else f"{100 * self.calibration:.1f}"
        figures = f"{runs.mean():.2f} | {runs.std():.2f} | {100 * self.trial.mean():.1f} | {error}"
        return f"| {name} | {figures} |"

    def gain_over(self, other: "Result") -> str:
        """In points, with a 95% interval from resampling the pairs."""
        gains = 100 * (self.right.mean(axis=0) - other.right.mean(axis=0))
        resampled = np.random.default_rng(0).choice(gains, (2000, len(gains))).mean(axis=1)
        low, high = np.percentile(resampled, [2.5, 97.5])
        return f"{gains.mean():+.2f} ({low:+.2f} to {high:+.2f})"


def transfer(name: str, result: Result, apart: Result, baseline: Result | None = None) -> str:
    """A row that sets trial's figure beside those of random samples of train, of trial's size.

    `apart` is the same system, with folds that share no sentence.
    """
    less, less_on_trial = (baseline.right, baseline.trial.sum()) if baseline else (0, 0)
    right, size = result.right.astype(int) - less, len(result.trial)
    random = np.random.default_rng(0)
    samples = np.concatenate([random.choice(run, (4000, size)).sum(axis=1) for run in right])
    low, high = 100 * np.percentile(samples, [2.5, 97.5]) / size
    trial = result.trial.sum() - less_on_trial
    return (
        f"| {name} | {100 * right.mean():.2f} | {100 * (apart.right.mean() - np.mean(less)):.2f} "
        f"| {low:.1f} to {high:.1f} | {100 * trial / size:.1f} | {np.mean(samples <= trial):.1%} |"
    )


def evaluate(
    rows: Mapping[int, Features],
    scores: Matrix | None,
    proved: Rows,
    gold: Rows,
    parts: Sequence[Split],
    calibrate: bool,
) -> Result:
    """`rows` has the features of the open pairs. For the others, the prover's label stands."""
    names, is_open = sorted(set().union(*rows.values())), np.isin(range(len(gold)), list(rows))
    fixed = as_matrix([rows.get(place, {}) for place in range(len(gold))], names)
    if scores is not None:
        names += HEAD_SCORES
    guesses, confidence, correct = [], [], []
    for number, (fit, held) in enumerate(parts):
        values = fixed if scores is None else np.hstack([fixed, scores[number]])
        fit, first_run = fit[is_open[fit]], calibrate and number < FOLDS
        odds = Logistic.fit(values[fit], names, gold[fit], first_run).probabilities(values[held])
        guesses.append(np.where(is_open[held], odds.argmax(axis=1), proved[held]))
        if first_run:
            confidence += [*odds.max(axis=1)[is_open[held]]]
            correct += [*(guesses[-1] == gold[held])[is_open[held]]]
    return Result.of(guesses, gold, parts, _miscalibration(confidence, correct))


def _miscalibration(confidence: Sequence[float], correct: Sequence[bool]) -> float | None:
    """The expected calibration error, over ten bins of equal width."""
    if not confidence:
        return None
    gaps, _ = np.histogram(confidence, 10, (0, 1), weights=np.subtract(confidence, correct))
    return float(np.abs(gaps).sum() / len(confidence))
