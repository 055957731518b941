"""Steps between phrases that stand in different places, as after a change of voice or attachment.

"Standing on a rock in a field" entails "rock in the field". Neither can replace the other in its
sentence, so each names all the things that it relates.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from denota.rte.bridges.graph import Atom, Graph, Node, is_connected, nodes_of, words_of
from denota.rte.bridges.matching import Match, are_related
from denota.rte.bridges.wording import Phrase, Step


class Excerpt(Phrase):
    """A phrase that can be read as a sentence of its own."""

    @cached_property
    def places(self) -> list[int]:
        """With the prepositions that mark a role, as "by" does in a passive."""
        places, graph = Phrase(self.graph, self.atoms).places, self.graph
        taken = words_of([*graph.atoms, *graph.others])
        markers = [
            at
            for left, right in pairwise(places)
            for at in range(left + 1, right)
            if at not in taken and graph.words[at].pos in ("IN", "TO")
            if all(word.pos.startswith(("DT", "JJ", "CD")) for word in graph.words[at + 1 : right])
        ]
        return sorted([*places, *markers])

    def has_room_for(self, other: Phrase) -> bool:
        return False


def excerpts(match: Match, missing: Sequence[Atom]) -> list[Step]:
    """Steps from what joins some things in the source to what the goal says of them."""
    source, goal = match.source, match.goal
    if not words_of(missing):
        return []
    spare = [one for one in source.atoms if one not in match.supports.values()]
    reasons = [
        one
        for one in spare
        if any(len(one.nodes) == len(new.nodes) == 1 and are_related(one, new) for new in missing)
    ]
    # What is painted or drawn lies within its verb, which then belongs to the step.
    worlds = {atom.world for atom in reasons}
    verbs = (node for node, image in match.images.items() if image in worlds)
    nodes = [*nodes_of(missing), *(atom.world for atom in missing if atom.world), *verbs]
    known = (one for one in match.supports if len(one.nodes) > 1 and {*one.nodes} <= {*nodes})
    wanted = _excerpt(goal, [*missing, *known])
    if not wanted or words_of(goal.atoms) <= words_of(wanted.atoms):
        return []
    images = [match.images[node] for node in nodes if node in match.images]
    others = [one for one in spare if one.is_head and one not in reasons]
    found: dict[str, Step] = {}
    for some in (reasons, *([one] for one in (*reasons, *others))):
        links = _joining(source, [*images, *nodes_of(some)])
        said = [*links, *some]
        objects = [link for node in nodes_of(said) for link in source.objects(node)]
        given = _excerpt(source, [*said, *objects]) or _excerpt(source, said)
        if links and given and given.text != wanted.text:
            found.setdefault(given.text, (given, wanted))
    return list(found.values())


def _joining(graph: Graph, things: Sequence[Node]) -> list[Atom]:
    """The links on the ways between them. There are none unless all can be reached."""
    reach = graph.paths(things[0]) if things else {}
    return [link for one in things for link in reach[one]] if reach.keys() >= {*things} else []


def _excerpt(graph: Graph, atoms: Sequence[Atom]) -> Excerpt | None:
    """The atoms with the names of their things, if that makes one short phrase."""
    heads = (head for node in nodes_of(atoms) for head in graph.heads(node))
    excerpt = Excerpt(graph, tuple(dict.fromkeys([*atoms, *heads])))
    return excerpt if excerpt.places and excerpt.fits and is_connected(excerpt.atoms) else None
