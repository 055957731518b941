"""The formulas that a sentence may have."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple, Self

from denota.rte.answer import Sentence
from denota.rte.ccg.derivation import Derivation
from denota.rte.prover.first_order import Lowering, base_and_variant
from denota.rte.prover.polarity import name_of, signed_atoms
from denota.rte.semantics.composition import Reading, compose
from denota.rte.semantics.discourse import Discourse
from denota.rte.semantics.notation import show
from denota.rte.semantics.reduction import UnsupportedError
from denota.rte.semantics.templates import Templates
from denota.rte.semantics.terms import Term, symbol_word

Parses = tuple[tuple[float, Derivation], ...]

MAX_RIVALS = 3


class Readings:
    def __init__(self, parses: Parses, templates: Templates, shared: Discourse) -> None:
        self._parses = parses
        self.failure = "No usable derivation was found. It has to be an English statement."
        self._rest = self._compose(templates, shared)
        self._first = next(self._rest, None)
        self.best = self._first[1] if self._first else None

    def _compose(
        self, templates: Templates, shared: Discourse
    ) -> Iterator[tuple[float, Reading, _Outline]]:
        seen: set[Term] = set()
        for score, derivation in self._parses:
            try:
                reading = compose(derivation, templates, shared)
                if reading.formula not in seen:
                    seen.add(reading.formula)
                    yield score, reading, _outline(reading.formula)
            except UnsupportedError as error:
                self.failure = str(error)
            except RecursionError:
                self.failure = "Its formula is nested too deeply."

    @cached_property
    def rivals(self) -> list[tuple[float, Reading]]:
        """Other readings, and how much less likely each is.

        They may attach a phrase elsewhere. They may not give a verb another subject, or move a
        word into or out of a negation, a condition or an attitude.
        """
        if not self._first:
            return []
        top, _, outline = self._first
        alike = (
            (top - score, reading) for score, reading, own in self._rest if own.agrees(outline)
        )
        return list(islice(alike, MAX_RIVALS))

    def shown(self, text: str, reading: Reading | None) -> Sentence:
        if reading is None:
            return Sentence(text=text, derivation=self._parses[0][1] if self._parses else None)
        return Sentence(text=text, derivation=reading.annotated(), formula=show(reading.formula))


class _Outline(NamedTuple):
    """What two readings have to agree on, if a proof may choose between them."""

    unasserted: Counter[tuple[str, bool]]
    subjects: dict[str, set[str]]

    def agrees(self, other: Self) -> bool:
        verbs = self.subjects.keys() & other.subjects.keys()
        same_subjects = all(self.subjects[verb] == other.subjects[verb] for verb in verbs)
        return same_subjects and self.unasserted == other.unasserted


def _outline(formula: Term) -> _Outline:
    """The words that are denied or stand in or on an operator, and each verb's subjects."""
    unasserted: Counter[tuple[str, bool]] = Counter()
    heads: dict[Term, str] = {}
    roles = []
    for found, affirmed in signed_atoms(Lowering().lower(formula, ()).formula):
        base, variant = base_and_variant(name_of(found))
        word = symbol_word(base)
        if word and word[1] != "p" and (variant or not affirmed):
            unasserted[word[0], affirmed] += 1
        if word and word[1] in "nv" and found.args:
            heads.setdefault(found.args[-1], word[0])
        elif base == "Subj":
            roles.append(found.args[-2:])
    subjects = defaultdict(set)
    for event, subject in roles:
        subjects[heads.get(event, "")].add(heads.get(subject, ""))
    return _Outline(unasserted, subjects)
