"""Which way entailment runs at each word of a sentence, as in natural logic.

It goes by the order of the words and their tags, so it needs no formula and no whole parse.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from math import prod
from pathlib import Path
from typing import NamedTuple

import yaml

from denota.rte.answer import Sentence
from denota.rte.ccg.derivation import Token
from denota.rte.ccg.numerals import is_numeral
from denota.rte.ccg.tokens import STOP, read_words
from denota.rte.lexicon.classes import LOADER
from denota.rte.lexicon.morphology import analyses, commonest_form
from denota.rte.lexicon.senses import likely_senses
from denota.rte.lexicon.wordnet import TIME

OPERATORS = Path(__file__).with_name("operators.yaml")
UP = 1
"""A narrower phrase entails a broader one, as in "a poodle barks"."""
DOWN = -1
"""A broader phrase entails a narrower one, as in "no dog barks"."""
NEITHER = 0
FINITE = ("VBZ", "VBP", "VBD", "MD")

_DIRECTIONS = {
    **dict.fromkeys(("denying", "excluding", "refusing", "universal", "indifferent"), DOWN),
    **dict.fromkeys(("sharing", "counting"), NEITHER),
    "conditional": DOWN,
}
_OF_CLAUSE = ("denying", "counting")
_OF_NOUN_PHRASE = ("universal", "indifferent", "sharing")


class Marked(NamedTuple):
    """`scope` is the place of the first word after the last operator that reaches this one."""

    token: Token
    direction: int
    scope: int
    is_operator: bool


@cache
def _classes() -> dict[str, list[list[str]]]:
    """Each class's phrases, as lists of words."""
    document = yaml.load(OPERATORS.read_text(encoding="utf-8"), LOADER)
    return {name: [one.split("_") for one in text.split()] for name, text in document.items()}


def tokens_of(sentence: Sentence) -> list[Token]:
    """Single words. Without a derivation, each is taken in its commonest form."""
    if sentence.derivation:
        tokens = sentence.derivation.tokens()
    else:
        tokens = [_untagged(word.text) for word in read_words(sentence.text)]
    return [
        Token(word, token.lemma if word == token.word else word, token.pos)
        for token in tokens
        for word in token.word.split()
    ]


def _untagged(word: str) -> Token:
    if is_numeral(word):
        return Token(word, word, "CD")
    form = commonest_form(word)
    return Token(word, analyses(word)[form].lemma if form else word, form)


def _leading_phrase(tokens: Sequence[Token], kinds: Sequence[str]) -> tuple[str, int]:
    """The class and length of the longest phrase that the tokens start with, or ("", 0)."""
    found = (
        (kind, len(phrase))
        for kind in kinds
        for phrase in _classes()[kind]
        if len(phrase) <= len(tokens)
        if all(_is(token, word, kind) for token, word in zip(tokens, phrase, strict=False))
    )
    return max(found, key=lambda one: one[1], default=("", 0))


def _is(token: Token, word: str, kind: str) -> bool:
    if word.isupper():
        return token.pos.startswith(word)
    if kind == "refusing":
        return token.lemma == word and not token.pos.startswith("NN")
    return token.word == word


def _is_a(kind: str, token: Token) -> bool:
    return [token.word] in _classes()[kind]


def _is_finite(token: Token) -> bool:
    return token.pos in FINITE or _is_a("auxiliary", token)


class _Operator(NamedTuple):
    """`outlasts` says whether it reaches from before its clause's verb to the clause's end."""

    kind: str
    stop: int
    outlasts: bool


@dataclass
class _Clause:
    """A relative or fronted clause `is_inner`: the next finite verb after its own ends it."""

    is_inner: bool = False
    operators: list[_Operator] = field(default_factory=list)
    has_noun: bool = False
    has_verb: bool = False

    def end(self, *kinds: str) -> None:
        self.operators = [one for one in self.operators if one.kind not in kinds]

    def end_phrases(self) -> None:
        self.operators = [one for one in self.operators if one.outlasts]


def marked(tokens: Sequence[Token]) -> list[Marked]:
    return list(_Scanner(tokens).marks())


