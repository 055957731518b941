"""Gaps worded as the stretches in which two sentences differ, between words that they share.

Such phrases read as they were written, and one can stand in the other's place however the two
sentences were parsed.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import chain, product, starmap

from denota.rte.bridges.gaps import Gap, gaps_of
from denota.rte.bridges.graph import Atom, Graph, Node, nodes_of, words_of
from denota.rte.bridges.matching import Match, are_related
from denota.rte.bridges.wording import MAX_WORDS, Phrase, Step


@dataclass(frozen=True)
class Alignment:
    """The words of a match's two sides, laid next to each other."""

    match: Match

    @cached_property
    def gaps(self) -> list[Gap]:
        return gaps_of(self.match, self.match)

    def steps(self, gap: Gap) -> list[Step]:
        """Those that close one of `gaps`, and maybe others beside it, likeliest first."""
        found = {(step[0].text, step[1].text): step for step in self._steps(gap)}
        return sorted(found.values(), key=self._cost)

    @cached_property
    def _shared(self) -> dict[int, int]:
        """For each word of the goal that the source supplies, the word that does."""
        return {
            theirs: ours
            for wanted, given in self.match.supports.items()
            for theirs, ours in zip(sorted(wanted.words), sorted(given.words), strict=False)
        }

    @cached_property
    def _bounds(self) -> list[tuple[int, int]]:
        """Places of source and goal words that stand for each other, in the order of both.

        A step's two phrases lie between two of them.
        """
        source, goal = self.match.source, self.match.goal
        heads = {goal.place(node): source.place(image) for node, image in self.match.images.items()}
        ours, theirs = sorted(words_of(source.atoms)), sorted(words_of(goal.atoms))
        lemmas = {at: source.words[at].lemma for at in ours}
        like = heads | self._shared
        matcher = SequenceMatcher(
            a=list(lemmas.values()),
            b=[lemmas.get(like.get(at, -1), goal.words[at].lemma) for at in theirs],
            autojunk=False,
        )
        inner = [
            (ours[block.a + step], theirs[block.b + step])
            for block in matcher.get_matching_blocks()
            for step in range(block.size)
        ]
        return [(-1, -1), *inner, (len(source.words), len(goal.words))]

    def _places(self, gap: Gap) -> set[int]:
        """The words that a phrase needs to state the gap. A bare role needs both its ends."""
        goal, said = self.match.goal, nodes_of(atom for atom in gap.atoms if atom.words)
        roles = (atom for atom in gap.atoms if {*atom.nodes}.isdisjoint(said))
        return words_of([*gap.atoms, *(one for n in nodes_of(roles) for one in goal.heads(n))])

    def _steps(self, gap: Gap) -> Iterator[Step]:
        if not (places := self._places(gap)):
            return
        before = [pair for pair in self._bounds if pair[1] < min(places)][-MAX_WORDS:]
        after = [pair for pair in self._bounds if pair[1] > max(places)][:MAX_WORDS]
        for left, right in product(before, after):
            if not (wanted := self._wanted(range(left[1] + 1, right[1]))):
                continue
            # What the source adds after the last shared word is dropped if there is no room.
            last = self._shared.get(wanted.places[-1], right[0])
            stops = right[0], min(last + 1, right[0])
            whole = [(self._given(range(left[0] + 1, stop), wanted), wanted) for stop in stops]
            for step in chain(whole, starmap(self._shortened, whole)):
                if all(phrase.places and phrase.fits for phrase in step) and self._is_step(*step):
                    yield step
                    break

    def _wanted(self, places: range) -> Phrase | None:
        """The goal's words there. None if they would state only a part of some gap."""
        inside = [gap for gap in self.gaps if {*places} >= self._places(gap) != set()]
        missing = [atom for gap in inside for atom in gap.atoms]
        written = _atoms_in(self.match.goal, places)
        if any(atom.words and atom not in (*missing, *self.match.supports) for atom in written):
            return None
        known = (atom for atom in written if atom in self.match.supports)
        return Phrase(self.match.goal, (*known, *missing))

    def _given(self, places: range, wanted: Phrase) -> Phrase:
        """The source's words there, less those that are about something else."""
        source, images = self.match.source, self.match.images
        topics = (atom.nodes[0] for atom in wanted.atoms if atom.words)
        shared = {images[node] for node in topics if node in images}
        written = Graph(source.words, _atoms_in(source, places, shared))
        reached = {node for start in shared & {*written.nodes} for node in written.paths(start)}
        return Phrase(source, tuple(atom for atom in written.atoms if atom.nodes[0] in reached))

    def _shortened(self, given: Phrase, wanted: Phrase) -> Step:
        """Without the modifiers that both have."""
        goal, supports = self.match.goal, self.match.supports
        nouns = (one.nodes[0] for one in wanted.atoms if one.is_head)
        shared = {one for noun in nouns for one in goal.modifiers(noun) if one in supports}
        repeated = {supports[one] for one in shared}
        return (
            Phrase(given.graph, tuple(one for one in given.atoms if one not in repeated)),
            Phrase(goal, tuple(one for one in wanted.atoms if one not in shared)),
        )

    def _is_step(self, given: Phrase, wanted: Phrase) -> bool:
        """Whether they are two whole phrases that differ, and leave the rest as it is."""
        ours, theirs = words_of(given.atoms), words_of(wanted.atoms)
        if any((at in theirs) != (own in ours) for at, own in self._shared.items()):
            return False
        if given.lemmas == wanted.lemmas or theirs == words_of(wanted.graph.atoms):
            return False
        verbs, phrases = given.verbs_with_subject | wanted.verbs_with_subject, (given, wanted)
        if any(verbs.intersection(pair) for pair in self.match.images.items()):
            return False  # It is a clause, and not a phrase.
        if all(len(atom.nodes) > 1 for phrase in phrases for atom in phrase.atoms):
            return True  # One preposition stands for another.
        missing, spare = self._differences(given, wanted)
        has_content = bool(spare) or any(len(atom.nodes) == 1 for atom in missing)
        return has_content and all(p.hangs_together and not _is_cut_short(p) for p in phrases)

    def _differences(self, given: Phrase, wanted: Phrase) -> tuple[list[Atom], list[Atom]]:
        """The atoms that only the wanted phrase has, and the words that only the given one has."""
        supports = self.match.supports
        spare = [atom for atom in given.atoms if atom.words and atom not in supports.values()]
        return [atom for atom in wanted.atoms if atom not in supports], spare

    def _cost(self, step: Step) -> tuple[int, ...]:
        """A good step has a reason for what is new, joins like phrases, and is short."""
        (given, wanted), match = step, self.match
        ours, theirs = words_of(given.atoms), words_of(wanted.atoms)
        missing, spare = self._differences(given, wanted)
        is_related = any(
            are_related(*pair) and len(pair[0].nodes) == 1 for pair in product(spare, missing)
        )
        nouns = (atom.nodes[-1] for atom in missing)
        is_whole = not any(max(theirs) < match.goal.place(noun) for noun in nouns)
        are_unlike = _is_prepositional(given) != _is_prepositional(wanted)
        return not is_related, are_unlike, not is_whole, len(ours) + len(theirs)


def _atoms_in(graph: Graph, places: range, beside: Collection[Node] = ()) -> list[Atom]:
    """The atoms of these words, and the roles that join them to each other and to some nodes."""
    worded = [atom for atom in graph.atoms if atom.words and atom.words <= {*places}]
    named = {*nodes_of(atom for atom in worded if atom in graph.heads(atom.nodes[0]))}
    roles = (atom for atom in graph.atoms if not atom.words and named.intersection(atom.nodes))
    return worded + [role for role in roles if named.union(beside).issuperset(role.nodes)]


def _is_cut_short(phrase: Phrase) -> bool:
    """Whether it has a preposition or a modifier without the noun that follows."""
    graph, words = phrase.graph, words_of(phrase.atoms)
    later = (n for n in graph.nodes if max(words) < graph.place(n) < len(graph.words))
    return any(
        atom.words and (atom.nodes[-1] == noun or atom in graph.modifiers(noun))
        for noun in later
        if not graph.is_event(noun)
        for atom in phrase.atoms
    )


def _is_prepositional(phrase: Phrase) -> bool:
    return any(len(atom.nodes) > 1 and phrase.places[0] in atom.words for atom in phrase.atoms)
