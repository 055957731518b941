"""Scoring answers against gold labels."""

from collections import Counter
from collections.abc import Iterable
from statistics import NormalDist

from pydantic import BaseModel

from denota.rte.answer import Answer
from denota.rte.problem import LABELS, Label

_Z = NormalDist().inv_cdf(0.975)


class Share(BaseModel, frozen=True):
    """`right` out of `n`, with Wilson's 95% interval. With no cases there is no value."""

    right: int
    n: int
    value: float | None = None
    low: float | None = None
    high: float | None = None


def share(right: int, n: int) -> Share:
    if not n:
        return Share(right=0, n=0)
    centre = (right + _Z**2 / 2) / (n + _Z**2)
    reach = _Z * (right * (n - right) / n + _Z**2 / 4) ** 0.5 / (n + _Z**2)
    low, high = max(centre - reach, 0), min(centre + reach, 1)
    return Share(right=right, n=n, value=right / n, low=low, high=high)


class Scores(BaseModel, frozen=True):
    """Precision and recall are over entailment and contradiction together.

    `parsed` counts distinct sentences. `confusion` goes by the gold label, then by the answer.
    """

    accuracy: Share
    precision: Share
    recall: Share
    parsed: Share
    confusion: dict[Label, dict[Label, int]]
    decided_by: dict[str, int]


def score(results: Iterable[tuple[Label, Answer]]) -> Scores:
    confusion = {gold: dict.fromkeys(LABELS, 0) for gold in LABELS}
    ways: Counter[str] = Counter()
    parsed: dict[str, bool] = {}
    for gold, answer in results:
        confusion[gold][answer.label] += 1
        ways[answer.decided_by] += 1
        parsed |= {one.text: bool(one.formula) for one in (*answer.premises, answer.hypothesis)}
    decisive = [label for label in LABELS if label != "neutral"]
    found = sum(confusion[label][label] for label in decisive)
    return Scores(
        accuracy=share(found + confusion["neutral"]["neutral"], ways.total()),
        precision=share(found, sum(row[label] for row in confusion.values() for label in decisive)),
        recall=share(found, sum(sum(confusion[label].values()) for label in decisive)),
        parsed=share(sum(parsed.values()), len(parsed)),
        confusion=confusion,
        decided_by=dict(ways.most_common()),
    )
