"""Runs of 10-fold cross-validation, in which all that is fitted is fitted inside its fold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedKFold

from denota.core.space import Vectors
from denota.rte.classifier.linear import HEAD_SCORES, Logistic, Matrix, Ridge, as_matrix
from denota.rte.classifier.text import Features
from denota.rte.evaluation import Share
from denota.rte.problem import LABELS

Rows = NDArray[np.intp]
Split = tuple[Rows, Rows]
FOLDS = 10


def splits(gold: Rows, runs: int) -> list[Split]:
    """Rows to fit and rows to score, run after run."""
    folds = (StratifiedKFold(FOLDS, shuffle=True, random_state=run) for run in range(runs))
    return [split for run in folds for split in run.split(gold, gold)]


def head_scores(states: Vectors, gold: Rows, parts: Sequence[Split]) -> Matrix:
    """(splits, pairs, labels). A split's head is fitted to that split's own training rows."""
    scores = np.zeros((len(parts), len(gold), len(LABELS)))
    for number, (fit, held) in enumerate(parts):
        head, scores[number, fit] = Ridge.fit(states[fit], gold[fit])
        scores[number, held] = head.scores(states[held])
    return scores


@dataclass(frozen=True)
class Result:
    """`labels` is (runs, pairs), and so is their probability, `sureness`."""

    labels: Rows
    gold: Rows
    sureness: Matrix | None = None

    @property
    def right(self) -> NDArray[np.bool_]:
        return self.labels == self.gold

    def cells(self) -> str:
        runs = 100 * self.right.mean(axis=1)
        return f"{runs.mean():.2f} | {runs.std():.2f}"

    def gain_over(self, other: "Result") -> str:
        """In points, with a 95% interval from resampling the pairs."""
        gains = 100 * (self.right.mean(axis=0) - other.right.mean(axis=0))
        resampled = np.random.default_rng(0).choice(gains, (2000, len(gains))).mean(axis=1)
        low, high = np.percentile(resampled, [2.5, 97.5])
        return f"{gains.mean():+.2f} ({low:+.2f} to {high:+.2f})"


def evaluate(
    rows: Mapping[int, Features],
    scores: Matrix | None,
    proved: Rows,
    gold: Rows,
    parts: Sequence[Split],
) -> Result:
    """`rows` has the features of the open pairs. For the others, the prover's label stands."""
    names, is_open = sorted(set().union(*rows.values())), np.isin(range(len(gold)), list(rows))
    fixed = as_matrix([rows.get(place, {}) for place in range(len(gold))], names)
    if scores is not None:
        names += HEAD_SCORES
    labels = np.tile(proved, (len(parts) // FOLDS, 1))
    sureness = np.ones(labels.shape)
    for number, (fit, held) in enumerate(parts):
        values = fixed if scores is None else np.hstack([fixed, scores[number]])
        fit, held = fit[is_open[fit]], held[is_open[held]]
        model = Logistic.fit(values[fit], names, gold[fit], calibrate=False)
        odds, run = model.probabilities(values[held]), number // FOLDS
        labels[run, held], sureness[run, held] = odds.argmax(axis=1), odds.max(axis=1)
    return Result(labels, gold, sureness)


def percent(found: Share) -> str:
    """With its 95% interval."""
    if not found.n:
        return ""
    return f"{100 * found.value:.1f} ({100 * found.low:.1f} to {100 * found.high:.1f})"
