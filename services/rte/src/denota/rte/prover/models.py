"""Looking for a world in which formulas are all true, by adding only what they call for.

Most problems have no proof, and z3 is slow to be sure of that. This search is quick, and is
incomplete: it never takes a fact back, so where it fails z3 has to decide.
"""

import operator
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from denota.rte.prover.first_order import is_number
from denota.rte.prover.polarity import name_of
from denota.rte.semantics.terms import App, Bind, Const, Op, Term, Var, free_variables, subterms

MAX_STEPS = 40_000
MAX_THINGS = 100

_COMPARE = {
    "=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip

_THINGS = ""
"""Stands among the predicates for the things that there are."""

_Row = tuple[str, ...]
_Scope = dict[str, str]
"""The thing that each variable stands for. A name stands for itself."""


class _TooLargeError(Exception):
    pass


class Search(NamedTuple):
    """`active` has the positions of the formulas that added to the world or were false in it."""

    found: bool
    active: list[int]


def finds_model(formulas: Sequence[Term]) -> bool:
    """If so, the formulas do not contradict each other."""
    return search(formulas).found


def search(formulas: Sequence[Term]) -> Search:
    """A formula is looked at again only when something that it asked about has changed."""
    world = _World()
    readers: dict[str, set[int]] = defaultdict(set)
    waiting = dict.fromkeys(range(len(formulas)))
    active: set[int] = set()
    false: set[int] = set()
    try:
        while waiting:
            position = next(iter(waiting))
            del waiting[position]
            world.begin()
            world.make_true(formulas[position], {})
            for name in world.read:
                readers[name].add(position)
            for name in sorted(world.changed):
                waiting |= dict.fromkeys(sorted(readers.pop(name, ())))
            if world.changed or world.failed:
                active.add(position)
            (false.add if world.failed else false.discard)(position)
            if world.refuted:
                break
    except _TooLargeError:
        return Search(False, list(range(len(formulas))))
    return Search(not false, sorted(active))


@lru_cache(maxsize=1000)
def _stays_true(term: Term) -> bool:
    """Whether it is made of atoms by "and", "or" and "exists", so that no new fact undoes it."""
    return all(
        type(one) in (App, Var, Const)
        or (type(one) is Op and one.op in ("&", "|"))
        or (type(one) is Bind and one.binder == "exists")
        for one in subterms(term)
    )


class _World:
    """`failed` says that a formula was false and could not be made true, and `refuted` that it
    never can be. `read` and `changed` name the predicates that it asked about and added to.
    """

    def __init__(self) -> None:
        self._things = {"0": None}
        self._facts: dict[str, dict[_Row, None]] = defaultdict(dict)
        self._starting: dict[tuple[str, str], list[_Row]] = defaultdict(list)
        self._numbers: dict[_Row, int] = {}
        self._steps = 0
        self.refuted = False
        self.begin()

    def begin(self) -> None:
        self.step()
        self.read: set[str] = set()
        self.changed: set[str] = set()
        self.failed = False

    def make_true(self, term: Term, scope: _Scope) -> None:
        match term:
            case App():
                name, row = name_of(term), self._row(term, scope)
                if row not in self._facts[name]:
                    self._facts[name][row] = None
                    self._starting[name, row[0] if row else ""].append(row)
                    self.changed.add(name)
            case Op("&", parts):
                for part in parts:
                    self.make_true(part, scope)
            case Bind("all"):
                for result, inner in list(self._cases(term, scope)):
                    self.make_true(result, inner)
            case _ if self._holds(term, scope):
                pass
            case Bind(_, var, body):
                self.make_true(body, scope | {var: self._thing(str(len(self._things)))})
            case Op("|", (first, *_)) | Op("->", (_, first)):
                self.make_true(first, scope)
            case Op("=" | ">=" | ">" as op, (App() as measure, least)) if is_number(least):
                self._raise(measure, self._number(least, scope) + (op == ">"), scope)
            case _:
                self.failed = True
                self.refuted |= type(term) is Op and term.op == "-" and _stays_true(term.args[0])

    def _raise(self, measure: App, least: int, scope: _Scope) -> None:
        if self._number(measure, scope) < least:
            self._numbers[name_of(measure), *self._row(measure, scope)] = least
            self.changed.add(name_of(measure))
        else:
            self.failed = True

    def _cases(self, term: Term, scope: _Scope) -> Iterator[tuple[Term, _Scope]]:
        """What a universal formula claims, for each choice of things that meets its condition."""
        names = []
        while type(term) is Bind and term.binder == "all":
            names.append(term.var)
            term = term.body
        scope = {name: thing for name, thing in scope.items() if name not in names}
        found: Iterator[_Scope] = iter([scope])
        if type(term) is Op and term.op == "->":
            found, term = self._matches(term.args[0], scope), term.args[1]
        return ((term, whole) for one in found for whole in self._completed(one, names))

    def _holds(self, term: Term, scope: _Scope) -> bool:
        match term:
            case Bind("all"):
                return all(self._holds(*case) for case in self._cases(term, scope))
            case Op("-", (part,)):
                return not self._holds(part, scope)
            case Op("->", (condition, result)):
                return not self._holds(condition, scope) or self._holds(result, scope)
            case Op("<->", (left, right)):
                return self._holds(left, scope) == self._holds(right, scope)
            case Op(op, (left, right)) if op in _COMPARE:
                value = self._number if is_number(left) else self._named
                return bool(_COMPARE[op](value(left, scope), value(right, scope)))
        return next(self._matches(term, scope), None) is not None

    def _matches(self, term: Term, scope: _Scope) -> Iterator[_Scope]:
        """The ways to choose things for its other variables so that it is true."""
        self.step()
        if type(term) is App:
            yield from self._unified(term, scope)
        elif type(term) is Op and term.op == "&":
            yield from self._together(term.args, scope)
        elif type(term) is Op and term.op == "|":
            yield from (one for part in term.args for one in self._matches(part, scope))
        elif type(term) is Bind and term.binder == "exists":
            outer = {term.var: scope[term.var]} if term.var in scope else {}
            inner = {name: thing for name, thing in scope.items() if name != term.var}
            yield from (one | outer for one in self._matches(term.body, inner))
        else:
            choices = self._completed(scope, free_variables(term))
            yield from (one for one in choices if self._holds(term, one))

    def _together(self, parts: Sequence[Term], scope: _Scope) -> Iterator[_Scope]:
        if not parts:
            yield scope
            return
        for one in self._matches(parts[0], scope):
            yield from self._together(parts[1:], one)

    def _unified(self, term: App, scope: _Scope) -> Iterator[_Scope]:
        name, first = name_of(term), next(iter(term.args), None)
        self.read.add(name)
        rows: Collection[_Row] = self._facts[name]
        if rows and first and (type(first) is not Var or first.name in scope):
            rows = self._starting[name, self._named(first, scope)]
        for row in rows:
            found = scope
            for arg, thing in zip(term.args, row, strict=False):
                if type(arg) is Var and arg.name not in found:
                    found = found | {arg.name: thing}
                elif self._named(arg, found) != thing:
                    break
            else:
                if len(row) == len(term.args):
                    yield found

    def _completed(self, scope: _Scope, names: Sequence[str]) -> Iterator[_Scope]:
        missing = [name for name in names if name not in scope]
        if missing:
            self.read.add(_THINGS)
        for things in product(self._things, repeat=len(missing)) if missing else [()]:
            self.step()
            yield scope | dict(zip(missing, things, strict=True))

    def _row(self, term: App, scope: _Scope) -> _Row:
        return tuple(self._named(arg, scope) for arg in term.args)

    def _named(self, term: Term, scope: _Scope) -> str:
        if type(term) is Var:
            return scope[term.name]
        assert type(term) is Const
        return self._thing(f"'{term.name}")

    def _number(self, term: Term, scope: _Scope) -> int:
        if type(term) is App:
            self.read.add(name_of(term))
            return self._numbers.get((name_of(term), *self._row(term, scope)), 1)
        assert type(term) is Const
        return int(term.name)

    def _thing(self, name: str) -> str:
        if name not in self._things:
            if len(self._things) == MAX_THINGS:
                raise _TooLargeError
            self._things[name] = None
            self.changed.add(_THINGS)
        return name

    def step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise _TooLargeError
