"""The formulas that a sentence may have."""

import math
from collections import deque
from collections.abc import Collection, Iterator
from functools import cached_property

from denota.rte.answer import Sentence
from denota.rte.ccg.derivation import Derivation
from denota.rte.prover.first_order import Lowering
from denota.rte.semantics.composition import Reading, compose
from denota.rte.semantics.dependencies import Dependencies
from denota.rte.semantics.notation import show
from denota.rte.semantics.reduction import UnsupportedError
from denota.rte.semantics.templates import Templates
from denota.rte.semantics.terms import FALSE, TRUE, Term

Parses = tuple[tuple[float, Derivation], ...]

CLEAR_LEAD = 0.4
"""The lead in log-probability past which a reading has no rival: 1.5 times as likely."""
STRAIN = 2.0
"""What a reading loses if it puts a word to a use that the word hardly has."""
MAX_RIVALS = 3
_MOVABLE = ("IN", "VBG", "VBN")


class Readings:
    """`best` is the likeliest. Without one, `failure` says why."""

    def __init__(self, parses: Parses, templates: Templates, unparsed: str) -> None:
        self._parses, self._templates = parses, templates
        self._rest = deque(parses)
        self._scores: dict[Term, tuple[float, Reading]] = {}
        self._others: dict[int, Reading | None] = {}
        self.failure = unparsed
        self.best = next(iter(self._within(0.0)), None)

    @cached_property
    def rivals(self) -> list[Reading]:
        """The other readings that are nearly as likely."""
        return [one for one in self._within(CLEAR_LEAD) if one is not self.best][:MAX_RIVALS]

    def reattached(self, shared: Collection[str]) -> Iterator[Reading]:
        """Less likely readings that only attach one of these words elsewhere."""
        if not self.best:
            return
        usual = _attachments(self.best.derivation)
        near = {one.formula for one in (self.best, *self.rivals)}
        for _, derivation in self._parses:
            moved = _attachments(derivation) - usual
            if not moved or any(
                lemma not in shared or pos not in _MOVABLE for _, lemma, pos, _ in moved
            ):
                continue
            if id(derivation) not in self._others:
                self._others[id(derivation)] = self._compose(derivation)
            reading = self._others[id(derivation)]
            if reading and not reading.strained and reading.formula not in near:
                near.add(reading.formula)
                yield reading

    def _within(self, margin: float) -> list[Reading]:
        """The likeliest first. Most problems need only one, so the others are composed late."""

        def floor() -> float:
            return max((score for score, _ in self._scores.values()), default=-math.inf) - margin

        while self._rest and self._rest[0][0] > floor():
            score, derivation = self._rest.popleft()
            if reading := self._compose(derivation):
                self._scores.setdefault(
                    reading.formula, (score - STRAIN * reading.strained, reading)
                )
        ranked = sorted(self._scores.values(), key=lambda one: -one[0])
        return [reading for score, reading in ranked if score >= floor()]

    def _compose(self, derivation: Derivation) -> Reading | None:
        try:
            reading = compose(derivation, self._templates)
            if Lowering().lower(reading.formula, (), goal=True).formula not in (TRUE, FALSE):
                return reading
            self.failure = "It makes no claim that could be true or false."
        except UnsupportedError as error:
            self.failure = str(error)
        except RecursionError:
            self.failure = "Its formula is nested too deeply."
        return None

    def shown(self, text: str, reading: Reading | None) -> Sentence:
        if reading is None:
            return Sentence(text=text, derivation=self._parses[0][1] if self._parses else None)
        return Sentence(text=text, derivation=reading.annotated, formula=show(reading.formula))


def _attachments(derivation: Derivation) -> set[tuple[int, str, str, int | None]]:
    return {
        (word.position, word.lemma, word.token.pos, word.head.position if word.head else None)
        for word in Dependencies(derivation).words
        if word.category != ","
    }
