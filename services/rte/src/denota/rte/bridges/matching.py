"""Which thing or event of the source each one of the goal stands for."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from denota.rte.bridges.graph import Atom, Graph, Node
from denota.rte.lexicon.senses import relation

Implications = Collection[tuple[str, str]]
"""Pairs of atoms' names, of which the prover knows that the first implies the second."""

BEAM = 16
MIN_STEM = 4
# What a mapping earns for each atom of the goal.
SAME_HEAD = 3.0
SAME_MODIFIER = 1.0
RELATED_WORD = 0.8
SAME_LINK = 1.0
OTHER_LINK = 0.4
# What it pays for each node that it maps, and for a sentence's length between their places.
MAPPED = 0.1
SHIFT = 0.1


@dataclass(frozen=True)
class Match:
    source: Graph
    goal: Graph
    implications: Implications
    images: Mapping[Node, Node]

    def _implies(self, given: Atom, wanted: Atom) -> bool:
        return given.name == wanted.name or (given.name, wanted.name) in self.implications

    @cached_property
    def supports(self) -> dict[Atom, Atom]:
        """For each atom of the goal that follows from one of the source, that one."""
        return {
            wanted: given
            for wanted in self.goal.atoms
            for nodes in [tuple(map(self.images.get, wanted.nodes))]
            for given in self.source.atoms
            if given.nodes == nodes and self._implies(given, wanted)
            if given.world == (wanted.world and self.images.get(wanted.world, ""))
            if not (wanted.is_head and self.lacking(wanted.nodes[0]))
        }

    def lacking(self, node: Node) -> set[str]:
        """The prover's features that the goal's word needs, and the source's rules out.

        To fly a kite is not to fly, and two men are not all the men.
        """
        ours, theirs = self.source.marks(self.images.get(node, "")), self.goal.marks(node)
        has_object = any(link.name.startswith("Obj(") for link in self.goal.links[node])
        if "Transitive" in ours - theirs and not has_object:
            return {"Intransitive"}
        return {"Entire"} & theirs if "Subset" in ours else set()

    @property
    def missing(self) -> list[Atom]:
        return [atom for atom in self.goal.atoms if atom not in self.supports]

    def is_firm(self, node: Node) -> bool:
        """Whether the source has this very thing, and not only something in its place."""
        return node in self.images and all(a in self.supports for a in self.goal.heads(node))

    def keeping(self, nodes: Collection[Node]) -> Match:
        images = {node: image for node, image in self.images.items() if node in nodes}
        return Match(self.source, self.goal, self.implications, images)

    def granting(self, heads: Collection[Atom]) -> Match:
        """As if each of these followed from what the source has in its place."""
        granted = [
            (given.name, wanted.name)
            for wanted in heads
            for given in self.source.heads(self.images[wanted.nodes[0]])
        ]
        return replace(self, implications={*self.implications, *granted})


def are_related(first: Atom, second: Atom) -> bool:
    words = ((a, b) for a, _ in first.lemmas for b, _ in second.lemmas)
    return any(_is_part(a, b) or _is_part(b, a) or relation(a, b) for a, b in words)


def _is_part(word: str, longer: str) -> bool:
    """As "cow" is of "cow pasture", and "teen" of "teenage"."""
    return word in longer.split("_") or (len(word) >= MIN_STEM and word in longer)


def best_match(source: Graph, goal: Graph, implications: Implications) -> Match:
    """A beam search, which maps the surest nodes first and then their neighbours."""
    implies = Match(source, goal, implications, {})._implies

    def likeness(node: Node, image: Node) -> float:
        total = 0.0
        for wanted in goal.said_of[node]:
            if any(implies(given, wanted) for given in source.said_of[image]):
                total += SAME_HEAD if wanted.is_head else SAME_MODIFIER
            elif any(are_related(given, wanted) for given in source.said_of[image]):
                total += RELATED_WORD
        return total

    def linked(link: Atom, images: Mapping[Node, Node]) -> float:
        nodes = tuple(map(images.get, link.nodes))
        given = [one for one in source.links.get(nodes[0] or "", ()) if one.nodes == nodes]
        return max((SAME_LINK if implies(one, link) else OTHER_LINK for one in given), default=0)

    alike = {node: {image: likeness(node, image) for image in source.nodes} for node in goal.nodes}
    beam: list[tuple[float, dict[Node, Node]]] = [(0.0, {})]
    for node in _order(goal, {node: max(one.values(), default=0) for node, one in alike.items()}):
        grown = list(beam)
        for image, likeness_ in alike[node].items():
            if not likeness_ and goal.is_event(node) != source.is_event(image):
                continue
            shift = goal.place(node) / len(goal.words) - source.place(image) / len(source.words)
            for score, images in beam:
                if likeness_ >= SAME_HEAD or image not in images.values():
                    more = images | {node: image}
                    links = sum(linked(link, more) for link in goal.links[node])
                    grown.append((score + likeness_ + links - MAPPED - SHIFT * abs(shift), more))
        beam = sorted(grown, key=lambda entry: -entry[0])[:BEAM]
    return Match(source, goal, implications, beam[0][1])


def _order(goal: Graph, sureness: Mapping[Node, float]) -> list[Node]:
    order: list[Node] = []
    left = sorted(goal.nodes, key=lambda node: (-sureness[node], goal.place(node)))
    while left:
        beside = {other for node in order for link in goal.links[node] for other in link.nodes}
        order.append(next((node for node in left if node in beside), left[0]))
        left.remove(order[-1])
    return order
