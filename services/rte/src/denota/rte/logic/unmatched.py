"""Why a proof failed: the parts of the hypothesis that have no counterpart in the premises."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Literal, NamedTuple

from denota.rte.answer import Unmatched
from denota.rte.axioms.fact import Fact
from denota.rte.prover.first_order import base_and_variant
from denota.rte.prover.marks import MARKS
from denota.rte.prover.polarity import name_of, signed_atoms
from denota.rte.semantics.notation import show
from denota.rte.semantics.terms import App, Bind, Const, Op, Term, Var, matrix, symbol_word

MAX_STEPS = 400

_Row = tuple[tuple[int, Term], ...]
"""An atom's arguments, each with the number of the premise that it is from."""
_Rows = dict[tuple[str, bool], list[_Row]]
_Reason = Literal["absent", "arguments", "polarity", "scope"]


class _Goal(NamedTuple):
    """`restricts` is the variable of the "all" whose condition it is in, if there is one."""

    atom: App | Op
    affirmed: bool
    restricts: str | None
    name: str
    args: tuple[Term, ...]


def unmatched(
    premises: Sequence[Term], hypothesis: Term, axioms: Sequence[Fact]
) -> list[Unmatched]:
    """What the best mapping of the hypothesis's variables onto the premises' leaves over.

    There is always something: if every part has its counterpart, the fault is in their scope.
    """
    presupposed = [axiom.formula for axiom in axioms if axiom.relation == "presupposition"]
    sources = [*premises, *presupposed]
    # "A whale" may be a whale or the kind. The noun says all that there is to report.
    goals = [goal for goal in _goals(hypothesis) if base_and_variant(goal.name)[0] != "Kind"]
    rows = _rows([list(signed_atoms(one)) for one in sources], axioms)
    if missed := _missed(goals, rows):
        return [_part(goal, _reason(goal, rows)) for goal in missed]
    stated = _rows([list(_stated(one)) for one in sources], axioms)
    if missed := _missed(goals, stated):
        return [_part(goal, "scope") for goal in missed]
    words = [goal for goal in goals if symbol_word(base_and_variant(goal.name)[0])] or goals
    whole = {"formula": show(hypothesis)}
    return [_part(goal, "scope").model_copy(update=whole) for goal in words[-1:]]


def _goals(term: Term, affirmed: bool = True) -> Iterator[_Goal]:
    match term:
        case Bind("all", var, Op("->", (condition, result))) if affirmed:
            for found, sign in signed_atoms(condition, False):
                yield _Goal(found, sign, None if sign else var, *_parts(found))
            yield from _goals(result)
        case Bind(_, _, body):
            yield from _goals(body, affirmed)
        case Op("|", (sought, found)) if _bases(sought) == _bases(found):
            yield from _goals(sought, affirmed)
        case Op("&", parts):
            yield from (goal for part in parts for goal in _goals(part, affirmed))
        case _:
            for found, sign in signed_atoms(term, affirmed):
                yield _Goal(found, sign, None, *_parts(found))


def _bases(term: Term) -> list[str]:
    """The same for a formula within what is sought and for that formula in fact."""
    names = (name_of(found).rstrip("'") for found, _ in signed_atoms(term))
    return [name for name in names if name != "Past"]


def _stated(term: Term) -> Iterator[tuple[App | Op, bool]]:
    """The atoms that are no mere alternative, and hang on no condition of their own."""
    if type(term) is Bind:
        yield from signed_atoms(term) if term.binder == "all" else _stated(term.body)
    elif type(term) is Op and term.op == "&":
        yield from (found for part in term.args for found in _stated(part))
    elif not (type(term) is Op and term.op in ("|", "->")):
        yield from signed_atoms(term)


def _rows(premises: Sequence[Sequence[tuple[App | Op, bool]]], axioms: Sequence[Fact]) -> _Rows:
    rows: _Rows = defaultdict(list)
    for number, atoms in enumerate(premises):
        for found, affirmed in atoms:
            name, args = _parts(found)
            rows[name, affirmed].append(tuple((number if type(a) is Var else 0, a) for a in args))
    for lower, upper in filter(None, (_implication(axiom.formula) for axiom in axioms)):
        rows[upper, True] += rows[lower, True]
        rows[lower, False] += rows[upper, False]
    return rows


def _missed(goals: Sequence[_Goal], rows: _Rows) -> list[_Goal]:
    # Words go first, so that where a word or a role has to fail, it is the role.
    order = sorted(enumerate(goals), key=lambda one: (one[1].name in MARKS, len(one[1].args)))
    missed = _best_mapping([(n, goal.args, rows[goal.name, goal.affirmed]) for n, goal in order])
    found = [goals[n] for n in sorted(missed)]
    # The tense of a missing verb is no further fault.
    words = {goal.args for goal in found if goal.name.rstrip("'") not in MARKS}
    return [goal for goal in found if goal.name.rstrip("'") not in MARKS or goal.args not in words]


def _reason(goal: _Goal, rows: _Rows) -> _Reason:
    if rows[goal.name, goal.affirmed]:
        return "arguments"
    if not rows[goal.name, not goal.affirmed]:
        return "absent"
    return "scope" if goal.restricts else "polarity"


def _part(goal: _Goal, reason: _Reason) -> Unmatched:
    base = base_and_variant(goal.name)[0]
    word, single = symbol_word(base), len(goal.args) == 1 and base not in MARKS
    content = word[1] in "nvar" and (word[1] or single) if word else single
    prefix = f"all {goal.restricts}." if goal.restricts else "" if goal.affirmed else "-"
    return Unmatched(
        formula=prefix + show(goal.atom),
        predicate=word[0].replace("_", " ") if word else base,
        kind="content" if content else "role",
        reason=reason,
    )


def _parts(found: App | Op) -> tuple[str, tuple[Term, ...]]:
    """A comparison of numbers counts as a predicate of the things that it measures."""
    measures = [side for side in found.args if type(side) is App]
    if type(found) is App or not measures:
        return name_of(found), found.args
    sides = [name_of(side) if type(side) is App else show(side) for side in found.args]
    return f"{sides[0]}#{name_of(found)}{sides[1]}", tuple(a for m in measures for a in m.args)


def _implication(axiom: Term) -> tuple[str, str] | None:
    """The two predicates of `all x.(A(x) -> B(x))`."""
    match matrix(axiom):
        case Op("->" | "<->", (App(Const(lower), these), App(Const(upper), those))) if (
            these == those
        ):
            return lower, upper
    return None


def _best_mapping(goals: list[tuple[int, tuple[Term, ...], list[_Row]]]) -> list[int]:
    """Branch and bound, for a bounded number of steps once a first mapping is found."""
    open_goals = [goal for goal in goals if goal[2]]
    best, steps = [number for number, _, _ in open_goals], count(-len(goals))
    stack: list[tuple[int, dict[Term, tuple[int, Term]], list[int]]] = [(0, {}, [])]
    while stack and next(steps) < MAX_STEPS:
        at, bound, missed = stack.pop()
        if len(missed) >= len(best):
            continue
        if at == len(open_goals):
            best = missed
            continue
        number, args, rows = open_goals[at]
        stack.append((at + 1, bound, [*missed, number]))
        for row in reversed(rows):
            pairs = list(zip(args, row, strict=False))
            if all(bound.get(arg, value) == value for arg, value in pairs) and all(
                type(arg) is Var or "#" in show(arg) or arg == value[1] for arg, value in pairs
            ):
                stack.append((at + 1, bound | dict(pairs), missed))
    return best + [number for number, _, rows in goals if not rows]
