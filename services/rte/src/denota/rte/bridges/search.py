"""Finding bridges that a judge accepts and that let the prover finish."""

from collections.abc import Generator, Iterator, Sequence
from itertools import product
from typing import NamedTuple, Protocol

from denota.rte.answer import Answer, Bridge
from denota.rte.axioms.files import parse_axiom
from denota.rte.bridges.candidates import MAX_BRIDGES, Candidate, Plan, entailing, excluding
from denota.rte.bridges.stalled import Stalled
from denota.rte.problem import Label

MAX_JUDGED = 6
"""Candidates for one problem. Each costs about as much as reading the problem itself."""


class Judge(Protocol):
    def judge(self, candidates: Sequence[Candidate]) -> list[Bridge | None]:
        """Each candidate on its own: a bridge if it is likely enough."""

    @property
    def knows_exclusion(self) -> bool: ...


class Goal(NamedTuple):
    stalled: Stalled
    label: Label


_Search = Generator[Candidate, Bridge | None, Answer | None]
"""It asks about one candidate at a time, and ends with the finished proof, if any."""


def bridged(goals: Sequence[Goal], judge: Judge) -> list[Answer | None]:
    """For each goal, a proof of its label with bridges. The judge gets questions in batches."""
    searches = {place: _search(goal, judge.knows_exclusion) for place, goal in enumerate(goals)}
    found: list[Answer | None] = [None] * len(goals)
    replies: dict[int, Bridge | None] = dict.fromkeys(searches)
    while replies:
        questions = {}
        for place, reply in replies.items():
            try:
                questions[place] = searches[place].send(reply)
            except StopIteration as end:
                found[place] = end.value
        verdicts = judge.judge(list(questions.values())) if questions else []
        replies = dict(zip(questions, verdicts, strict=True))
    return found


def _plans(goal: Goal, exclusion: bool) -> Iterator[Plan]:
    """Under negation a step runs the other way, from the hypothesis's phrase to the premise's."""
    stalled = goal.stalled
    ours, theirs = stalled.premises, stalled.hypothesis
    affirmed = stalled.match(ours.side(True), theirs.side(True))
    if goal.label == "entailment":
        denied = stalled.match(theirs.side(False), ours.side(False))
        yield from (a + b for a, b in product(entailing(affirmed), entailing(denied)))
        return
    yield from entailing(stalled.match(ours.side(True), theirs.side(False)))
    yield from entailing(stalled.match(theirs.side(True), ours.side(False)))
    # Several premises speak of many things, and a likeness of place is then too weak a link.
    if exclusion and len(stalled.problem.premises) == 1:
        yield from ([[candidate]] for candidate in excluding(affirmed))


def _search(goal: Goal, exclusion: bool) -> _Search:
    judged: dict[tuple[str, tuple[str, str]], Bridge | None] = {}

    def key(candidate: Candidate) -> tuple[str, tuple[str, str]]:
        return candidate.relation, candidate.context

    for plan in filter(None, _plans(goal, exclusion)):
        # Proving is cheaper than judging, and shows which gaps really need a bridge.
        tried = [gap[0].formula for gap in plan]
        proof, used = _prove(goal, tried)
        if not proof or len(used) > MAX_BRIDGES:
            continue
        accepted: list[Bridge] = []
        for gap in (plan[number] for number in used):
            for candidate in gap:
                if key(candidate) not in judged:
                    if len(judged) == MAX_JUDGED:
                        return None
                    judged[key(candidate)] = yield candidate
                if bridge := judged[key(candidate)]:
                    accepted.append(bridge.model_copy(update={"formula": candidate.formula}))
                    break
            else:
                break
        else:
            if (formulas := [bridge.formula for bridge in accepted]) != tried:
                proof, used = _prove(goal, formulas)
            if proof and len(used) == len(accepted):
                return proof.model_copy(update={"decided_by": "bridges", "bridges": (*accepted,)})
    return None


def _prove(goal: Goal, formulas: Sequence[str]) -> tuple[Answer | None, list[int]]:
    """A proof of the goal's label that needs some of the formulas, and their positions."""
    sources = [f"bridge {number}" for number in range(len(formulas))]
    answer = goal.stalled.assuming(list(map(parse_axiom, formulas, sources)))
    used = sorted({sources.index(one.source) for one in answer.axioms if one.source in sources})
    if not (used and answer.decided_by == "proof" and answer.label == goal.label):
        return None, []
    others = tuple(axiom for axiom in answer.axioms if axiom.source not in sources)
    return answer.model_copy(update={"axioms": others}), used
