"""An axiom with its source, and the words of a problem that axioms are made for."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from denota.rte.answer import Axiom
from denota.rte.prover.first_order import base_and_variant
from denota.rte.semantics import notation
from denota.rte.semantics.terms import Term, replace_constants, symbol_word


class Fact(NamedTuple):
    formula: Term
    source: str
    relation: str = ""
    words: tuple[str, ...] = ()
    written: Term | None = None

    def explained(self) -> Axiom:
        text = notation.show(self.written or self.formula)
        words = tuple(word.replace("_", " ") for word in self.words)
        return Axiom(formula=text, source=self.source, relation=self.relation, words=words)


class Predicate(NamedTuple):
    name: str
    arity: int
    lemma: str
    part: str
    variant: str


@lru_cache(maxsize=10_000)
def predicate(name: str, arity: int) -> Predicate | None:
    base, variant = base_and_variant(name)
    word = symbol_word(base)
    return Predicate(name, arity, *word, variant) if word and arity > 0 else None


def plain(words: Iterable[Predicate], part: str) -> list[Predicate]:
    """Those of one part of speech that are said of one thing, outright."""
    return [one for one in words if one.part == part and one.arity == 1 and not one.variant]


@lru_cache(maxsize=10_000)
def instance(text: str, *symbols: str) -> Term:
    """The formula with these symbols for A, B, C and D."""
    return replace_constants(notation.parse(text), dict(zip("ABCD", symbols, strict=False)))
