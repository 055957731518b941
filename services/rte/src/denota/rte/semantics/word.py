"""A word, with its links to the others in its sentence."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from denota.rte.ccg.category import head, split
from denota.rte.ccg.derivation import Token
from denota.rte.lexicon.classes import classes_of
from denota.rte.lexicon.kinds import is_colour
from denota.rte.lexicon.words import identifier

Role = Literal["root", "subject", "argument", "modifier", "conjunction"]

_PARTS = {"N": "n", "V": "v", "M": "v", "J": "a", "R": "r"}


@dataclass(eq=False, repr=False)
class Sentence:
    words: list[Word] = field(default_factory=list)

    @cached_property
    def pronouns(self) -> dict[str, list[Word]]:
        """The uses of each pronoun of the third person."""
        uses: dict[str, list[Word]] = {}
        for word in self.words:
            if word.token.pos.startswith("PRP") and word.lemma in ("he", "she", "it", "they"):
                uses.setdefault(word.lemma, []).append(word)
        return uses


@dataclass(eq=False, repr=False)
class Word:
    """`head` is the word that this one modifies or is the subject or an argument of.

    A determiner modifies its noun, a preposition has its noun as an argument, and an auxiliary
    its verb. Conjuncts share their head and their outer dependents. A conjunction has the left
    conjunct as its head and the right one as its argument. `lemma` takes in the words that this
    one has absorbed.
    """

    token: Token
    category: str
    position: int
    lemma: str
    sentence: Sentence
    role: Role = "root"
    head: Word | None = None
    subjects: list[Word] = field(default_factory=list)
    arguments: list[Word] = field(default_factory=list)
    modifiers: list[Word] = field(default_factory=list)
    conjuncts: list[Word] = field(default_factory=list)
    conjunctions: list[Word] = field(default_factory=list)
    absorbed: bool = False
    figurative: bool = False
    known_facts: dict[str, bool] = field(default_factory=dict)

    @property
    def part(self) -> str:
        if self.category == "(N/N)/(N/N)" and is_colour(self.token.word):
            return "a"  # As in "green colored".
        return _PARTS.get(self.token.pos[:1], "p")

    @property
    def key(self) -> str:
        """The lemma as WordNet spells it."""
        return identifier(self.lemma)

    def is_a(self, word_class: str) -> bool:
        """Whether `classes.yaml` has it. A name is in no class."""
        if self.token.pos.startswith("NNP"):
            return False
        return word_class in classes_of(self.lemma, self.part) or (
            self.part == "v" and word_class in classes_of(self.token.lemma)
        )

    @property
    def is_nominal(self) -> bool:
        """Whether it can head a noun phrase."""
        return self.category in ("N", "NP", "NUM", "N/NP")

    @property
    def is_verb(self) -> bool:
        return self.part == "v" and head(self.category).startswith("S[")

    @property
    def is_predicate(self) -> bool:
        """Whether it heads a clause or a verb phrase, as an adjective after "be" does."""
        return head(self.category).startswith("S[") and not is_modifier(self.category, self.token)

    @property
    def is_preposition(self) -> bool:
        return self.token.pos in ("IN", "TO") and any(one.is_nominal for one in self.arguments)

    @property
    def object(self) -> Word | None:
        """The head of its last noun phrase, or else of its first argument."""
        nouns = [one for one in self.arguments if one.is_nominal]
        if nouns:
            return next(one for one in nouns if one is nouns[-1] or one in nouns[-1].conjuncts)
        return next(iter(self.arguments), None)

    @property
    def determiner(self) -> Word | None:
        """Its article, quantifier or possessive, or else its numeral."""
        articles = (one for one in self.modifiers if "NP/N" in one.category.replace("NP/NP", ""))
        numerals = (one for one in self.modifiers if one.category == "NUM")
        return next(articles, None) or next(
            (one for one in numerals if one.position < self.position), None
        )

    def ancestors(self) -> Iterator[Word]:
        word = self.head
        while word:
            yield word
            word = word.head

    def phrase(self) -> list[Word]:
        """The word and all that depends on it, from left to right."""
        found, stack = {self}, [self]
        while stack:
            word = stack.pop()
            below = {*word.subjects, *word.arguments, *word.modifiers, *word.conjunctions} - found
            found |= below
            stack += below
        return sorted(found, key=lambda word: word.position)


def is_modifier(category: str, token: Token) -> bool:
    """Whether the result is of the argument's kind. A verb such as "help" is still the head."""
    functor = split(category)
    if not functor or functor.result != functor.argument:
        return False
    return not (token.pos.startswith(("V", "MD", "TO")) and head(category).startswith("S["))
