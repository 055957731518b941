"""Why a proof failed: the parts of the hypothesis that have no counterpart in the premises."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Literal

from denota.rte.answer import Unmatched
from denota.rte.axioms.knowledge import Fact
from denota.rte.prover.first_order import base_and_variant
from denota.rte.prover.polarity import name_of, signed_atoms
from denota.rte.semantics.notation import show
from denota.rte.semantics.terms import App, Const, Op, Term, Var, matrix, symbol_word

MAX_STEPS = 400

_Row = tuple[tuple[int, Term], ...]
"""An atom's arguments, each with the number of the premise that it is from."""


def unmatched(
    premises: Sequence[Term], hypothesis: Term, axioms: Sequence[Fact]
) -> list[Unmatched]:
    """What the best mapping of the hypothesis's variables onto the premises' leaves over."""
    rows: dict[tuple[str, bool], list[_Row]] = defaultdict(list)
    presupposed = [axiom.formula for axiom in axioms if axiom.relation == "presupposition"]
    for number, premise in enumerate([*premises, *presupposed]):
        for found, affirmed in signed_atoms(premise):
            name, args = _parts(found)
            rows[name, affirmed].append(tuple((number if type(a) is Var else 0, a) for a in args))
    for lower, upper in filter(None, (_implication(axiom.formula) for axiom in axioms)):
        rows[upper, True] += rows[lower, True]
        rows[lower, False] += rows[upper, False]

    goals = [(found, sign, *_parts(found)) for found, sign in signed_atoms(hypothesis)]
    # Words go first, so that where a word or a role has to fail, it is the role.
    order = sorted(range(len(goals)), key=lambda n: len(goals[n][3]))
    missed = _best_mapping([(n, goals[n][3], rows[goals[n][2], goals[n][1]]) for n in order])
    parts = []
    for found, affirmed, name, args in (goals[n] for n in sorted(missed)):
        base = base_and_variant(name)[0]
        word = symbol_word(base)
        content = word[1] in "nvar" and (word[1] or len(args) == 1) if word else len(args) == 1
        absent: Literal["polarity", "absent"] = "polarity" if rows[name, not affirmed] else "absent"
        parts.append(
            Unmatched(
                formula=("" if affirmed else "-") + show(found),
                predicate=word[0].replace("_", " ") if word else base,
                kind="content" if content else "role",
                reason="arguments" if rows[name, affirmed] else absent,
            )
        )
    return parts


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
