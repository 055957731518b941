"""Counting together what a sentence mentions apart: "a dog chases another dog" has two dogs."""

import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from denota.rte.lexicon import kinds, senses
from denota.rte.lexicon.classes import classes_of
from denota.rte.logic.mentions import bound, nouns_in, opened, related, traits_of
from denota.rte.prover.first_order import is_number
from denota.rte.prover.marks import MARKS
from denota.rte.semantics.reduction import substitute
from denota.rte.semantics.terms import (
    App,
    Bind,
    Const,
    Op,
    Term,
    Var,
    atom,
    conjuncts,
    connect,
    free_variables,
)

MAX_PARTS = 4
MAX_MENTIONS = 8
MAX_SUMS = 10

_TESTS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
# What holds of a plurality and of none of its parts.
_OF_THE_WHOLE = ("Plural", "Several", "group_n", "bunch_n")


class _Mention(NamedTuple):
    """`least` is how many it is at least, and `exact` that it is no more."""

    thing: Term
    nouns: frozenset[str]
    traits: frozenset[str]
    least: int
    exact: bool


class _Wanted(NamedTuple):
    """A plurality that the goal asks for. `each` is what its parts must be."""

    var: str
    nouns: frozenset[str]
    op: str
    number: int
    each: Term


def with_sums(premises: Sequence[Term], goal: Term) -> tuple[list[Term], list[Term]]:
    """The lowered premises with the sums that the goal may need, and the axioms for those.

    `Sum2(z, a, b)` says that a and b have nobody in common, and that z is the two together.
    """
    wanted = list(_wanted(goal))
    if not wanted:
        return list(premises), []
    extended = []
    axioms: dict[Term, None] = {}
    for premise in premises:
        names, facts = opened(premise)
        sums = [(one, parts) for one in wanted for parts in islice(_sums(facts, one), MAX_SUMS)]
        axioms |= {_cumulation(one, len(parts)): None for one, parts in sums}
        stated = dict.fromkeys(_sum(parts) for _, parts in sums)
        extended.append(
            bound("exists", names, connect("&", [*facts, *stated])) if sums else premise
        )
    return extended, list(axioms)


def _count(fact: Term, thing: Term) -> tuple[str, int] | None:
    match fact:
        case Op(op, (App(Const("Count"), (counted,)), Const(number) as value)):
            if counted == thing and op in _TESTS and is_number(value):
                return op, int(number)
    return None


def _wanted(goal: Term) -> Iterator[_Wanted]:
    for part in conjuncts(goal):
        if type(part) is not Bind or part.binder != "exists":
            continue
        yield from _wanted(part.body)
        thing, facts = Var(part.var), conjuncts(part.body)
        counts = [found for fact in facts if (found := _count(fact, thing))]
        traits = traits_of(facts, thing)
        if (
            (counts or "Plural" in traits)
            and len(counts) < 2
            and (nouns := nouns_in(traits - {*_OF_THE_WHOLE}))
        ):
            whole = [atom(name, thing) for name in _OF_THE_WHOLE]
            each = [fact for fact in facts if fact not in whole and not _count(fact, thing)]
            yield _Wanted(part.var, nouns, *(counts or [(">", 1)])[0], connect("&", each))


def _mentions(facts: Sequence[Term], wanted: _Wanted) -> Iterator[_Mention]:
    things = dict.fromkeys(one.args[0] for one in facts if type(one) is App and len(one.args) == 1)
    # The dog of a dog leash is not there, and a thing with two descriptions is one thing.
    equated = {side for one in facts if type(one) is Op and one.op == "=" for side in one.args}
    compounds = {one.args[1] for one in facts if type(one) is App and one.head == Const("Compound")}
    for thing in things:
        traits = traits_of(facts, thing)
        nouns = nouns_in(traits - {*_OF_THE_WHOLE})
        if thing in equated or thing in compounds or not _may_be(nouns, wanted.nouns):
            continue
        op, number = next(filter(None, (_count(one, thing) for one in facts)), ("", 0))
        several = "Plural" in traits or bool(op)
        least = number + (op == ">") if op else 1 + several
        yield _Mention(thing, nouns, traits - MARKS, least, op == "=" or not several)


def _may_be(nouns: frozenset[str], wanted: frozenset[str]) -> bool:
    """Only creatures are counted under another noun: sand and water are not two things."""
    return not nouns.isdisjoint(wanted) or any(
        kinds.is_animate(noun) and senses.possible_link(noun, "n", kind, "n")
        for noun in nouns
        for kind in wanted
    )


def _sums(facts: Sequence[Term], wanted: _Wanted) -> Iterator[tuple[_Mention, ...]]:
    """The choices of distinct mentions that make the right number."""
    mentions = list(islice(_mentions(facts, wanted), MAX_MENTIONS))
    if len(mentions) < 2:
        return
    pairs = related(facts)
    # In "three men, one sitting and another standing", the other is one of the three.
    divided = sum(one.least == 1 for one in mentions) > 1 or any(
        type(one) is App and one.head == Const("Mentioned") for one in facts
    )
    apart = {
        pair
        for pair in combinations(mentions, 2)
        if {pair[0].thing, pair[1].thing} in pairs or _differ(*pair, divided)
    }
    for size in range(2, MAX_PARTS + 1):
        for parts in combinations(mentions, size):
            total = sum(one.least for one in parts)
            known = wanted.op != "=" or all(one.exact for one in parts)
            fits = known and _TESTS[wanted.op](total, wanted.number)
            if fits and apart.issuperset(combinations(parts, 2)):
                yield parts


def _differ(first: _Mention, second: _Mention, divided: bool) -> bool:
    """A sentence does not bring one thing in twice. "And" may copy a mention, word for word."""
    if first.traits == second.traits:
        return False
    single = first.least == second.least == 1
    if "Other" in first.traits ^ second.traits:
        return single or not divided
    if any(kinds.are_contrary(a, b) for a in first.nouns for b in second.nouns):
        return True
    new = not any(type(one.thing) is Const and "#" in one.thing.name for one in (first, second))
    plain = all("plain" in classes_of(noun) for noun in first.nouns | second.nouns)
    return single and new and (plain or first.nouns == second.nouns)


def _sum(parts: Sequence[_Mention]) -> Term:
    whole, total = Var("sum"), Const(str(sum(one.least for one in parts)))
    op = "=" if all(one.exact for one in parts) else ">="
    facts: list[Term] = [atom(f"Sum{len(parts)}", whole, *(one.thing for one in parts))]
    facts += (Op(op, (atom("Count", whole), total)), *(atom(n, whole) for n in _OF_THE_WHOLE))
    return Bind("exists", whole.name, connect("&", facts))


def _cumulation(wanted: _Wanted, size: int) -> Term:
    """What is true of each part is true of the whole."""
    parts = [Var(f"part{number}") for number in range(1, size + 1)]
    each = [substitute(wanted.each, wanted.var, part) for part in parts]
    condition = connect("&", [atom(f"Sum{size}", Var(wanted.var), *parts), *each])
    rule = Op("->", (condition, wanted.each))
    return bound("all", free_variables(rule), rule)
