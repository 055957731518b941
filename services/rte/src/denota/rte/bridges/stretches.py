"""Steps between the stretches in which two sentences differ, found by aligning their words.

Such phrases read as they were written, and one can stand in the other's place however the two
sentences were parsed. "A person who rides bikes, in a uniform" has the uniform on the riding, and
"a bike rider in a uniform" on the rider, so a step also carries over what hangs on its phrases.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import filterfalse, product, starmap
from typing import NamedTuple

from denota.rte.bridges.graph import Atom, Graph, Node, nodes_of, words_of
from denota.rte.bridges.matching import Match, are_related
from denota.rte.bridges.wording import MAX_WORDS, Phrase, Step
from denota.rte.lexicon.words import ARTICLES

MAX_MARGIN = 4
"""The shared words that a step may take in on either side, to make its phrases whole."""
MAX_EDITS = 3
"""That one step may span."""

_NOMINAL = ("NN", "JJ", "CD")
_OPENS = (*_NOMINAL, "DT", "VB", "RB", "IN", "TO", "PRP", "CC")
_CLOSES = (*_NOMINAL, "VB", "RB", "RP", "PRP")


@dataclass(frozen=True)
class Stretch(Phrase):
    """Words as they were written. Its atoms may include those of words that hang on them."""

    extent: tuple[int, ...]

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
class Alignment:
    """The words of a match's two sides, laid next to each other."""

    _match: Match

    @cached_property
    def match(self) -> Match:
        """Less what the words do not bear out, so that no axiom takes one thing for another."""
        match, shared = self._match, self._shared
        source, goal = match.source, match.goal
        swapped = {
            (ours[-1], theirs[-1])
            for edit in self._edits
            if (ours := self._ours[edit.ours]) and (theirs := self._theirs[edit.theirs])
        }
        kept = [
            node
            for node, image in match.images.items()
            if match.is_firm(node)
            or _may_be_one(match, node, image)
            or (source.place(image), goal.place(node)) in swapped
            if goal.place(node) in shared or source.place(image) not in shared.values()
        ]
        return match.keeping(kept)

    def steps(self) -> list[list[Step]]:
        """For each stretch that differs and that the goal needs, its wordings, likeliest first."""
        left = self.match.missing
        found: list[list[Step]] = []
        for number, edit in enumerate(self._edits):
            own = {*self._theirs[edit.theirs]}
            if not own or any(own <= {*steps[0][1].places} for steps in found):
                continue  # To drop words would not show what an axiom adds.
            steps = [step for pair in self._around(number) if (step := self._closing(*pair, left))]
            if steps:
                closed = {*left} & {*steps[0][1].atoms}
                found.append([step for step in steps if closed <= {*step[1].atoms}])
                left = [atom for atom in left if atom not in closed]
        return found

    def contrasts(self) -> list[Step]:
        """For each stretch that differs, its likeliest two phrases."""
        return [pair for number in range(len(self._edits)) for pair in self._around(number)[:1]]

    def _closing(self, given: Stretch, wanted: Stretch, missing: Sequence[Atom]) -> Step | None:
        """The step with all that hangs on it, or None if it supplies nothing that is missing."""
        carried = self._hanging(missing, given, wanted)
        new = [atom for atom in missing if atom in wanted.atoms] + carried
        return (
            (given.carrying(self._setting(given, new)), wanted.carrying(carried)) if new else None
        )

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
        return _compared(self._match.source)

    @cached_property
    def _theirs(self) -> list[int]:
        return _compared(self._match.goal)

    @cached_property
    def _matcher(self) -> SequenceMatcher[str]:
        """A word that the prover gets from another, as "woman" from "lady", counts as that one."""
        source, goal = self._match.source, self._match.goal
        implied = {
            theirs: source.words[ours].text
            for wanted, given in self._match.supports.items()
            for theirs, ours in zip(sorted(wanted.words), sorted(given.words), strict=False)
            if wanted.name != given.name and len(wanted.words) == len(given.words)
        }
        return SequenceMatcher(
            a=[source.words[at].text for at in self._ours],
            b=[implied.get(at, goal.words[at].text) for at in self._theirs],
            autojunk=False,
        )

    @cached_property
    def _shared(self) -> dict[int, int]:
        """For each word of the goal that stands unchanged in the source, its place there."""
        return {
            self._theirs[block.b + step]: self._ours[block.a + step]
            for block in self._matcher.get_matching_blocks()
            for step in range(block.size)
        }

    @cached_property
    def _edits(self) -> list[_Edit]:
        """A change of the subject is an edit apart from a change of what follows it."""
        ours, theirs = (
            places.index(head) + 1 if (head := _subject_place(side)) in places else 0
            for side, places in ((self._match.source, self._ours), (self._match.goal, self._theirs))
        )
        edits = []
        for kind, a, b, c, d in self._matcher.get_opcodes():
            if a < ours <= b and c < theirs <= d and kind == "replace":
                edits.append(_Edit(slice(a, ours), slice(c, theirs)))
                a, c = ours, theirs
            if kind != "equal" and (a < b or c < d):
                edits.append(_Edit(slice(a, b), slice(c, d)))
        return edits

    def _around(self, number: int) -> list[tuple[Stretch, Stretch]]:
        """Whole phrases around an edit, and around it with its neighbours.

        A good pair has a reason for what is new, joins like phrases, and is short.
        """
        match, edit = self._match, self._edits[number]
        new = _atoms_at(match.goal, self._theirs[edit.theirs])
        # Where words are only added to a noun, the reason is what else the source says of it.
        linked = (link for node in nodes_of(new) for link in match.goal.links[node])
        things = [match.images[node] for node in nodes_of([*new, *linked]) if node in match.images]
        nouns = set() if self._ours[edit.ours] else set(filterfalse(match.source.is_event, things))

        def cost(pair: tuple[Stretch, Stretch]) -> tuple[int, ...]:
            given, wanted = pair
            spare = [atom for atom in given.atoms if atom not in match.supports.values()]
            words = product((atom for atom in spare if len(atom.nodes) == 1), new)
            return (
                not any(starmap(are_related, words)),
                nouns.isdisjoint(nodes_of(spare)),
                _is_prepositional(given) != _is_prepositional(wanted),
                len(given.places + wanted.places),
            )

        spans = (
            (first, last)
            for first in range(max(0, number - MAX_EDITS + 1), number + 1)
            for last in range(number, min(first + MAX_EDITS, len(self._edits)))
        )
        return sorted((pair for span in spans for pair in self._spanning(*span)), key=cost)

    def _spanning(self, first: int, last: int) -> Iterator[tuple[Stretch, Stretch]]:
        """The phrases that hold these edits. Those with a wider margin only repeat them."""
        edits, source, goal = self._edits, self._match.source, self._match.goal
        start, stop = edits[first], edits[last]
        before = start.ours.start - (edits[first - 1].ours.stop if first else 0)
        end = edits[last + 1].ours.start if edits[last + 1 :] else len(self._ours)
        margins = (range(min(free, MAX_MARGIN) + 1) for free in (before, end - stop.ours.stop))
        for left, right in sorted(product(*margins), key=sum):
            ours = self._ours[start.ours.start - left : stop.ours.stop + right]
            theirs = self._theirs[start.theirs.start - left : stop.theirs.stop + right]
            length = max(_length(source, ours), _length(goal, theirs))
            if length > MAX_WORDS + MAX_MARGIN:
                return
            idle = self._shared_modifiers(theirs) if length > MAX_WORDS else []
            given = _stretch(source, ours, [self._shared[at] for at in idle])
            wanted = _stretch(goal, theirs, idle)
            if given and wanted and _are_alike(given, wanted) and self._stand_alone(given, wanted):
                yield given, wanted
                if _is_prepositional(given) == _is_prepositional(wanted):
                    return

    def _shared_modifiers(self, places: Sequence[int]) -> list[int]:
        goal = self._match.goal
        nouns = (node for node in goal.nodes if goal.place(node) in places)
        words = words_of(atom for noun in nouns for atom in goal.modifiers(noun))
        return [at for at in places if at in words and at in self._shared]

    def _stand_alone(self, given: Stretch, wanted: Stretch) -> bool:
        """Whether they are less than a clause, and no changed word crosses their edges."""
        ours = words_of(given.graph.atoms) - {*self._shared.values()}
        theirs = words_of(wanted.graph.atoms) - self._shared.keys()
        for phrase, changed in ((given, ours), (wanted, theirs)):
            if (words_of(phrase.atoms) & changed) - {*phrase.places}:
                return False
        moved = _content(given.graph, ours) & _content(wanted.graph, theirs)
        is_all = words_of(wanted.graph.atoms) <= {*wanted.places}
        verbs = given.verbs_with_subject | wanted.verbs_with_subject
        is_clause = any(verbs.issuperset(pair) for pair in self._match.images.items())
        return not (is_all or is_clause) and moved.isdisjoint({*given.lemmas} ^ {*wanted.lemmas})

    def _counterparts(self, atom: Atom) -> list[Atom]:
        """What the source makes of the same words."""
        words = {self._shared.get(at) for at in atom.words}
        return [one for one in self.match.source.atoms if one.words and one.words == words]

    def _hanging(self, missing: Sequence[Atom], given: Stretch, wanted: Stretch) -> list[Atom]:
        """The roles and unchanged words that are said of a thing in either phrase, or of those."""
        loose = [
            atom
            for atom in missing
            if self._counterparts(atom) or (not atom.words and len(atom.nodes) > 1)
        ]
        found = [
            atom
            for atom in loose
            if _touches([atom], wanted) or _touches(self._counterparts(atom), given)
        ]
        for atom in found:
            own = {node for node in atom.nodes if not self.match.is_firm(node)}
            found += [one for one in loose if one not in found and own & {*one.nodes}]
        return found


