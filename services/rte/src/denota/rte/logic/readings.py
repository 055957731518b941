"""The formulas that a sentence may have."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from denota.rte.answer import Sentence
from denota.rte.ccg.derivation import Derivation
from denota.rte.prover.first_order import Lowering
from denota.rte.semantics.composition import Reading, compose
from denota.rte.semantics.notation import show
from denota.rte.semantics.reduction import UnsupportedError
from denota.rte.semantics.templates import Templates
from denota.rte.semantics.terms import FALSE, TRUE, Term

Parses = tuple[tuple[float, Derivation], ...]

CLEAR_LEAD = float(__import__("os").environ.get("LEAD", 0.7))
"""The lead in log-probability past which a reading has no rival: about twice as likely."""
MAX_RIVALS = 3


class Readings:
    """`best` is the likeliest. Without one, `failure` says why."""

    def __init__(self, parses: Parses, templates: Templates, unparsed: str) -> None:
        self._parses = parses
        self.failure = unparsed
        self._rest = self._compose(templates)
        self._top, self.best = next(self._rest, (0.0, None))
        if self.best and self.best.strained and self.rivals:
            self.best = self.rivals.pop(0)

    def _compose(self, templates: Templates) -> Iterator[tuple[float, Reading | None]]:
        seen: set[Term] = set()
        for score, derivation in self._parses:
            if seen and score < self._top - CLEAR_LEAD:
                return
            try:
                reading = compose(derivation, templates)
                if Lowering().lower(reading.formula, (), goal=True).formula in (TRUE, FALSE):
                    raise UnsupportedError("It makes no claim that could be true or false.")
            except UnsupportedError as error:
                self.failure = str(error)
            except RecursionError:
                self.failure = "Its formula is nested too deeply."
            else:
                if reading.formula not in seen:
                    seen.add(reading.formula)
                    yield score, reading

    @cached_property
    def rivals(self) -> list[Reading]:
        """The other readings that are nearly as likely."""
        plain = (reading for _, reading in self._rest if reading and not reading.strained)
        return list(islice(plain, MAX_RIVALS))

    def shown(self, text: str, reading: Reading | None) -> Sentence:
        if reading is None:
            return Sentence(text=text, derivation=self._parses[0][1] if self._parses else None)
        return Sentence(text=text, derivation=reading.annotated, formula=show(reading.formula))
