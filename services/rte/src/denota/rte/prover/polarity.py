"""Which predicates a formula affirms and denies, and what follows from that alone."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from denota.rte.semantics.terms import COMPARISONS, App, Bind, Const, Op, Term, Var, subterms

Literal = tuple[str, bool]
"""A predicate or comparison, and whether it is affirmed."""


def signed_atoms(term: Term, affirmed: bool = True) -> Iterator[tuple[App | Op, bool]]:
    if type(term) is Bind:
        yield from signed_atoms(term.body, affirmed)
    elif type(term) is App or (type(term) is Op and term.op in COMPARISONS):
        yield term, affirmed
    elif type(term) is Op:
        for position, part in enumerate(term.args):
            flips = term.op == "-" or (term.op == "->" and position == 0)
            yield from signed_atoms(part, affirmed != flips)
            if term.op == "<->":
                yield from signed_atoms(part, not affirmed)


def name_of(term: App | Op) -> str:
    if type(term) is Op:
        return term.op
    assert type(term) is App and type(term.head) is Const
    return term.head.name


@lru_cache(maxsize=2000)
def literals(term: Term) -> frozenset[Literal]:
    return frozenset((name_of(found), affirmed) for found, affirmed in signed_atoms(term))


@lru_cache(maxsize=2000)
def denies_nothing(formula: Term) -> bool:
    """Whether it is true where every predicate holds of everything. No such formulas conflict."""
    return _value(formula, {name: True for name, _ in literals(formula)}) is True


def residue(formulas: Sequence[Term]) -> list[int]:
    """The positions of the formulas that can take part in a contradiction. Mostly there are none.

    A predicate that nothing forces to hold may as well be false of everything, and one that
    nothing forces to fail, true of everything. That settles most formulas without a solver.
    """
    signs = [literals(formula) for formula in formulas]
    names = [{name for name, _ in own} for own in signs]
    fixed: dict[str, bool] = {}
    left = list(range(len(formulas)))
    for value in (False, True, False, True):
        free = {name for position in left for name in names[position]}
        free -= {*fixed, *COMPARISONS}
        fixed |= dict.fromkeys(free, value)
        settled, touched, left = {*left}, left, []
        while touched:
            unsettled = [p for p in touched if _value(formulas[p], fixed) is not True]
            settled, left = settled.difference(unsettled), left + unsettled
            forced = free & {name for p in unsettled for name, sign in signs[p] if sign != value}
            free -= forced
            for name in forced:
                del fixed[name]
            touched = [p for p in settled if not forced.isdisjoint(names[p])]
    harmless = all(_value(formulas[p], fixed, _easy_comparisons(formulas[p])) for p in left)
    return [] if harmless else sorted(left)


def _easy_comparisons(formula: Term) -> bool:
    """Whether it only gives new things a count of two or more, once each, or says all have one."""
    universal = any(type(term) is Bind and term.binder == "all" for term in subterms(formula))
    counted = []
    for found, affirmed in signed_atoms(formula):
        match found:
            case Op(op, (App(Const("Count"), (Var() as thing,)), Const(number))) if affirmed:
                if (op != ">" or int(number) > 1) if universal else ("<" in op or int(number) < 2):
                    return False
                counted.append(thing)
            case Op():
                return False
    return len(set(counted)) == len(counted)


def _value(term: Term, fixed: dict[str, bool], comparisons: bool = False) -> bool | None:
    """The formula's truth value, if the fixed predicates settle it."""
    if type(term) is App:
        return fixed.get(name_of(term))
    if type(term) is Bind:
        return _value(term.body, fixed, comparisons)
    assert type(term) is Op
    if term.op in COMPARISONS:
        return comparisons or None
    if term.op == "<->":
        first, second = (_value(part, fixed) for part in term.args)
        return None if None in (first, second) else first == second
    deciding, flips = term.op != "&", term.op in ("-", "->")
    outcome: bool | None = not deciding
    for part in term.args:
        if type(part) is App and type(part.head) is Const:
            value = fixed.get(part.head.name)
        else:
            value = _value(part, fixed, comparisons)
        if value is None:
            outcome = None
        elif (value != flips) == deciding:
            return deciding
        flips = False
    return outcome
