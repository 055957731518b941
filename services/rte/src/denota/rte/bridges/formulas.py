"""A step between two phrases as an axiom."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Literal

from denota.rte.bridges.graph import Atom, Graph, Node, nodes_of, substituted
from denota.rte.bridges.matching import Match
from denota.rte.bridges.wording import Phrase
from denota.rte.prover.marks import MARKS, PAST
from denota.rte.semantics.notation import parse, show
from denota.rte.semantics.terms import (
    Bind,
    Const,
    Op,
    Term,
    Var,
    atom,
    connect,
    free_variables,
    negate,
)


def implication(match: Match, given: Phrase, wanted: Phrase) -> str:
    """Whatever the given phrase is true of, the wanted one is too."""
    new = [one for one in wanted.atoms if one not in match.supports]
    new += _marks(match, new)
    known = _joined(match, [*given.atoms, *_objects(given)], nodes_of(new))
    worlds = {one.world for one in known}
    if len(worlds | {one.world and match.images.get(one.world, "") for one in new}) == 1:
        # The prover lets any axiom hold within a hope or a picture.
        known, new = ([replace(one, world=None) for one in side] for side in (known, new))
    known = _joined(match, known, _mentioned(new))
    ours = _variables(known, match.source)
    theirs = _variables(new, match.goal, len(ours) + 1)
    for node in theirs.keys() & match.images.keys():
        theirs[node] = ours.get(match.images[node], Const(match.images[node]))
    condition, result = _conjunction(known, ours), _conjunction(new, theirs)
    shared = _in_order(condition)
    # The prover gives an event its tense where it is bound, and its world must be known there.
    outer = [theirs[one.world] for one in new if one.world]
    names = sorted(_in_order(result), key=lambda name: Var(name) not in outer)
    result = _bound("exists", [name for name in names if name not in shared], result)
    return show(_bound("all", shared, Op("->", (condition, result))))


def exclusion(match: Match, given: Phrase, wanted: Phrase) -> str:
    """What the one phrase describes is not in one scene with what the other does.

    Each comes with all that the two sentences share, since only that makes them speak of one
    thing. A saved axiom then holds only in such a place.
    """
    known = _joined(match, [*given.atoms, *match.supports.values()], nodes_of(wanted.atoms))
    denied = _tied(match.goal, [*wanted.atoms, *match.supports])
    known, denied = _described(match.source, known), _described(match.goal, denied)
    ours = _variables(known, match.source)
    theirs = _variables(denied, match.goal, len(ours) + 1)
    both = connect("&", [_conjunction(known, ours), _conjunction(denied, theirs)])
    axiom = Op("->", (both, negate(Const("SameScene"))))
    return show(_bound("all", _in_order(axiom), axiom))


def conjoined(formulas: Iterable[str]) -> str:
    return show(connect("&", list(map(parse, formulas))))


def _marks(match: Match, new: Sequence[Atom]) -> Iterator[Atom]:
    """What the goal's determiners and endings add to the new words, as "many" and a plural do."""
    described = {one.nodes[0]: one for one in new if len(one.nodes) == 1 and not one.is_name}
    names = {one.name for one in match.goal.atoms if one.is_name}
    for node, word in described.items():
        own = match.goal.marks(node) - match.source.marks(match.images.get(node, ""))
        for name in sorted((own - MARKS) | (own & {"Plural", *PAST}) | match.lacking(node)):
            yield replace(word, term=atom(name, Const(node) if node in names else Var(node)))


def _objects(phrase: Phrase) -> Iterator[Atom]:
    """Those of its verbs, which settle their sense: to run a firm is not to run."""
    graph = phrase.graph
    for verb in (one.nodes[0] for one in phrase.atoms if one.is_head):
        for link in graph.objects(verb):
            yield from (link, *graph.heads(link.nodes[-1]))


def _described(graph: Graph, atoms: Sequence[Atom]) -> list[Atom]:
    """With each verb's subject and objects, and the noun or name of all that they mention."""
    verbs = set(filter(graph.is_event, nodes_of(atoms)))
    roles = (
        one
        for one in graph.atoms
        if one.name.startswith(("Subj(", "Obj(", "Content(")) and one.nodes[0] in verbs
    )
    linked = [*atoms, *roles]
    heads = (head for node in nodes_of(linked) for head in graph.heads(node))
    return list(dict.fromkeys([*linked, *heads]))


def _joined(match: Match, given: Sequence[Atom], wanted: Iterable[Node]) -> list[Atom]:
    """The given atoms, and what ties them to the source's counterparts of the wanted nodes."""
    return _tied(match.source, given, [match.images[one] for one in wanted if one in match.images])


def _tied(graph: Graph, given: Sequence[Atom], others: Sequence[Node] = ()) -> list[Atom]:
    """With the links that join their nodes, and the other nodes, to the first."""
    atoms, first = list(given), nodes_of(given)[0]
    reach = graph.paths(first)
    for node in (*nodes_of(given), *others):
        if node not in Graph(graph.words, atoms).paths(first):
            atoms += reach.get(node) or graph.heads(node)
    return list(dict.fromkeys(atoms))


def _mentioned(atoms: Sequence[Atom]) -> list[Node]:
    return list(dict.fromkeys([*nodes_of(atoms), *(one.world for one in atoms if one.world)]))


def _conjunction(atoms: Iterable[Atom], nodes: dict[Node, Term]) -> Term:
    """In the order of the words. A name stands in the other atoms, and has none of its own."""
    ordered = sorted(
        (one for one in atoms if not one.is_name),
        key=lambda one: (one.world or "", len(one.nodes), min(one.words, default=0)),
    )
    parts = []
    for world, some in groupby(ordered, lambda one: one.world):
        part = connect("&", list(dict.fromkeys(substituted(one.term, nodes) for one in some)))
        parts.append(atom("Within", nodes[world], part) if world else part)
    return connect("&", parts)


def _variables(atoms: Sequence[Atom], graph: Graph, first: int = 1) -> dict[Node, Term]:
    """A new variable for each node, but for the names that the atoms spell out."""
    names = {one.name for one in atoms if one.is_name}
    nodes = sorted((node for node in _mentioned(atoms) if node not in names), key=graph.place)
    # No sentence's formula has these letters, so no variable inside an atom is captured.
    return {n: Var(f"{'v' if graph.is_event(n) else 'u'}{at}") for at, n in enumerate(nodes, first)}


def _in_order(term: Term) -> list[str]:
    return sorted(free_variables(term), key=lambda name: int(name[1:]))


def _bound(binder: Literal["all", "exists"], names: Sequence[str], body: Term) -> Term:
    for name in reversed(names):
        body = Bind(binder, name, body)
    return body
