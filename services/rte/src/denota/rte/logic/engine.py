"""The logic engine: parse, compose, prove."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from pathlib import Path

from denota.rte.answer import Answer
from denota.rte.axioms.files import WrittenAxiom, read_axioms, read_verbocean
from denota.rte.axioms.knowledge import Knowledge
from denota.rte.ccg.parser import scored_parses
from denota.rte.logic.judgement import Case, Verdict
from denota.rte.logic.readings import Parses, Readings
from denota.rte.problem import Problem
from denota.rte.prover.solver import Solver
from denota.rte.semantics.composition import Reading
from denota.rte.semantics.discourse import discourse
from denota.rte.semantics.reduction import UnsupportedError
from denota.rte.semantics.templates import BUILT_IN, Templates
from denota.rte.semantics.terms import Term
from denota.rte.settings import EntailmentSettings

MAX_CASES = 6


class Logic:
    """Answers by proof.

    >>> Logic().answer(Problem(("A poodle is running.",), "A dog is running.")).label
    'entailment'
    """

    def __init__(self, settings: EntailmentSettings | None = None) -> None:
        self._settings = settings = settings or EntailmentSettings()
        self._templates = Templates(settings.templates or BUILT_IN)
        own = [axiom for path in settings.axioms for axiom in read_axioms(Path(path))]
        verbocean = read_verbocean(settings.verbocean) if settings.verbocean else None
        self._knowledge = Knowledge(own, verbocean)

    def answer(self, problem: Problem) -> Answer:
        return self.examine(problem)[0]

    def answer_all(self, problems: Sequence[Problem]) -> Iterator[Answer]:
        return map(self.answer, problems)

    def judge(self, premises: Sequence[Term], hypothesis: Term) -> Verdict:
        """The verdict on formulas from elsewhere."""
        try:
            case, solver = Case(premises, hypothesis, self._knowledge), self._solver()
        except UnsupportedError:
            return Verdict("neutral", "no_parse")
        return case.decide(solver) or case.undecided(solver)

    def _solver(self) -> Solver:
        return Solver(self._settings.proof_effort, self._settings.proof_seconds)

    def examine(
        self,
        problem: Problem,
        parses: Sequence[Parses] | None = None,
        axioms: Sequence[WrittenAxiom] = (),
    ) -> tuple[Answer, Case | None]:
        """The answer and its first-order case.

        `parses` stand in for the parser's, if given. `axioms` count as lines of an axiom file.
        """
        texts = problem.texts
        parses = parses or [scored_parses(text) for text in texts]
        shared = discourse((one[0][1] for one in parses if one), self._templates.lists)
        sentences = [Readings(one, self._templates, shared) for one in parses]
        chosen: Sequence[Reading | None] = [sentence.best for sentence in sentences]
        if all(chosen):
            verdict, case, chosen = self._decide(sentences, self._knowledge.extended(axioms))
        else:
            verdict, case = Verdict("neutral", "no_parse"), None
        shown = [
            one.shown(text, reading)
            for text, one, reading in zip(texts, sentences, chosen, strict=True)
        ]
        notes = [f'"{t}": {s.failure}' for t, s in zip(texts, sentences, strict=True) if not s.best]
        answer = Answer(
            engine="logic", premises=tuple(shown[:-1]), hypothesis=shown[-1], notes=tuple(notes),
            **vars(verdict),
        )  # fmt: skip
        return answer, case

    def _decide(
        self, sentences: Sequence[Readings], knowledge: Knowledge
    ) -> tuple[Verdict, Case, Sequence[Reading]]:
        """The likeliest readings decide. Failing that, a proof from nearly as likely ones does."""
        solver, first = self._solver(), None
        for readings in islice(_combinations(sentences), MAX_CASES):
            formulas = [reading.formula for reading in readings]
            case = Case(formulas[:-1], formulas[-1], knowledge)
            verdict = case.decide(solver)
            if verdict and (first is None or verdict.decided_by == "proof"):
                return verdict, case, list(readings)
            first = first or (case.undecided(solver), case, list(readings))
            # Another attachment cannot supply a missing word, but another part of speech can.
            if solver.gave_up or not (solver.was_needed or _tagged_unalike(readings)):
                break
        assert first
        return first


def _tagged_unalike(readings: Sequence[Reading]) -> bool:
    tokens = [token for reading in readings for token in reading.derivation.tokens()]
    return len({(token.word, token.pos[0]) for token in tokens}) > len({t.word for t in tokens})


def _combinations(sentences: Sequence[Readings]) -> Iterator[Sequence[Reading]]:
    best = [sentence.best for sentence in sentences if sentence.best]
    yield best
    # Two sentences may change their readings together. Of more, one changes at a time.
    if len(sentences) == 2:
        options = [[(0.0, s.best), *s.rivals] for s in sentences if s.best]
        ranked = [(a[0] + b[0], [a[1], b[1]]) for a, b in product(*options)][1:]
    else:
        ranked = [
            (loss, [*best[:at], rival, *best[at + 1 :]])
            for at, sentence in enumerate(sentences)
            for loss, rival in sentence.rivals
        ]
    yield from (readings for _, readings in sorted(ranked, key=lambda option: option[0]))
