"""Lambda terms, of which formulas are the ones that have a truth value.

Nothing may change a term. They are not frozen only because that makes them slow to build.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from denota.rte.lexicon.words import identifier


@dataclass(slots=True, unsafe_hash=True)
class Var:
    name: str


@dataclass(slots=True, unsafe_hash=True)
class Const:
    """A word (`dog_n`), a role or operator (`Subj`), a whole number, or a name (`john`)."""

    name: str


@dataclass(slots=True, unsafe_hash=True)
class App:
    head: Term
    args: tuple[Term, ...]


@dataclass(slots=True)
class Bind:
    """Its hash is kept, as every axiom is looked up many times, but not sent to another process."""

    binder: Literal["lambda", "exists", "all"]
    var: str
    body: Term
    _hash: int = field(default=0, init=False, repr=False, compare=False)

    def __hash__(self) -> int:
        self._hash = self._hash or hash((self.binder, self.var, self.body))
        return self._hash

    def __reduce__(self) -> tuple[type[Bind], tuple[str, str, Term]]:
        return Bind, (self.binder, self.var, self.body)


@dataclass(slots=True, unsafe_hash=True)
class Op:
    """A connective (`&`, `|`, `->`, `<->`, `-`) or a comparison (`=`, `<`, `<=`, `>`, `>=`)."""

    op: str
    args: tuple[Term, ...]


Term = Var | Const | App | Bind | Op
TRUE, FALSE = Op("&", ()), Op("|", ())
COMPARISONS = ("=", "<", "<=", ">", ">=")

_WORD = re.compile(r"_(\w+)|(\w+)_([nvarp])")


def word_symbol(lemma: str, part: str) -> str:
    """A word's predicate. `part` is n, v, a, r or p: noun, verb, adjective, adverb, preposition."""
    return f"{identifier(lemma)}_{part}"


@lru_cache(maxsize=20_000)
def symbol_word(symbol: str) -> tuple[str, str] | None:
    """The lemma and part of speech in a word's predicate. ccg2lambda's `_dog` has no part."""
    match = _WORD.fullmatch(symbol)
    return None if not match else (match[1], "") if match[1] else (match[2], match[3])


def atom(name: str, *args: Term) -> App:
    return App(Const(name), args)


def connect(op: Literal["&", "|"], terms: Iterable[Term]) -> Term:
    """A flat conjunction or disjunction, without its trivial parts."""
    parts: list[Term] = []
    for term in terms:
        if type(term) is not Op:
            parts.append(term)
        elif term.op == op:
            parts.extend(term.args)
        elif term.args:
            parts.append(term)
        else:
            return term
    return parts[0] if len(parts) == 1 else Op(op, tuple(parts))


def conjuncts(term: Term) -> tuple[Term, ...]:
    return term.args if isinstance(term, Op) and term.op == "&" else (term,)


def matrix(term: Term) -> Term:
    """The term without the binders in front of it."""
    return matrix(term.body) if isinstance(term, Bind) else term


def negate(term: Term) -> Term:
    if isinstance(term, Op) and term.op == "-":
        return term.args[0]
    return FALSE if term == TRUE else TRUE if term == FALSE else Op("-", (term,))


def parts(term: Term) -> tuple[Term, ...]:
    if type(term) is App:
        return (term.head, *term.args)
    return term.args if type(term) is Op else (term.body,) if type(term) is Bind else ()


def subterms(term: Term) -> Iterator[Term]:
    """The term and all inside it, from left to right."""
    stack = [term]
    while stack:
        term = stack.pop()
        yield term
        if type(term) is App:
            stack += term.args[::-1]
            stack.append(term.head)
        elif type(term) is Op:
            stack += term.args[::-1]
        elif type(term) is Bind:
            stack.append(term.body)


def rebuild(term: Term, change: Callable[[Term], Term]) -> Term:
    """The term with `change` applied to each of its immediate parts."""
    if isinstance(term, App):
        return App(change(term.head), tuple(map(change, term.args)))
    if isinstance(term, Op):
        return Op(term.op, tuple(map(change, term.args)))
    return Bind(term.binder, term.var, change(term.body)) if isinstance(term, Bind) else term


def replace_constants(term: Term, names: Mapping[str, str]) -> Term:
    if isinstance(term, Const):
        return Const(names.get(term.name, term.name))
    return rebuild(term, lambda part: replace_constants(part, names))


def free_variables(term: Term) -> list[str]:
    """In the order in which they first occur."""
    names: dict[str, None] = {}

    def visit(term: Term, bound: tuple[str, ...]) -> None:
        inner = (*bound, term.var) if type(term) is Bind else bound
        for part in parts(term):
            if type(part) is Var:
                if part.name not in inner:
                    names[part.name] = None
            elif type(part) is not Const:
                visit(part, inner)

    visit(Op("&", (term,)), ())
    return list(names)
