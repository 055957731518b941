"""Scoring answers against gold labels."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import NormalDist

from pydantic import BaseModel, Field

from denota.rte.answer import Answer
from denota.rte.files.pairs import NOT_ENTAILMENT, Gold
from denota.rte.problem import LABELS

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

    `explained` is the share of those pairs that get their label with a proof or bridges, and
    `parsed` counts distinct sentences. `confusion` goes by the gold label, then by the answer.
    """

    accuracy: Share
    precision: Share
    recall: Share
    explained: Share
    parsed: Share
    confusion: dict[Gold, dict[Gold, int]]
    decided_by: dict[str, int]
    accuracy_by: dict[str, Share] = Field(description="For each way of deciding.")


def is_right(gold: Gold, answer: Answer) -> bool:
    return answer.label == gold or (gold == NOT_ENTAILMENT and answer.label != "entailment")


def score(results: Iterable[tuple[Gold, Answer]], two_way: bool = False) -> Scores:
    """With `two_way`, neutral and contradiction are one answer: not entailment."""
    labels: tuple[Gold, ...] = ("entailment", NOT_ENTAILMENT) if two_way else LABELS
    decisive = [label for label in labels if label in ("entailment", "contradiction")]
    confusion = {gold: dict.fromkeys(labels, 0) for gold in labels}
    ways: Counter[str] = Counter()
    right: Counter[str] = Counter()
    parsed: dict[str, bool] = {}
    explained = 0
    for gold, answer in results:
        confusion[gold][answer.label if answer.label in labels else NOT_ENTAILMENT] += 1
        ways[answer.decided_by] += 1
        right[answer.decided_by] += is_right(gold, answer)
        is_proved = answer.decided_by in ("proof", "bridges")
        explained += is_proved and gold == answer.label
        parsed |= {one.text: bool(one.formula) for one in (*answer.premises, answer.hypothesis)}
    found = sum(confusion[label][label] for label in decisive)
    wanted = sum(sum(confusion[label].values()) for label in decisive)
    return Scores(
        accuracy=share(right.total(), ways.total()),
        precision=share(found, sum(row[label] for row in confusion.values() for label in decisive)),
        recall=share(found, wanted),
        explained=share(explained, wanted),
        parsed=share(sum(parsed.values()), len(parsed)),
        confusion=confusion,
        decided_by=dict(ways.most_common()),
        accuracy_by={way: share(right[way], n) for way, n in ways.most_common()},
    )


class Difference(BaseModel, frozen=True):
    """One engine's accuracy less another's on the same pairs.

    The 95% interval is Bonett and Price's for paired proportions, and `p` is McNemar's exact test.
    """

    engine: str
    against: str
    n: int
    gained: int = Field(description="Pairs that only `engine` gets right.")
    lost: int = Field(description="Pairs that only the other gets right.")
    value: float
    low: float
    high: float
    p: float


def difference(engine: str, against: str, right: Mapping[str, Sequence[bool]]) -> Difference:
    """`right` has, for each engine, whether it gets each pair right."""
    from scipy.stats import binomtest

    outcomes = Counter(zip(right[engine], right[against], strict=True))
    n, gained, lost = outcomes.total(), outcomes[True, False], outcomes[False, True]
    up, down = (gained + 1) / (n + 2), (lost + 1) / (n + 2)
    reach = _Z * ((up + down - (up - down) ** 2) / (n + 2)) ** 0.5
    return Difference(
        engine=engine,
        against=against,
        n=n,
        gained=gained,
        lost=lost,
        value=(gained - lost) / n,
        low=max(up - down - reach, -1),
        high=min(up - down + reach, 1),
        p=binomtest(gained, gained + lost).pvalue if gained + lost else 1,
    )
