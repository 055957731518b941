"""Intervals and tests over subjects, items or both, and their correction."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from denota.analysis.results import Row
from denota.core.errors import InputError

Population = Literal["items", "subjects", "both"]
"""What a result generalises to: other items, other subjects, or both at once."""
Correction = Literal["holm", "fdr"]
POPULATIONS = {"items": "items", "subjects": "subjects", "both": "subjects and items"}
CORRECTIONS = {"holm": "Holm's method", "fdr": "Benjamini and Hochberg's false discovery rate"}
R = TypeVar("R", bound=Row)

Range = tuple[float, float]
CORRELATION = (-1.0, 1.0)
DIFFERENCE = (-2.0, 2.0)
PROPORTION = (0.0, 1.0)
UNBOUNDED = (-np.inf, np.inf)

_NEGLIGIBLE = 1e-12


class Spread(NamedTuple):
    """An estimate with its sampling variance, and that variance's degrees of freedom."""

    value: float
    variance: float
    dof: int

    def interval(self, confidence: float, within: Range) -> Range:
        """A t interval, cut to the values that the measure can take."""
        from scipy.special import stdtrit

        reach = float(stdtrit(self.dof, (1 + confidence) / 2) * np.sqrt(self.variance))
        return max(within[0], self.value - reach), min(within[1], self.value + reach)

    def p_above_zero(self) -> float:
        return self._tail(self.value) if abs(self.value) > _NEGLIGIBLE else 1.0

    def p_not_zero(self) -> float:
        return 2 * self._tail(abs(self.value)) if abs(self.value) > _NEGLIGIBLE else 1.0

    def _tail(self, value: float) -> float:
        from scipy.special import stdtr

        return float(stdtr(self.dof, -value / max(np.sqrt(self.variance), _NEGLIGIBLE)))


def over_subjects(scores: np.ndarray) -> Spread:
    """The mean of one score for each subject, as a one-sample t test has it."""
    return Spread(float(scores.mean()), float(scores.var(ddof=1)) / len(scores), len(scores) - 1)


def check_population(asked: Population | None, subjects: int) -> None:
    if asked in ("subjects", "both") and subjects < 2:
        raise InputError(
            "Inference over subjects needs the data of two or more subjects. "
            "With less, it can only be over items (--inference items)."
        )


def adjust(ps: Sequence[float], correction: Correction) -> list[float]:
    """Holm's correction, or Benjamini and Hochberg's."""
    if correction == "fdr":
        from scipy.stats import false_discovery_control

        return list(false_discovery_control(ps))
    order, adjusted = np.argsort(ps), np.empty(len(ps))
    adjusted[order] = np.maximum.accumulate(np.take(ps, order) * np.arange(len(ps), 0, -1))
    return list(adjusted.clip(max=1))


def corrected(rows: Sequence[R], correction: Correction) -> list[R]:
    """The rows with `p_adjusted` set, over all of them that have a `p`."""
    ps = {n: p for n, row in enumerate(rows) if (p := row.model_dump()["p"]) is not None}
    adjusted = dict(zip(ps, adjust(list(ps.values()), correction) if ps else (), strict=True))
    return [
        row.model_copy(update={"p_adjusted": float(adjusted[n])}) if n in ps else row
        for n, row in enumerate(rows)
    ]
