"""Finding bridges that a judge accepts and that let the prover finish."""

import logging
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import cache, partial
from itertools import product
from typing import NamedTuple, Protocol

from denota.rte.answer import Answer, Bridge
from denota.rte.bridges.candidates import (
    MAX_BRIDGES,
    Candidate,
    Plan,
    entailing,
    excluding,
    moving,
)
from denota.rte.bridges.excerpts import Excerpt
from denota.rte.bridges.formulas import conjoined
from denota.rte.bridges.matching import Match
from denota.rte.bridges.stalled import ASSUMED, Stalled
from denota.rte.problem import Label

MAX_JUDGED = 8
"""Candidates for one problem. Each costs about as much as reading the problem itself."""
MAX_READINGS = 3

_log = logging.getLogger(__name__)


class Judge(Protocol):
    def judge(self, candidates: Sequence[Candidate]) -> list[Bridge | None]:
        """Each candidate on its own: a bridge if it is likely enough."""

    @property
    def knows_exclusion(self) -> bool: ...


class Goal(NamedTuple):
    stalled: Stalled
    label: Label


_Planner = Callable[[Match], Iterator[Plan]]
_Prove = Callable[[tuple[str, ...]], tuple[Answer, list[int]]]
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
            except Exception:  # A fault of ours leaves this pair its guess, and spares the rest.
                _log.exception("The search for bridges failed on a pair.")
        verdicts = judge.judge(list(questions.values())) if questions else []
        replies = dict(zip(questions, verdicts, strict=True))
    return found


def _plans(goal: Goal, planner: _Planner, exclusion: bool) -> Iterator[Plan]:
    """Under negation a step runs the other way, from the hypothesis's phrase to the premise's."""
    stalled = goal.stalled
    ours, theirs = stalled.premises, stalled.hypothesis
    if goal.label == "entailment":
        affirmed = stalled.match(ours.side(True), theirs.side(True).with_open_pronouns(ours))
        denied = stalled.match(theirs.side(False), ours.side(False))
        yield from (a + b for a, b in product(planner(affirmed), planner(denied)))
        return
    yield from planner(stalled.match(ours.side(True), theirs.side(False)))
    yield from planner(stalled.match(theirs.side(True), ours.side(False)))
    # Several premises speak of many things, and a likeness of place is then too weak a link.
    if exclusion and len(stalled.problem.premises) == 1:
        affirmed = stalled.match(ours.side(True), theirs.side(True))
        yield from ([[candidate]] for candidate in excluding(affirmed))


def _attempts(goal: Goal, exclusion: bool) -> Iterator[tuple[_Planner, Plan]]:
    """Phrases in the same place come first, and then, if there is one premise, moved ones."""
    yield from ((entailing, plan) for plan in _plans(goal, entailing, exclusion) if plan)
    if len(goal.stalled.problem.premises) == 1:
        plans = _plans(goal, moving, exclusion=False)
        yield from ((moving, plan) for plan in plans if plan)


def _search(goal: Goal, exclusion: bool) -> _Search:
    judged: dict[tuple[object, ...], Bridge | None] = {}
    refused: set[tuple[str, str]] = set()
    prove = cache(partial(_prove, goal))
    for planner, plan in _attempts(goal, exclusion):
        accepted: list[Bridge] = []
        for gap in _needed(goal, plan, planner, prove):
            for candidate in gap:
                phrases = candidate.premise.text, candidate.hypothesis.text
                if isinstance(candidate.hypothesis, Excerpt) and phrases in refused:
                    continue  # What was refused in its place gets no second try.
                if (key := (candidate.relation, *candidate.readings)) not in judged:
                    if len(judged) == MAX_JUDGED:
                        return None
                    judged[key] = yield candidate
                if bridge := judged[key]:
                    accepted.append(bridge.model_copy(update={"formula": candidate.formula}))
                    break
                refused.add(phrases)
            else:
                break
        else:
            if accepted and (proof := _finished(accepted, prove)):
                return proof
    return None


def _needed(goal: Goal, plan: Plan, planner: _Planner, prove: _Prove) -> Plan:
    """The gaps that need a bridge, or none if bridges cannot finish the proof.

    Proving is cheaper than judging, so it comes first. A proof must hold on each likely reading
    of the sentences, and one on which it fails may have gaps of its own.
    """
    for _ in range(MAX_READINGS):
        answer, used = prove(tuple(gap[0].formula for gap in plan))
        if used:
            needed = [plan[number] for number in used]
            steps = {(gap[0].premise.text, gap[0].hypothesis.text) for gap in needed}
            return needed if len(steps) <= MAX_BRIDGES else []
        if not (rival := goal.stalled.as_read_in(answer)):
            break
        tried = {gap[0].formula for gap in plan}
        firsts = (
            next(filter(None, _plans(Goal(rival, goal.label), one, exclusion=False)), [])
            for one in dict.fromkeys((planner, moving))
        )
        untried = ([gap for gap in first if gap[0].formula not in tried] for first in firsts)
        if not (more := next(filter(None, untried), [])):
            break
        plan = plan + more
    return []


def _finished(accepted: Sequence[Bridge], prove: _Prove) -> Answer | None:
    """The proof with the bridges that it needs. A step with a formula for each reading is one."""
    answer, used = prove(tuple(bridge.formula for bridge in accepted))
    steps: dict[tuple[str, str], list[Bridge]] = defaultdict(list)
    for bridge in (accepted[number] for number in used):
        steps[bridge.premise, bridge.hypothesis].append(bridge)
    if not 0 < len(steps) <= MAX_BRIDGES:
        return None
    bridges = tuple(
        alike[0].model_copy(update={"formula": conjoined(one.formula for one in alike)})
        for alike in steps.values()
    )
    return answer.model_copy(update={"decided_by": "bridges", "bridges": bridges})


def _prove(goal: Goal, formulas: Sequence[str]) -> tuple[Answer, list[int]]:
    """Logic's answer with the formulas, and the positions of those that the goal's label needs."""

    def proves(answer: Answer) -> bool:
        return (answer.decided_by, answer.label) == ("proof", goal.label)

    needed = dict(enumerate(formulas))
    if not proves(answer := goal.stalled.assuming(formulas)):
        return answer, []
    # An answer lists the axioms of one reading's proof, and another reading may need more.
    for number in range(len(formulas) if len(formulas) > 1 else 0):
        others = {at: formula for at, formula in needed.items() if at != number}
        if others and proves(shorter := goal.stalled.assuming(list(others.values()))):
            answer, needed = shorter, others
    axioms = tuple(axiom for axiom in answer.axioms if axiom.source != ASSUMED)
    return answer.model_copy(update={"axioms": axioms}), list(needed)
