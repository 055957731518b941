"""The formulas that a sentence may have."""

import math
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from denota.rte.answer import Sentence
from denota.rte.ccg.derivation import Derivation, Token
from denota.rte.lexicon.words import ARTICLES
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
STRAIN = 2.5
"""What a reading loses for each word that it puts to a use that the word hardly has."""
MAX_RIVALS = 3
_MOVABLE = ("IN", "VBG", "VBN")


class Readings:
    """`best` is the likeliest. Without one, `failure` says why."""

    def __init__(self, parses: Parses, templates: Templates, unparsed: str) -> None:
        self._parses, self._templates = parses, templates
        self._rest = deque(parses)
        self._scores: dict[Term, tuple[float, Reading]] = {}
        self._composed: dict[int, Reading | None] = {}
        self.failure = unparsed
        self.best = next(iter(self._within(0.0)), None)

    @cached_property
    def rivals(self) -> list[Reading]:
        """The other readings that are nearly as likely."""
        return [one for one in self._within(CLEAR_LEAD) if one is not self.best][:MAX_RIVALS]

    def reattached(self, others: Sequence[Reading]) -> Iterator[Reading]:
        """Less likely readings that differ from the best only in words that the others have too.

        Such a word is a preposition or a participle that is attached elsewhere, or any word that
        is taken as the others take it. Those that are most like the others come first.
        """
        if not self.best:
            return
        usual = _attachments(self.best.derivation)
        theirs = {use for one in others for _, use in _attachments(one.derivation)}
        shared = {use.word for use in theirs}
        found = []
        for _, derivation in self._parses:
            moved = [use for _, use in _attachments(derivation) - usual if use not in theirs]
            if all(use.word in shared and use.pos in _MOVABLE for use in moved):
                found.append((len(moved), derivation))
        near = {one.formula for one in (self.best, *self.rivals)}
        for _, derivation in sorted(found, key=lambda one: one[0]):
            reading = self._reading(derivation)
            if reading and reading.strains <= self.best.strains and reading.formula not in near:
                near.add(reading.formula)
                yield reading

    def is_shared_doubt(self, rival: Reading, others: Sequence[Reading]) -> bool:
        """Whether it differs from the best only within a phrase that another sentence has too."""
        assert self.best
        changes = _attachments(self.best.derivation) ^ _attachments(rival.derivation)
        places = [place for pair, _ in changes for place in pair]
        if not places or min(places) < 0:
            return False
        phrase = _spelled(rival.derivation.tokens()[min(places) : max(places) + 1], ())
        # An auxiliary settles what its verb is said of, and so may not stand before these.
        doubtful = {use.word for _, use in changes}
        return any(phrase in _spelled(one.derivation.tokens(), doubtful) for one in others)

    def is_settled(self, chosen: Reading, rival: Reading, others: Sequence[Reading]) -> bool:
        """Whether it has each phrase that its rival attaches elsewhere just as the others do."""
        theirs = {use for one in others for _, use in _attachments(one.derivation)}
        moved = _attachments(chosen.derivation) - _attachments(rival.derivation)
        return bool(moved) and all(use in theirs for _, use in moved)

    def _within(self, margin: float) -> list[Reading]:
        """The likeliest first. Most problems need only one, so the others are composed late."""

        def floor() -> float:
            return max((score for score, _ in self._scores.values()), default=-math.inf) - margin

        while self._rest and self._rest[0][0] > floor():
            score, derivation = self._rest.popleft()
            if reading := self._reading(derivation):
                self._scores.setdefault(
                    reading.formula, (score - STRAIN * reading.strains, reading)
                )
        ranked = sorted(self._scores.values(), key=lambda one: -one[0])
        return [reading for score, reading in ranked if score >= floor()]

    def _reading(self, derivation: Derivation) -> Reading | None:
        if id(derivation) not in self._composed:
            self._composed[id(derivation)] = self._compose(derivation)
        return self._composed[id(derivation)]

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


def _spelled(tokens: Sequence[Token], doubtful: Collection[str]) -> str:
    """The words, without articles and the auxiliaries of progressives and passives."""
    kept = (
        token.word
        for token, after in zip_longest(tokens, tokens[1:])
        if token.lemma not in (*ARTICLES, ",")
        if not (
            token.lemma == "be" and after and after.pos[0] == "V" and after.word not in doubtful
        )
    )
    return f" {' '.join(kept)} "


class _Use(NamedTuple):
    word: str
    pos: str
    head: str


def _attachments(derivation: Derivation) -> set[tuple[tuple[int, int], _Use]]:
    """Each word's position and its head's, with how it is used."""
    return {
        (
            (word.position, word.head.position if word.head else -1),
            _Use(word.token.word, word.token.pos, word.head.token.lemma if word.head else ""),
        )
        for word in Dependencies(derivation).words
        if word.category != ","
    }