class _Scanner:
    """Reads from left to right, and keeps the clauses that are open with their operators."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self._clauses = [_Clause()]

    def marks(self) -> Iterator[Marked]:
        stop, kind = 0, ""
        for at, token in enumerate(self._tokens):
            is_start = at >= stop
            if is_start:
                kind, length = self._phrase(at)
                stop = at + length
                self._move_to(at, kind)
            reaching = [one for one in self._operators if one.stop <= at]
            direction = prod(_DIRECTIONS[one.kind] for one in reaching)
            scope = max((one.stop for one in reaching), default=0)
            yield Marked(token, direction, scope, kind in _DIRECTIONS and kind != "indifferent")
            if is_start and kind in _DIRECTIONS:
                self._open(kind, stop)
            self._clauses[-1].has_noun |= token.pos.startswith(("NN", "PRP"))

    @property
    def _operators(self) -> list[_Operator]:
        return [one for clause in self._clauses for one in clause.operators]

    def _phrase(self, at: int) -> tuple[str, int]:
        rest = self._tokens[at:]
        kind, length = _leading_phrase(rest, [*_DIRECTIONS, "opening", "idle"])
        if rest[0].word == "when":  # It is a condition, unless it tells of one occasion.
            is_past = any(token.pos == "VBD" for token in self._tokens)
            return ("opening" if is_past else "conditional"), 1
        if kind in _OF_NOUN_PHRASE and length < len(rest):
            # Neither "every day" nor the "all" of "they have all left" says anything of the rest.
            after = rest[length]
            senses = likely_senses(after.word, "n") if after.pos == "NN" else []
            is_time = any(one.topic == TIME for one in senses[:1])
            if is_time or (after.pos.startswith("VB") and self._clauses[-1].has_verb):
                return "idle", length
        return kind, length

    def _open(self, kind: str, stop: int) -> None:
        clause = self._clauses[-1]
        if kind == "indifferent" and self._operators:
            return
        following = (one for one in self._tokens[stop:] if not one.pos.startswith("RB"))
        is_on_verb = any(map(_is_finite, islice(following, 1)))
        leads = not clause.has_verb and (not clause.has_noun or is_on_verb)
        outlasts = kind == "conditional" or (kind in _OF_CLAUSE and leads)
        clause.operators.append(_Operator(kind, stop, outlasts))

    def _move_to(self, at: int, kind: str) -> None:
        """Closes and opens clauses as the word there requires."""
        token, before, clause = self._tokens[at], self._tokens[max(at - 1, 0)], self._clauses[-1]
        if kind in ("conditional", "opening"):
            is_fronted = not any(one.has_verb for one in self._clauses) or before.word == "but"
            self._clauses = [_Clause(), _Clause(is_inner=True)] if is_fronted else [_Clause()]
        elif self._starts_afresh(at):
            self._clauses = [_Clause()]
        elif _is_finite(token):
            self._at_verb(before)
        elif self._starts_relative_clause(at):
            self._clauses.append(_Clause(is_inner=True))
        elif token.pos == "DT" and before.pos.startswith("NN") and clause.has_verb:
            clause.end(*_OF_NOUN_PHRASE)

    def _starts_afresh(self, at: int) -> bool:
        """Whether a new main clause begins there, or what was fronted ends."""
        word, before = self._tokens[at].word, self._tokens[max(at - 1, 0)]
        if word == "," and not self._clauses[0].has_verb:
            return not before.pos.startswith("JJ")
        has_subject = any(_is_a("subject", one) for one in self._tokens[at + 1 : at + 2])
        return (
            word == STOP
            or (has_subject and word in ("and", "or", "so", ","))
            or (before.word == "," and word in ("and", "so", "which", "who"))
        )

    def _starts_relative_clause(self, at: int) -> bool:
        """Only one before its clause's verb counts, as any other runs to that clause's end."""
        token, clause = self._tokens[at], self._clauses[-1]
        follows_noun = at > 0 and self._tokens[at - 1].pos.startswith("NN")
        opens = _is_a("relative", token) or (bool(clause.operators) and _is_a("subject", token))
        return opens and follows_noun and not clause.has_verb

    def _at_verb(self, before: Token) -> None:
        clause = self._clauses[-1]
        if before.word in ("and", "or", "nor"):
            clause.end_phrases()
            return
        follows_auxiliary = _is_a("auxiliary", before) or before.word in ("have", "not")
        if clause.is_inner and clause.has_verb and not follows_auxiliary:
            self._clauses.pop()
            clause = self._clauses[-1]
        if not clause.has_verb:
            clause.end_phrases()
            clause.has_verb = True
