"""The things that a first-order formula says there are, and which of them are distinct."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from denota.rte.prover.polarity import literals
from denota.rte.semantics.notation import show
from denota.rte.semantics.terms import App, Bind, Const, Term, atom, conjuncts, connect, symbol_word

# With these, the first thing may be the second or a part of it: "a man in a group of men".
_INCLUSIVE = (
    "with_p",
    "in_p",
    "of_p",
    "among_p",
    "amid_p",
    "from_p",
    "as_p",
    "inside_p",
    "Poss",
    "Among",
)


def opened(formula: Term) -> tuple[list[str], list[Term]]:
    """What it says that there is, and what it says of them. No two variables share a name."""
    names, facts = [], []
    for part in conjuncts(formula):
        if type(part) is Bind and part.binder == "exists":
            inner, more = opened(part.body)
            names += [part.var, *inner]
            facts += more
        else:
            facts.append(part)
    return names, facts


def bound(binder: Literal["exists", "all"], names: Sequence[str], body: Term) -> Term:
    for name in reversed(names):
        body = Bind(binder, name, body)
    return body


def traits_of(facts: Sequence[Term], thing: Term) -> frozenset[str]:
    """The predicates that are said of it alone."""
    return frozenset(
        fact.head.name
        for fact in facts
        if type(fact) is App and type(fact.head) is Const and fact.args == (thing,)
    )


def nouns_in(traits: frozenset[str]) -> frozenset[str]:
    words = (symbol_word(name) for name in traits)
    return frozenset(word[0] for word in words if word and word[1] == "n")


def related(facts: Sequence[Term]) -> list[set[Term]]:
    """The pairs of which one acts on the other, or is beside it."""
    pairs: list[set[Term]] = []
    subjects, others = defaultdict(list), defaultdict(list)
    for fact in facts:
        match fact:
            case App(Const("Subj"), (event, thing)):
                subjects[event].append(thing)
            case App(Const(role), (first, thing)) if role not in _INCLUSIVE:
                others[first].append(thing)
                pairs.append({first, thing})
    return pairs + [{a, b} for event in subjects for a in subjects[event] for b in others[event]]


def _has_another(goal: Term) -> bool:
    """Whether it sets one thing against another, as "one dog chases another" does."""
    if ("Other", True) not in literals(goal):
        return False
    facts = opened(goal)[1]
    return any(atom("Other", one) in facts for pair in related(facts) for one in pair)


def _with_others(premise: Term) -> Term:
    """Of two things of one name, of which one acts on the other, each is the other one."""
    names, facts = opened(premise)
    others = []
    for pair in related(facts):
        if len(pair) == 2 and frozenset.intersection(
            *(nouns_in(traits_of(facts, x)) for x in pair)
        ):
            others += sorted((atom("Other", one) for one in pair), key=show)
    return bound("exists", names, connect("&", [*facts, *others]))


def with_others(premises: Sequence[Term], goal: Term) -> list[Term]:
    """The premises, saying which things are `Other` where the goal asks for that."""
    return [_with_others(one) for one in premises] if _has_another(goal) else list(premises)
