"""The steps that might close the gaps of a match, each as two phrases and an axiom."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from denota.rte.bridges.excerpts import excerpts
from denota.rte.bridges.formulas import exclusion, implication
from denota.rte.bridges.gaps import Gap, gaps_of
from denota.rte.bridges.graph import nodes_of, words_of
from denota.rte.bridges.limits import are_opposites_now, may_entail, may_exclude, may_paraphrase
from denota.rte.bridges.matching import Match
from denota.rte.bridges.stretches import Alignment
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
    def readings(self) -> list[tuple[str, str]]:
        """The pairs of sentences on each of which it has to hold. The first gives its context.

        A network finds "speaks French" to contradict "speaks German", though one may speak both.
        It does not once the second sentence ends in "too".
        """
        readings = self.hypothesis.readings(self.premise)
        if self.relation == "excludes" and not are_opposites_now(self.premise, self.hypothesis):
            readings += [(first, f"{second[:-1]} too.") for first, second in readings]
        return readings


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


def moving(match: Match) -> Iterator[Plan]:
    """Ways to close every gap, of which some take phrases that stand in different places."""
    alignment = Alignment(match)
    match = alignment.match
    for stretches in (steps, []) if (steps := alignment.steps()) else ([],):
        moved = [
            excerpts(match, gap.atoms) or gap.phrases(1) for gap in _left_open(match, stretches)
        ]
        if len(stretches + moved) <= MAX_GAPS:
            yield _plan(match, map(_paraphrases, stretches + moved))


def _left_open(match: Match, stretches: Sequence[Sequence[Step]]) -> list[Gap]:
    closed = {atom for steps in stretches for atom in steps[0][1].atoms}
    return [
        replace(gap, atoms=left)
        for gap in gaps_of(match, match)
        if (left := [atom for atom in gap.atoms if atom not in closed])
    ]


def _paraphrases(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if may_paraphrase(*step)][:MAX_ALTERNATIVES]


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
    alignment = Alignment(match)
    stretches = list(filter(None, map(_paraphrases, alignment.steps())))
    others = _left_open(alignment.match, stretches)
    if len(stretches) + len(others) <= MAX_GAPS:
        yield _plan(alignment.match, stretches + [gap.phrases(MAX_ALTERNATIVES) for gap in others])
    for gaps in _divisions(match):
        if 0 < len(gaps) <= MAX_GAPS:
            yield _plan(gaps[0].match, (gap.phrases(MAX_ALTERNATIVES) for gap in gaps))


def _plan(match: Match, gaps: Iterable[Sequence[Step]]) -> Plan:
    return [
        [Candidate(*step, "entails", implication(match, *step)) for step in allowed]
        for steps in gaps
        if (allowed := [step for step in steps if may_entail(*step)])
    ]


def excluding(match: Match) -> list[Candidate]:
    """Any one of these would make the two sides describe different things."""
    reworded = [
        (Gap(match, [*step[1].atoms], match), [step]) for step in Alignment(match).contrasts()
    ]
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
