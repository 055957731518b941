"""Which predicates a formula affirms and denies, and what follows from that alone."""

from collections.abc import Iterator, Sequence

from denota.rte.semantics.terms import COMPARISONS, App, Bind, Const, Op, Term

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


def literals(term: Term) -> set[Literal]:
    return {(name_of(found), affirmed) for found, affirmed in signed_atoms(term)}


def residue(formulas: Sequence[Term]) -> list[int]:
    """The positions of the formulas that can take part in a contradiction.

    A predicate that is only ever affirmed may as well be true of everything, and one that is only
    denied, of nothing. That makes some formulas true, which may free more predicates.
    """
    remaining = dict(enumerate(formulas))
    signs = {position: literals(formula) for position, formula in remaining.items()}
    while True:
        present = set().union(*(signs[position] for position in remaining))
        fixed = {
            name: affirmed
            for name, affirmed in present
            if (name, not affirmed) not in present and name not in COMPARISONS
        }
        settled = [p for p, formula in remaining.items() if _value(formula, fixed) is True]
        if not settled:
            return list(remaining)
        for position in settled:
            del remaining[position]


def _value(term: Term, fixed: dict[str, bool]) -> bool | None:
    if type(term) is App:
        return fixed.get(name_of(term))
    if type(term) is Bind:
        return _value(term.body, fixed)
    assert type(term) is Op
    if term.op in COMPARISONS or term.op == "<->":
        return None
    values = [_value(part, fixed) for part in term.args]
    if term.op in ("-", "->") and values[0] is not None:
        values[0] = not values[0]
    deciding = term.op != "&"
    return deciding if deciding in values else None if None in values else not deciding
