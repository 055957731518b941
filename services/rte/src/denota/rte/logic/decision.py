"""A verdict that holds however the sentences are read, of the ways that are nearly as likely."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from denota.rte.axioms.knowledge import Knowledge
from denota.rte.lexicon.words import word_set
from denota.rte.logic.judgement import Case, Verdict
from denota.rte.logic.readings import Readings
from denota.rte.problem import Label
from denota.rte.prover.solver import Solver
from denota.rte.semantics.composition import Reading

RIVAL_NOTE = "There is a proof on one reading, but not on the one shown, which is nearly as likely."
MAX_REATTACHED = 2
_AUXILIARIES = word_set("is are was were be being")

Choice = tuple[Reading, ...]
"""A reading of each premise, then one of the hypothesis."""


class Decision(NamedTuple):
    verdict: Verdict
    case: Case
    readings: Choice
    notes: tuple[str, ...] = ()


def decide(sentences: Sequence[Readings], knowledge: Knowledge, solver: Solver) -> Decision:
    """Each near reading of a premise has to prove a reading of the hypothesis, and each near
    reading of that has to be proved by one of the premises.

    A phrase that both sides have is taken the same way on both, so a reading may be matched by one
    that attaches such a phrase in a less likely place.
    """
    trial = _Trial(sentences, knowledge, solver)
    best = tuple(one.best for one in sentences if one.best)
    verdict = trial.verdict(best)
    if verdict and verdict.decided_by != "proof":
        return Decision(verdict, trial.case(best), best)
    # Another reading cannot supply a missing word, and then the solver is not even called.
    if not verdict and (solver.gave_up or not (solver.was_needed or _has_no_new_word(best))):
        return trial.failure(best)
    proved = trial.first_proof(trial.with_any_hypothesis(best))
    if not proved or not (verdict := trial.verdict(proved)):
        return trial.failure(best)
    goal = sentences[-1]
    read_alike = goal.is_shared_doubt(proved[-1], best[:-1]) or goal.is_settled(
        proved[-1], best[-1], best[:-1]
    )
    if not (read_alike or trial.first_proof(trial.with_any_premise(best), verdict.label)):
        return trial.failure(best)
    for at, sentence in enumerate(sentences):
        is_last = at == len(best) - 1
        matches = trial.with_any_premise if is_last else trial.with_any_hypothesis
        for rival in sentence.rivals:
            if sentence.is_shared_doubt(rival, best[:-1] if is_last else best[-1:]):
                continue
            if is_last and goal.is_settled(proved[-1], rival, best[:-1]):
                continue
            choice = _with(best, at, rival)
            if not trial.first_proof(matches(choice), verdict.label):
                return trial.failure(choice, RIVAL_NOTE)
    return Decision(verdict, trial.case(proved), proved)


def _has_no_new_word(choice: Choice) -> bool:
    *given, wanted = (
        {t.word for t in one.derivation.tokens() if t.pos[0] in "NVJ"} for one in choice
    )
    return wanted - _AUXILIARIES <= set().union(*given)


def _with(choice: Choice, at: int, reading: Reading) -> Choice:
    return (*choice[:at], reading, *choice[at + 1 :])


class _Trial:
    def __init__(self, sentences: Sequence[Readings], knowledge: Knowledge, solver: Solver) -> None:
        self._sentences, self._knowledge, self._solver = sentences, knowledge, solver
        self._tried: dict[Choice, tuple[Verdict | None, Case]] = {}

    def verdict(self, choice: Choice) -> Verdict | None:
        if choice not in self._tried:
            *premises, hypothesis = (reading.formula for reading in choice)
            case = Case(premises, hypothesis, self._knowledge)
            self._tried[choice] = case.decide(self._solver), case
        return self._tried[choice][0]

    def case(self, choice: Choice) -> Case:
        return self._tried[choice][1]

    def failure(self, choice: Choice, *notes: str) -> Decision:
        case = self.case(choice)
        return Decision(case.undecided(self._solver), case, choice, notes)

    def first_proof(self, choices: Iterable[Choice], label: Label | None = None) -> Choice | None:
        for choice in choices:
            found = self.verdict(choice)
            if found and found.decided_by == "proof" and label in (None, found.label):
                return choice
        return None

    def with_any_hypothesis(self, choice: Choice) -> Iterator[Choice]:
        yield choice
        yield from self._varied(choice, len(choice) - 1, choice[:-1])

    def with_any_premise(self, choice: Choice) -> Iterator[Choice]:
        yield choice
        for at in range(len(choice) - 1):
            yield from self._varied(choice, at, choice[-1:])

    def _varied(self, choice: Choice, at: int, other_side: Choice) -> Iterator[Choice]:
        sentence = self._sentences[at]
        yield from (_with(choice, at, rival) for rival in sentence.rivals)
        for reading in islice(sentence.reattached(other_side), MAX_REATTACHED):
            yield _with(choice, at, reading)
