"""Steps found by comparing two sentences' words, for when their formulas are built too differently.

"A person who rides bikes, in a uniform" has the uniform on the riding, and "a bike rider in a
uniform" on the rider. The step between the two phrases therefore also carries over what hangs on
them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import product, starmap
from typing import NamedTuple

from denota.rte.bridges.graph import Atom, Graph, Node, nodes_of, words_of
from denota.rte.bridges.matching import Match, are_related
from denota.rte.bridges.wording import MAX_WORDS, Phrase, Step
from denota.rte.lexicon.words import ARTICLES

MAX_MARGIN = 2
"""The shared words that a step may take in on either side, to make its phrases whole."""

_NOMINAL = ("NN", "JJ", "CD")
_OPENS = (*_NOMINAL, "VB", "RB", "IN", "TO", "PRP", "CC")
_CLOSES = (*_NOMINAL, "VB", "RB", "RP", "PRP")


@dataclass(frozen=True)
class Stretch(Phrase):
    """Words as they were written. Its atoms may include those of words that hang on them."""

    extent: range

    @cached_property
    def places(self) -> list[int]:
        return list(filter(self._is_word, self.extent))

    def carrying(self, atoms: Sequence[Atom]) -> "Stretch":
        return replace(self, atoms=self.plus(atoms).atoms)


class _Edit(NamedTuple):
    """Slices of the two sides' compared words."""

    ours: slice
    theirs: slice


@dataclass(frozen=True)
class Comparison:
    """The words of a match's two sides, compared as text."""

    match: Match

    @classmethod
    def of(cls, match: Match) -> "Comparison":
        """Less what the words do not bear out, so that no axiom takes one thing for another."""
        source, goal, whole = match.source, match.goal, cls(match)
        shared = whole._shared
        kept = [
            node
            for node, image in match.images.items()
            if match.is_firm(node)
            or _may_be_one(match, node, image)
            or (source.place(image), goal.place(node)) in whole._swapped
            if goal.place(node) in shared or source.place(image) not in shared.values()
        ]
        return cls(match.keeping(kept))

    def steps(self) -> list[Step]:
        """One for each stretch that differs and that the goal needs."""
        left = self.match.missing
        steps: list[Step] = []
        for given, wanted in self._stretches():
            if self._shared.keys() >= {*wanted.places} & {*self._theirs}:
                continue  # It only drops words, and so would not show what its axiom adds.
            carried = [atom for atom in left if self._hangs_on(atom, given, wanted)]
            if new := [atom for atom in left if atom in wanted.atoms] + carried:
                steps.append((given.carrying(self._setting(given, new)), wanted.carrying(carried)))
                left = [atom for atom in left if atom not in new]
        return steps

    def _setting(self, given: Stretch, new: Sequence[Atom]) -> list[Atom]:
        """What ties the phrase to the things that it speaks of. Its axiom holds only there."""
        source, images = self.match.source, self.match.images
        reach = source.paths(given.atoms[0].nodes[0])
        things = [images[node] for node in nodes_of(new) if node in images]
        links = [link for thing in things for link in reach.get(thing, ())]
        links += (one for atom in new for one in self._counterparts(atom))
        return links + [head for node in (*things, *nodes_of(links)) for head in source.heads(node)]

    @cached_property
    def _ours(self) -> list[int]:
        return _compared(self.match.source)

    @cached_property
    def _theirs(self) -> list[int]:
        return _compared(self.match.goal)

    @cached_property
    def _matcher(self) -> SequenceMatcher[str]:
        ours = [self.match.source.words[at].text for at in self._ours]
        theirs = [self.match.goal.words[at].text for at in self._theirs]
        return SequenceMatcher(a=ours, b=theirs, autojunk=False)

    @cached_property
    def _shared(self) -> dict[int, int]:
        """For each word of the goal that stands unchanged in the source, its place there."""
        return {
            self._theirs[block.b + step]: self._ours[block.a + step]
            for block in self._matcher.get_matching_blocks()
            for step in range(block.size)
        }

    @cached_property
    def _swapped(self) -> set[tuple[int, int]]:
        """The places of single words that stand for each other between unchanged ones."""
        return {
            (self._ours[a], self._theirs[c])
            for kind, a, b, c, d in self._matcher.get_opcodes()
            if kind == "replace" and b - a == d - c == 1
        }

    def _stretches(self) -> Iterator[tuple[Stretch, Stretch]]:
        """The shortest whole phrases around each edit, or around several that belong together."""
        codes = (code[1:] for code in self._matcher.get_opcodes() if code[0] != "equal")
        edits = [_Edit(slice(a, b), slice(c, d)) for a, b, c, d in codes]
        done = 0
        for first, last in product(range(len(edits)), repeat=2):
            if done <= first <= last and (found := self._around(edits, first, last)):
                yield found
                done = last + 1

    def _around(
        self, edits: Sequence[_Edit], first: int, last: int
    ) -> tuple[Stretch, Stretch] | None:
        start, stop = edits[first], edits[last]
        before = start.ours.start - (edits[first - 1].ours.stop if first else 0)
        end = edits[last + 1].ours.start if edits[last + 1 :] else len(self._ours)
        margins = (range(min(room, MAX_MARGIN) + 1) for room in (before, end - stop.ours.stop))
        for left, right in sorted(product(*margins), key=sum):
            ours = self._ours[start.ours.start - left : stop.ours.stop + right]
            theirs = self._theirs[start.theirs.start - left : stop.theirs.stop + right]
            given, wanted = _stretch(self.match.source, ours), _stretch(self.match.goal, theirs)
            if given and wanted and _are_alike(given, wanted) and self._stand_alone(given, wanted):
                return given, wanted
        return None

    def _stand_alone(self, given: Stretch, wanted: Stretch) -> bool:
        """Whether they are less than the whole problem, and no word moves into or out of them."""
        ours = words_of(given.graph.atoms) - {*self._shared.values()}
        theirs = words_of(wanted.graph.atoms) - self._shared.keys()
        moved = _content(given.graph, ours) & _content(wanted.graph, theirs)
        is_all = words_of(wanted.graph.atoms) <= {*wanted.places}
        return not is_all and moved.isdisjoint({*given.lemmas} ^ {*wanted.lemmas})

    def _counterparts(self, atom: Atom) -> list[Atom]:
        """What the source makes of the same words."""
        words = {self._shared.get(at) for at in atom.words}
        return [one for one in self.match.source.atoms if one.words and one.words == words]

    def _hangs_on(self, atom: Atom, given: Stretch, wanted: Stretch) -> bool:
        """Whether it is a role or an unchanged word, and is said of a thing in either phrase."""
        before = self._counterparts(atom)
        if not before and (atom.words or len(atom.nodes) == 1):
            return False
        return _touches([atom], wanted) or _touches(before, given)


