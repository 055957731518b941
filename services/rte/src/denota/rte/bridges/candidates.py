"""The steps that might close the gaps of a match, each as two phrases and an axiom."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from denota.rte.bridges.excerpts import excerpts
from denota.rte.bridges.formulas import exclusion, implication
from denota.rte.bridges.gaps import Gap, gaps_of
from denota.rte.bridges.graph import Atom, nodes_of, words_of
from denota.rte.bridges.limits import may_entail, may_exclude, may_paraphrase
from denota.rte.bridges.matching import Match
from denota.rte.bridges.rewording import Alignment
from denota.rte.bridges.stretches import Comparison
from denota.rte.bridges.wording import Phrase, Step

MAX_BRIDGES = 3
MAX_GAPS = MAX_BRIDGES + 1
"""The prover may close one by itself, with an axiom that the match does not know."""
MAX_ALTERNATIVES = 3


@dataclass(frozen=True)
class Candidate:
    premise: Phrase
    hypothesis: Phrase
    relation: Literal["entails", "excludes"]
    formula: str

    @property
    def context(self) -> tuple[str, str]:
        """Two sentences that differ only in the two phrases."""
        return self.hypothesis.in_context(self.premise)


Plan = list[list[Candidate]]
"""For each gap, the candidates of which any one would close it, likeliest first."""


def entailing(match: Match) -> Iterator[Plan]:
    """Ways to close every gap, the most readable first. With no gap, the plan is empty."""
    # An axiom cannot turn one name into another.
    named = {atom.nodes[0] for atom in match.missing if atom.is_name}
    match = match.keeping(match.images.keys() - named)
    if renaming := _renaming(match):
        first = _plan(match, [renaming.phrases(MAX_ALTERNATIVES)])
        yield from (first + rest for rest in _plans(match.granting(renaming.atoms)) if first)
    yield from _plans(match)
    # Given only the new words, the prover may find a reading on which the links agree.
    words = ([one for one in match.missing if one.nodes == (node,)] for node in match.images)
    gaps = [Gap(match, atoms, match) for atoms in words if atoms]
    if len(gaps) <= MAX_GAPS:
        yield _plan(match, (gap.phrases(MAX_ALTERNATIVES) for gap in gaps))


def paraphrasing(match: Match) -> Iterator[Plan]:
    """Ways to close every gap that trust the words more than the parses."""
    comparison = Comparison.of(match)
    match = comparison.match
    for stretches in (steps, []) if (steps := comparison.steps()) else ([],):
        closed = {atom for _, wanted in stretches for atom in wanted.atoms}
        gaps = [[step] for step in stretches] + [
            excerpts(match, left)[:MAX_ALTERNATIVES] or gap.phrases(1)
            for gap in gaps_of(match, match)
            if (left := [atom for atom in gap.atoms if atom not in closed])
        ]
        if len(gaps) <= MAX_GAPS:
            yield _plan(match, ([one for one in gap if may_paraphrase(*one)] for gap in gaps))


def _renaming(match: Match) -> Gap | None:
    """The subject's new noun, if it is only a part of a gap. It makes a step of its own."""
    subject = match.goal.subject or ""
    if match.images.get(subject, "") != match.source.subject or match.is_firm(subject):
        return None
    (gap,) = (gap for gap in gaps_of(match, match) if subject in gap.anchors)
    nouns = [atom for atom in gap.atoms if atom in match.goal.heads(subject)]
    has_verb = any(map(match.goal.is_event, nodes_of(gap.atoms)))
    return Gap(match, nouns, match) if has_verb else None


def _plans(match: Match) -> Iterator[Plan]:
    if len(steps := list(_reworded(Alignment(match)))) <= MAX_GAPS:
        yield _plan(match, steps)
    for gaps in _divisions(match):
        if 0 < len(gaps) <= MAX_GAPS:
            yield _plan(gaps[0].match, (gap.phrases(MAX_ALTERNATIVES) for gap in gaps))


def _reworded(alignment: Alignment) -> Iterator[list[Step]]:
    """For each gap that no earlier step closes, the steps that might."""
    closed: set[Atom] = set()
    for gap in alignment.gaps:
        if closed.isdisjoint(gap.atoms):
            steps = alignment.steps(gap) or gap.phrases(MAX_ALTERNATIVES)
            new = {*steps[0][1].atoms} - gap.match.supports.keys() if steps else set()
            yield [step for step in steps if new <= {*step[1].atoms}][:MAX_ALTERNATIVES]
            closed |= new


def _plan(match: Match, gaps: Iterable[Sequence[Step]]) -> Plan:
    return [
        [Candidate(*step, "entails", implication(match, *step)) for step in allowed]
        for steps in gaps
        if (allowed := [step for step in steps if may_entail(*step)])
    ]


def excluding(match: Match) -> list[Candidate]:
    """Any one of these would make the two sides describe different things."""
    alignment = Alignment(match)
    reworded = [(gap, alignment.steps(gap)[:1]) for gap in alignment.gaps]
    others = [
        (gap, gap.start().phrases(MAX_ALTERNATIVES)) for gaps in _divisions(match) for gap in gaps
    ]
    options = [
        [
            Candidate(given, wanted, "excludes", exclusion(gap.match, given, wanted))
            for given, wanted in steps
            # A phrase that only repeats what both sides say excludes nothing.
            if words_of({*given.atoms} - {*gap.match.supports.values()})
            # Almost any two unrelated clauses pass for contradictory, which would explain nothing.
            and not (wanted.verbs_with_subject or gap.restates(given, wanted))
            and may_exclude(match, given, wanted)
        ]
        for gap, steps in reworded + others
    ]
    # Words that WordNet relates, as it does opposites, are the likeliest to be the reason.
    options.sort(key=lambda own: not (own and own[0].premise.is_related_to(own[0].hypothesis)))
    distinct: dict[tuple[str, str], Candidate] = {}
    for one in (
        own[rank] for rank in range(MAX_ALTERNATIVES) for own in options if rank < len(own)
    ):
        distinct.setdefault((one.premise.text, one.hypothesis.text), one)
    return list(distinct.values())[: 2 * MAX_ALTERNATIVES]


def _divisions(match: Match) -> list[list[Gap]]:
    """The gaps word by word, and the gaps as whole phrases that only the shared things part."""
    subject = match.goal.subject
    loose = match.keeping([node for node in match.images if match.is_firm(node) or node == subject])
    matches = [match] if loose.images == match.images else [match, loose]
    return sorted((gaps_of(one, match) for one in matches), key=len)
