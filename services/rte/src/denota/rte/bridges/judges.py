"""What says how likely a bridge is: the cross-encoder, or the photos."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import ClassVar

from denota.rte.answer import Bridge
from denota.rte.bridges.candidates import Candidate
from denota.rte.problem import Label

Odds = Callable[[Sequence[tuple[str, str]]], list[dict[Label, float]]]
"""Each label's probability, for pairs of sentences."""
Entails = Callable[[Sequence[tuple[str, str]]], Sequence[float | None]]
"""The probability that one phrase entails another. None where there is nothing to go by."""

LEAST_BY_TEXT = 0.8
LEAST_BY_HEAD = 0.5
"""A fitted head is calibrated, where the cross-encoder's own labels are overconfident."""
LEAST_BY_PHOTOS = 0.5
_LABELS: dict[str, Label] = {"entails": "entailment", "excludes": "contradiction"}


@dataclass(frozen=True)
class TextJudge:
    """It reads each phrase in its sentence, and not the problem."""

    odds: Odds
    least: float = LEAST_BY_TEXT
    knows_exclusion: ClassVar[bool] = True

    def judge(self, candidates: Sequence[Candidate]) -> list[Bridge | None]:
        """A step is as likely as on its least likely reading. One that fails is read no further."""
        chances = [1.0] * len(candidates)
        for readings in zip_longest(*(candidate.readings for candidate in candidates)):
            asked = {
                at: one for at, one in enumerate(readings) if one and chances[at] >= self.least
            }
            for at, odds in zip(asked, self.odds([*asked.values()]) if asked else (), strict=True):
                chances[at] = min(chances[at], odds[_LABELS[candidates[at].relation]])
        return [
            _bridge(candidate, chance, candidate.readings[0]) if chance >= self.least else None
            for candidate, chance in zip(candidates, chances, strict=True)
        ]


@dataclass(frozen=True)
class PhotoJudge:
    """Photos of one phrase can show another to be true, but not to be impossible."""

    entails: Entails
    knows_exclusion: ClassVar[bool] = False

    def judge(self, candidates: Sequence[Candidate]) -> list[Bridge | None]:
        chances = self.entails([(one.premise.text, one.hypothesis.text) for one in candidates])
        return [
            _bridge(candidate, chance) if chance is not None and chance >= LEAST_BY_PHOTOS else None
            for candidate, chance in zip(candidates, chances, strict=True)
        ]


def _bridge(candidate: Candidate, chance: float, context: tuple[str, str] | None = None) -> Bridge:
    return Bridge(
        premise=candidate.premise.text,
        hypothesis=candidate.hypothesis.text,
        relation=candidate.relation,
        probability=chance,
        formula=candidate.formula,
        premise_span=candidate.premise.span,
        hypothesis_span=candidate.hypothesis.span,
        context=context,
    )