def _may_be_one(match: Match, node: Node, image: Node) -> bool:
    """Whether both are events, or the subjects, or things with related names."""
    source, goal = match.source, match.goal
    if goal.is_event(node) or source.is_event(image):
        return goal.is_event(node) and source.is_event(image)
    names = product(goal.heads(node), (one for one in source.heads(image) if one.is_head))
    return (node, image) == (goal.subject, source.subject) or any(starmap(are_related, names))


def _compared(graph: Graph) -> list[int]:
    """The places of the words, less punctuation, articles, "not" and the finite "be"."""
    own = words_of([*graph.atoms, *graph.others])
    return [
        at
        for at in range(min(own, default=0), max(own, default=-1) + 1)
        for word in [graph.words[at]]
        if at in own
        or (word.text.isalnum() and word.lemma not in (*ARTICLES, "not", "be"))
        or word.text == "being"
    ]


def _subject_place(side: Graph) -> int:
    """That of the whole sentence's subject, on whichever side it is."""
    whole = Graph(side.words, [*side.atoms, *side.others])
    return whole.place(whole.subject or "")


def _atoms_at(graph: Graph, places: Collection[int]) -> list[Atom]:
    return [atom for atom in graph.atoms if not atom.words.isdisjoint(places)]


def _length(graph: Graph, places: Iterable[int]) -> int:
    return sum(len(graph.words[at].text.split()) for at in places)


