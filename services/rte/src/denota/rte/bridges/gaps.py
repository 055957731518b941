"""What a match leaves unsupported, and the phrases of the source that stand in its place."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from denota.rte.bridges.graph import Atom, Node, is_connected, nodes_of, words_of
from denota.rte.bridges.matching import Match
from denota.rte.bridges.wording import Phrase, Step

MAX_LINKS = 3
"""How far from the things that a gap is about the source is searched for what fills it."""


Path = tuple[Atom, ...]


def gaps_of(match: Match, closest: Match) -> list[Gap]:
    """The missing atoms, grouped by the things that they share, in the order of their words."""
    goal = match.goal
    groups: list[tuple[set[object], list[Atom]]] = []
    for missing in match.missing:
        # A shared subject or verb may have several things said of it, each a gap of its own.
        hubs = [node for node in missing.nodes if node == goal.subject or goal.is_event(node)]
        keys = set[object](missing.nodes) - {node for node in hubs if match.is_firm(node)}
        keys, atoms = keys or {missing.nodes}, [missing]
        for joined in [group for group in groups if group[0] & keys]:
            groups.remove(joined)
            keys, atoms = keys | joined[0], joined[1] + atoms
        groups.append((keys, atoms))
    gaps = [Gap(match, atoms, closest) for _, atoms in groups]
    return sorted(gaps, key=lambda gap: min(words_of(gap.atoms), default=0))


@dataclass(frozen=True)
class Gap:
    """`closest` maps all that it can, and so says where in the source to look first."""

    match: Match
    atoms: list[Atom]
    closest: Match

    @cached_property
    def anchors(self) -> list[Node]:
        """The gap's nodes that the source has, or has something in place of."""
        known = (node for node in nodes_of(self.atoms) if node in self.match.images)
        return sorted(known, key=self.match.goal.place)

    def start(self) -> Gap:
        """As much of it as a phrase holds. To contradict a part is to contradict the whole."""
        goal = self.match.goal
        nodes = sorted(nodes_of(self.atoms), key=goal.place)
        for count in range(len(nodes), 0, -1):
            part = [atom for atom in self.atoms if {*atom.nodes} <= {*nodes[:count]}]
            if words_of(part) and is_connected(part) and Phrase(goal, tuple(part)).fits:
                return replace(self, atoms=part)
        return self

    def phrases(self, most: int) -> list[Step]:
        """Phrases of the source that might fill it, likeliest first, each with the gap's phrase."""
        found: dict[str, Step] = {}
        for atoms in self._fillers() if self.anchors else ():
            if pair := self._worded(atoms):
                found.setdefault(pair[0].text, pair)
            if len(found) == most:
                break
        return list(found.values())

    @cached_property
    def _firm(self) -> set[Node]:
        return {self.match.images[node] for node in self.anchors if self.match.is_firm(node)}

    @cached_property
    def _used(self) -> set[Atom]:
        return set(self.match.supports.values())

    @cached_property
    def _is_nominal(self) -> bool:
        """Whether it only changes a noun or the words before it."""
        goal, first = self.match.goal, self.anchors[0]
        return not goal.is_event(first) and max(words_of(self.atoms), default=0) <= max(
            words_of(goal.heads(first)), default=-1
        )

    def _fillers(self) -> Iterator[list[Atom]]:
        """What joins the anchors in the source: alone, and with each branch that leaves it."""
        source, images = self.match.source, [self.match.images[node] for node in self.anchors]
        reach = source.paths(images[0])
        if any(image not in reach for image in images):
            return
        core = self._described([link for image in images for link in reach[image]], images)
        subject = self.match.images.get(self.match.goal.subject or "")
        if subject not in images and subject in nodes_of(core):
            return  # Only the subject joins them, so no phrase holds them all.
        if self._is_nominal:
            core += [atom for atom in source.modifiers(images[0]) if atom not in self._used]
        ends = [node for node in nodes_of(core) if node not in self._firm] or images[-1:]
        paths = [path for end in ends for path in self._branches(end) if not {*path} & {*core}]
        if self._is_nominal:
            paths = [path for path in paths if not any(map(source.is_event, nodes_of(path)))]
        branched = [core + self._described(path) for path in paths]
        branched.sort(key=self._promise)
        # A gap with things of its own needs more of the source than the words that stand for it.
        is_small = self._is_nominal or len(nodes_of(self.atoms)) <= len(nodes_of(core))
        before = 0 if is_small and words_of(core) else 1 if words_of(core) else len(branched)
        yield from [*branched[:before], core, *branched[before:]]

    def _branches(self, start: Node, path: Path = ()) -> Iterator[Path]:
        """Chains of links that run to the right in the text, so that their words make a phrase."""
        source = self.match.source
        for link in source.links[start] if len(path) < MAX_LINKS else ():
            for node in link.nodes:
                if source.place(start) < source.place(node) < len(source.words):
                    yield (*path, link)
                    yield from self._branches(node, (*path, link))

    def _described(self, path: Sequence[Atom], also: Sequence[Node] = ()) -> list[Atom]:
        """The links with the words for their nodes, and each verb with its object."""
        source = self.match.source
        nodes = [node for node in (*also, *nodes_of(path)) if node not in self._firm]
        objects = [
            link
            for node in nodes
            for link in source.links[node]
            if link.name.startswith("Obj") and link.nodes[0] == node and link not in self._used
            if source.place(node) < source.place(link.nodes[1])
        ]
        nodes += [link.nodes[1] for link in objects if link.nodes[1] not in self._firm]
        return [*path, *objects, *(head for node in nodes for head in source.heads(node))]

    def _promise(self, atoms: list[Atom]) -> tuple[int, ...]:
        source, nodes = self.match.source, nodes_of(atoms)
        given = Phrase(source, tuple(atoms))
        related = sum(given.is_related_to(Phrase(self.match.goal, (one,))) for one in self.atoms)
        in_place = {self.closest.images.get(node) for node in nodes_of(self.atoms)}
        last = max(nodes, key=source.place)
        ends_in_verb = source.is_event(last) and any(self._branches(last))
        has_verb = any(map(source.is_event, nodes))
        used = len(self._used & {*atoms})
        return -related, used, -len(in_place & {*nodes}), ends_in_verb, not has_verb, len(nodes)

    def _worded(self, atoms: list[Atom]) -> Step | None:
        """The two phrases, if one can stand in the other's place and each is short enough."""
        match, source, goal = self.match, self.match.source, self.match.goal
        given, wanted = Phrase(source, tuple(atoms)), Phrase(goal, tuple(self.atoms))
        between = [atom for atom in wanted.skipped if atom in match.supports and atom.is_head]
        links = [link for atom in between for link in goal.links[atom.nodes[0]]]
        between += [
            one for one in links if one in match.supports and {*one.nodes} & {*self.anchors}
        ]
        given, wanted = given.plus(map(match.supports.__getitem__, between)), wanted.plus(between)
        unsaid = set()
        for node in reversed(self.anchors):
            if self._goes_without_saying(node, given, wanted):
                unsaid.add(match.images[node])
            else:
                given = given.plus(source.heads(match.images[node]))
                wanted = wanted.plus(goal.heads(node))
        for node in [atom.nodes[0] for atom in given.atoms if atom.is_head]:
            modifiers = source.modifiers(node)
            is_inside = min(words_of(modifiers), default=0) > given.places[0] if given.places else 0
            fuller = given.plus(a for a in modifiers if is_inside or a not in self._used)
            given = fuller if fuller.fits and (is_inside or node not in self._firm) else given
        is_whole = is_connected(given.atoms, unsaid) and not any(a.is_head for a in wanted.skipped)
        is_step = given.text and wanted.text not in ("", given.text)
        if self.restates(given, wanted):
            return None
        # Words that the goal has elsewhere say nothing in this place, and no clause fits in it.
        elsewhere = {own for one, own in match.supports.items() if one not in wanted.atoms}
        within = {own for one, own in match.supports.items() if one in wanted.atoms}
        heads = {one for one in given.atoms if one.is_head} - within
        if heads & elsewhere or (given.is_clause and not wanted.is_clause):
            return None
        return (given, wanted) if is_whole and is_step and given.fits and wanted.fits else None

    def restates(self, given: Phrase, wanted: Phrase) -> bool:
        """Whether it puts all that two sentences differ in, several words, into one step.

        To judge that would be to judge the problem itself.
        """
        new = [atom for atom in self.match.missing if atom.words]
        left = [a for a in self.match.source.atoms if a.words and a not in self._used]
        is_all = {*new} <= {*wanted.atoms} and {*left} <= {*given.atoms}
        renamed = [atom for atom in new if atom.is_head and atom.nodes[0] in self.closest.images]
        return is_all and len({atom.name for atom in renamed} - {atom.name for atom in left}) > 1

    def _goes_without_saying(self, node: Node, given: Phrase, wanted: Phrase) -> bool:
        """Whether both phrases follow a shared thing and are said of it."""
        match = self.match
        sides = (match.images[node], given), (node, wanted)
        # A verb's object cannot take the place of an adverbial, or the other way round.
        takes_object = {
            any(len(a.nodes) > 1 and a.nodes[0] == own and not a.words for a in phrase.atoms)
            for own, phrase in sides
        }
        return (
            match.is_firm(node)
            and all(one.places and one.graph.place(own) < one.places[0] for own, one in sides)
            and not (match.goal.is_event(node) and len(takes_object) > 1)
        )
