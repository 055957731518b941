"""The logic engine: parse, compose, prove."""

import logging
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from denota.rte.answer import Answer, Sentence
from denota.rte.axioms.files import WrittenAxiom, read_axioms, read_verbocean
from denota.rte.axioms.knowledge import Knowledge
from denota.rte.ccg.parser import scored_parses, why_unread
from denota.rte.logic.decision import decide
from denota.rte.logic.judgement import Case, Verdict
from denota.rte.logic.readings import Parses, Readings
from denota.rte.problem import Problem
from denota.rte.prover.solver import Solver
from denota.rte.semantics.composition import Reading
from denota.rte.semantics.reduction import UnsupportedError
from denota.rte.semantics.templates import BUILT_IN, Templates
from denota.rte.semantics.terms import Term
from denota.rte.settings import EntailmentSettings

REMEMBERED_SENTENCES = 256
INTERNAL_ERROR = "Denota failed on this pair, through a fault of its own."
_UNPARSED = "It has no usable derivation."

_log = logging.getLogger(__name__)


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
        self.readings = lru_cache(maxsize=REMEMBERED_SENTENCES)(self._read)

    def _read(self, text: str) -> Readings:
        parses = scored_parses(text)
        return Readings(parses, self._templates, "" if parses else why_unread(text))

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
        try:
            return self._examine(problem, parses, axioms)
        except Exception as error:  # A fault of ours must not cost the other pairs their answers.
            _log.exception("The logic engine failed on a pair.")
            *premises, hypothesis = (Sentence(text=text) for text in problem.texts)
            note = f"{INTERNAL_ERROR} {type(error).__name__}: {error}"
            answer = Answer(
                label="neutral", decided_by="no_parse", engine="logic", premises=tuple(premises),
                hypothesis=hypothesis, notes=(note,),
            )  # fmt: skip
            return answer, None

    def _examine(
        self, problem: Problem, parses: Sequence[Parses] | None, axioms: Sequence[WrittenAxiom]
    ) -> tuple[Answer, Case | None]:
        texts = problem.texts
        if parses is None:
            sentences = [self.readings(text) for text in texts]
        else:
            sentences = [Readings(one, self._templates, _UNPARSED) for one in parses]
        chosen: Sequence[Reading | None] = [sentence.best for sentence in sentences]
        verdict, case = Verdict("neutral", "no_parse"), None
        notes = tuple(
            f'"{text}": {one.failure}'
            for text, one in zip(texts, sentences, strict=True)
            if not one.best
        )
        if all(chosen):
            knowledge = self._knowledge.extended(axioms)
            verdict, case, chosen, notes = decide(sentences, knowledge, self._solver())
        *premises, hypothesis = (
            one.shown(text, reading)
            for text, one, reading in zip(texts, sentences, chosen, strict=True)
        )
        answer = Answer(
            engine="logic", premises=tuple(premises), hypothesis=hypothesis, notes=notes,
            **vars(verdict),
        )  # fmt: skip
        return answer, case