def _stretch(graph: Graph, places: Sequence[int], left_out: Collection[int]) -> Stretch | None:
    """None unless the words are a short phrase, of one polarity."""
    if not 0 < len({*places} - {*left_out}) <= MAX_WORDS:
        return None
    extent = tuple(at for at in range(places[0], places[-1] + 1) if at not in left_out)
    atoms = _atoms_at(graph, extent)
    named = {atom.nodes[0] for atom in atoms if len(atom.nodes) == 1}
    roles = [atom for atom in graph.atoms if not atom.words and named.issuperset(atom.nodes)]
    stretch = Stretch(graph, (*atoms, *(one for one in roles if len(one.nodes) > 1)), extent)
    first, last = graph.words[extent[0]], graph.words[extent[-1]]
    is_whole = first.pos.startswith(_OPENS) and last.pos.startswith(_CLOSES) and last.pos != "PRP$"
    joins_verbs = any(map(graph.is_event, named)) and _subject_place(graph) != extent[0] - 1
    if (first.pos == "CC" and not joins_verbs) or _is_cut_short(stretch):
        return None
    is_mixed = not words_of(graph.others).isdisjoint(extent) or any(
        graph.words[at].lemma in ("not", "no") for at in extent
    )
    is_short = any(not atom.is_name for atom in atoms) and stretch.fits
    return stretch if is_whole and is_short and not is_mixed and stretch.hangs_together else None


def _is_cut_short(stretch: Stretch) -> bool:
    """Whether it has a modifier without the noun that follows."""
    graph = stretch.graph
    later = (n for n in graph.nodes if stretch.extent[-1] < graph.place(n) < len(graph.words))
    modifiers = (one for noun in later if not graph.is_event(noun) for one in graph.modifiers(noun))
    return any(one.words and one in stretch.atoms for one in modifiers)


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


def _is_prepositional(phrase: Phrase) -> bool:
    return phrase.graph.words[phrase.places[0]].pos in ("IN", "TO")
