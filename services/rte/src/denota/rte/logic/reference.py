"""What the pronouns and demonstratives of a problem refer to, across its sentences."""

from collections.abc import Collection, Iterator, Sequence

from denota.rte.semantics.terms import (
    TRUE,
    App,
    Bind,
    Const,
    Op,
    Term,
    Var,
    atom,
    conjuncts,
    connect,
    rebuild,
    subterms,
)

PRONOUNS = {"he": "male_n", "she": "female_n", "they": "Plural"}
"""What is asked of someone whom the hypothesis may mean by each."""
_BINDABLE = frozenset({*PRONOUNS, "it"})
_DEMONSTRATIVES = ("this_p", "that_p", "these_p", "those_p")


def without_shared_referents(premises: Sequence[Term]) -> list[Term]:
    """A "he" is the man of its own sentence, unless another premise has a "he" as well."""
    if len(premises) < 2:
        return list(premises)
    names = [name for premise in premises for name in _names(premise)]
    shared = {name for name in _BINDABLE if names.count(name) > 1}
    return [without_referents(premise, shared) if shared else premise for premise in premises]


def without_referents(term: Term, pronouns: Collection[str] = _BINDABLE) -> Term:
    match term:
        case App(Const("Implied"), (Op("=", (_, Const(name))),)) if name in pronouns:
            return TRUE
    return rebuild(term, lambda part: without_referents(part, pronouns))


def as_goal(hypothesis: Term, premises: Sequence[Term]) -> Term:
    """A "she" or a "this woman" that no premise has may mean any woman that they speak of."""
    own = _names(hypothesis)
    if not own.isdisjoint(_DEMONSTRATIVES):
        pointed = {noun for premise in premises for noun in _pointed_at(premise)}
        hypothesis = _without_demonstratives(hypothesis, pointed)
    wanted = own & _BINDABLE
    bound = _bound_pronouns(hypothesis) if wanted else {}
    for name in sorted(wanted.difference(*map(_names, premises)) if wanted else ()):
        if name in bound:
            hypothesis = _replaced(hypothesis, name, bound[name])
        elif name in PRONOUNS:
            body = [atom(PRONOUNS[name], Var(name)), _unnamed(hypothesis, name, Var(name))]
            hypothesis = Bind("exists", name, connect("&", body))
    return hypothesis


def _names(formula: Term) -> set[str]:
    return {term.name for term in subterms(formula) if type(term) is Const}


def _bound_pronouns(formula: Term) -> dict[str, Var]:
    """Those whose every use is in the scope of the one variable that they stand for."""
    found: dict[str, list[Var]] = {}
    for term in subterms(formula):
        match term:
            case App(Const("Implied"), (Op("=", (Var() as thing, Const(name))),)):
                found.setdefault(name, []).append(thing)
    return {
        name: things[0]
        for name, things in found.items()
        if len(things) == 1 and name not in _names(_replaced(formula, name, things[0]))
    }


def _replaced(term: Term, name: str, thing: Var) -> Term:
    if type(term) is Bind and term.var == thing.name:
        return _unnamed(term, name, thing)
    return rebuild(term, lambda part: _replaced(part, name, thing))


def _unnamed(term: Term, name: str, thing: Var) -> Term:
    return thing if term == Const(name) else rebuild(term, lambda one: _unnamed(one, name, thing))


def _predicates(term: Term, thing: str) -> Iterator[str]:
    for part in conjuncts(term):
        if type(part) is App and type(part.head) is Const and part.args == (Var(thing),):
            yield part.head.name


def _pointed_at(formula: Term) -> Iterator[str]:
    """The nouns that follow a demonstrative."""
    for term in subterms(formula):
        said = list(_predicates(term.body, term.var)) if type(term) is Bind else []
        if any(name in _DEMONSTRATIVES for name in said):
            yield from (name for name in said if name.endswith("_n"))


def _without_demonstratives(term: Term, pointed: set[str]) -> Term:
    term = rebuild(term, lambda part: _without_demonstratives(part, pointed))
    if type(term) is not Bind or not pointed.isdisjoint(_predicates(term.body, term.var)):
        return term
    idle = [atom(name, Var(term.var)) for name in _DEMONSTRATIVES]
    kept = [part for part in conjuncts(term.body) if part not in idle]
    return Bind(term.binder, term.var, connect("&", kept))
