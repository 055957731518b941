"""A step between two phrases as an axiom."""

from collections.abc import Iterable, Sequence
from typing import Literal

from denota.rte.bridges.graph import Atom, Graph, Node, nodes_of, substituted
from denota.rte.bridges.matching import Match
from denota.rte.bridges.wording import Phrase
from denota.rte.semantics.notation import show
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


def _conjunction(atoms: Iterable[Atom], nodes: dict[Node, Term]) -> Term:
    """In the order of the words. A name stands in the other atoms, and has none of its own."""
    ordered = sorted(
        dict.fromkeys(atoms), key=lambda one: (len(one.nodes), min(one.words, default=0))
    )
    return connect("&", [substituted(one.term, nodes) for one in ordered if not one.is_name])


def _variables(atoms: Sequence[Atom], graph: Graph, first: int = 1) -> dict[Node, Term]:
    """A new variable for each node, but for the names that the atoms spell out."""
    names = {one.name for one in atoms if one.is_name}
    nodes = sorted((node for node in nodes_of(atoms) if node not in names), key=graph.place)
    # No sentence's formula has these letters, so no variable inside an atom is captured.
    return {n: Var(f"{'v' if graph.is_event(n) else 'u'}{at}") for at, n in enumerate(nodes, first)}


def _in_order(term: Term) -> list[str]:
    return sorted(free_variables(term), key=lambda name: int(name[1:]))


def _bound(binder: Literal["all", "exists"], names: Sequence[str], body: Term) -> Term:
    for name in reversed(names):
        body = Bind(binder, name, body)
    return body


def implication(match: Match, given: Phrase, wanted: Phrase) -> str:
    """Whatever the given phrase is true of, the wanted one is too."""
    ours = _variables(given.atoms, match.source)
    new = [one for one in wanted.atoms if one not in match.supports]
    theirs = _variables(new, match.goal, len(ours) + 1)
    for node in [node for node in theirs if node in match.images]:
        image = match.images[node]
        theirs[node] = ours.get(image, Const(image))
    condition, result = _conjunction(given.atoms, ours), _conjunction(new, theirs)
    renamed = dict.fromkeys(one.nodes[0] for one in new if one.is_head and not one.is_name)
    plural = [atom("Plural", theirs[node]) for node in renamed if node in match.goal.plural]
    result, known = connect("&", [result, *plural]), _in_order(condition)
    result = _bound("exists", [name for name in _in_order(result) if name not in known], result)
    return show(_bound("all", known, Op("->", (condition, result))))


def exclusion(match: Match, given: Phrase, wanted: Phrase) -> str:
    """What the one phrase describes is not what the other does.

    Each comes with the words around it, so that a saved axiom holds only in such a place.
    """
    anchors = [node for node in nodes_of(wanted.atoms) if node in match.images]
    # A shared subject or verb places the step by itself, and any other word needs its neighbours.
    hubs = [n for n in anchors if n == match.goal.subject or match.goal.is_event(n)]
    placed = {node for node in hubs if match.is_firm(node)}
    links = [link for node in anchors if node not in placed for link in match.goal.links[node]]
    links = [link for link in links if link in match.supports]
    around = [node for node in (*anchors, *nodes_of(links)) if node in match.images]
    given = given.plus(map(match.supports.__getitem__, links))
    given = given.plus(a for node in around for a in match.source.heads(match.images[node]))
    wanted = wanted.plus([*links, *(a for node in around for a in match.goal.heads(node))])
    ours = _variables(given.atoms, match.source)
    theirs = _variables(wanted.atoms, match.goal, len(ours) + 1)
    node = min(around, key=match.goal.place)
    same = (ours.get(match.images[node], Const(match.images[node])), theirs.get(node, Const(node)))
    both = connect("&", [_conjunction(given.atoms, ours), _conjunction(wanted.atoms, theirs)])
    axiom = Op("->", (both, negate(atom("Coreferent", *same))))
    return show(_bound("all", _in_order(axiom), axiom))