def _may_be_one(match: Match, node: Node, image: Node) -> bool:
    """Whether both are events, or the subjects, or things with related names."""
    source, goal = match.source, match.goal
    if goal.is_event(node) or source.is_event(image):
        return goal.is_event(node) and source.is_event(image)
    names = product(goal.heads(node), (one for one in source.heads(image) if one.is_head))
    return (node, image) == (goal.subject, source.subject) or any(starmap(are_related, names))


def _compared(graph: Graph) -> list[int]:
    """The places of one side's words, less punctuation, articles, "not" and the finite "be"."""
    own = words_of(graph.atoms)
    return [
        at
        for at in range(min(own, default=0), max(own, default=-1) + 1)
        for word in [graph.words[at]]
        if at in own
        or (word.text.isalnum() and word.lemma not in (*ARTICLES, "not", "be"))
        or word.text == "being"
    ]


def _stretch(graph: Graph, places: Sequence[int]) -> Stretch | None:
    """None unless the words are a short phrase, of one polarity, that splits no atom."""
    if not 0 < len(places) <= MAX_WORDS:
        return None
    extent = range(places[0], places[-1] + 1)
    atoms = [atom for atom in graph.atoms if not atom.words.isdisjoint(extent)]
    named = {atom.nodes[0] for atom in atoms if len(atom.nodes) == 1}
    roles = [atom for atom in graph.atoms if not atom.words and named.issuperset(atom.nodes)]
    stretch = Stretch(graph, (*atoms, *(one for one in roles if len(one.nodes) > 1)), extent)
    first, last = graph.words[extent[0]], graph.words[extent[-1]]
    is_whole = first.pos.startswith(_OPENS) and last.pos.startswith(_CLOSES) and last.pos != "PRP$"
    if first.pos == "CC" and not any(map(graph.is_event, named)):
        return None
    is_mixed = not words_of(graph.others).isdisjoint(extent) or any(
        graph.words[at].lemma in ("not", "no") for at in extent
    )
    is_stated = any(not atom.is_name for atom in atoms) and words_of(atoms) <= {*extent}
    is_short = is_stated and stretch.fits
    return stretch if is_whole and is_short and not is_mixed and stretch.hangs_together else None


def _are_alike(given: Stretch, wanted: Stretch) -> bool:
    """Whether both are complete, or both end in a verb that takes what follows."""
    ends = [one.graph.words[one.extent[-1] : one.extent[-1] + 2] for one in (given, wanted)]
    if all(last.pos.startswith("VB") and last.lemma != "be" for last, *_ in ends):
        return True
    return not any(
        word.pos.startswith(_NOMINAL) or (last.pos.startswith("VB") and word.pos in ("DT", "PRP$"))
        for last, *following in ends
        for word in following
    )


def _content(graph: Graph, places: set[int]) -> set[str]:
    words = (graph.words[at] for at in places)
    return {word.lemma for word in words if word.pos.startswith((*_NOMINAL, "VB", "RB"))}


def _touches(atoms: Sequence[Atom], phrase: Phrase) -> bool:
    things = {one.nodes[0] for one in phrase.atoms if len(one.nodes) == 1}
    return not things.isdisjoint(nodes_of(atoms))
