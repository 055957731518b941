"""Pairing the premises' phrases with the hypothesis's, by the mapping of least cost."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from denota.rte.grounding.phrases import Phrase
from denota.rte.lexicon.senses import relation

# A pair costs what its phrases differ by: in their words, and in their places in the two trees.
HEAD, WORDS, ROLE, GOVERNOR, ORDER = 0.4, 0.2, 0.2, 0.15, 0.05
# Phrases that differ in nearly everything are cheaper left unpaired.
UNPAIRED = 0.96


class PhrasePair(NamedTuple):
    premise: Phrase
    hypothesis: Phrase

    @property
    def differs(self) -> bool:
        """Whether the hypothesis's phrase has a word that the premise's lacks."""
        return not set(self.hypothesis.lemmas) <= set(self.premise.lemmas)


def _distance(first: Phrase | None, second: Phrase | None) -> float:
    if first is None or second is None:
        return float(first is not second)
    if first.head == second.head:
        return 0
    return 0.4 if relation(first.head, second.head) else 1


def _cost(first: Phrase, second: Phrase, shift: float) -> float:
    if first.kind != second.kind:
        return 1
    ours, theirs = set(first.lemmas), set(second.lemmas)
    both_prepositions = not {first.role, second.role} & {"subject", "object", ""}
    return (
        HEAD * _distance(first, second)
        + WORDS * len(ours ^ theirs) / len(ours | theirs)
        + ROLE * (0 if first.role == second.role else 0.3 if both_prepositions else 1)
        + GOVERNOR * _distance(first.governor, second.governor)
        + ORDER * shift
    )


def align(premise: Sequence[Phrase], hypothesis: Sequence[Phrase]) -> list[PhrasePair]:
    """A one-to-one mapping, in the hypothesis's order. Branches may cross, as in a passive."""
    from scipy.optimize import linear_sum_assignment

    if not premise or not hypothesis:
        return []
    costs = np.array(
        [
            [
                _cost(first, second, abs(row / len(hypothesis) - column / len(premise)))
                for column, first in enumerate(premise)
            ]
            for row, second in enumerate(hypothesis)
        ]
    )
    rows, columns = linear_sum_assignment(np.minimum(costs, UNPAIRED))
    return [
        PhrasePair(premise[column], hypothesis[row])
        for row, column in zip(rows, columns, strict=True)
        if costs[row, column] < UNPAIRED
    ]
