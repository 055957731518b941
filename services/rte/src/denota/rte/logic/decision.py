"""A verdict that holds however the sentences are read, of the ways that are nearly as likely."""

from collections.abc import Sequence
from typing import NamedTuple

from denota.rte.axioms.knowledge import Knowledge
from denota.rte.logic.judgement import Case, Verdict
from denota.rte.logic.readings import Readings
from denota.rte.prover.solver import Solver
from denota.rte.semantics.composition import Reading

RIVAL_NOTE = "There is a proof on one reading, but not on the one shown, which is nearly as likely."


class Decision(NamedTuple):
    """The readings are those of the case: one for each premise, then the hypothesis's."""

    verdict: Verdict
    case: Case
    readings: Sequence[Reading]
    notes: tuple[str, ...] = ()


def decide(sentences: Sequence[Readings], knowledge: Knowledge, solver: Solver) -> Decision:
    """Each reading of the premises has to prove a reading of the hypothesis, and each of those has
    to be proved by one. So an ambiguous phrase on both sides is taken the same way on both.
    """
    *premises, hypothesis = best = [one.best for one in sentences if one.best]
    tried: dict[tuple[Reading, ...], tuple[Verdict | None, Case]] = {}

    def attempt(*readings: Reading) -> Verdict | None:
        if readings not in tried:
            case = Case([one.formula for one in readings[:-1]], readings[-1].formula, knowledge)
            tried[readings] = case.decide(solver), case
        return tried[readings][0]

    def failure(readings: tuple[Reading, ...], *notes: str) -> Decision:
        case = tried[readings][1]
        return Decision(case.undecided(solver), case, readings, notes)

    verdict = attempt(*best)
    if verdict and verdict.decided_by != "proof":
        return Decision(verdict, tried[tuple(best)][1], best)
    # Another attachment cannot supply a missing word, and then the solver is not even called.
    if not verdict and (solver.gave_up or not solver.was_needed):
        return failure(tuple(best))
    goals = [hypothesis, *sentences[-1].rivals]
    proved = next((goal for goal in goals if attempt(*premises, goal)), None)
    if proved is None or not (verdict := attempt(*premises, proved)):
        return failure(tuple(best))
    grounds = [premises] + [
        [*premises[:at], rival, *premises[at + 1 :]]
        for at, sentence in enumerate(sentences[:-1])
        for rival in sentence.rivals
    ]
    rows = [[(*ground, goal) for goal in goals] for ground in grounds]
    for pairings in (*rows, *zip(*rows, strict=True)):
        outcomes = (attempt(*pairing) for pairing in sorted(pairings, key=lambda p: p not in tried))
        if not any(one and one.label == verdict.label for one in outcomes):
            return failure(pairings[0], RIVAL_NOTE)
    return Decision(verdict, tried[(*premises, proved)][1], [*premises, proved])
