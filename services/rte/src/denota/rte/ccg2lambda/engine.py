"""From problems to answers: a parser, `semparse.py`, and then `prove.py` or our prover."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from threading import Lock
from typing import Any
from xml.etree.ElementTree import Element

from denota.core.errors import UnavailableError
from denota.rte.answer import Answer
from denota.rte.ccg import parser
from denota.rte.ccg2lambda import candc, documents, startup
from denota.rte.ccg2lambda.conventions import Untranslatable, to_candc
from denota.rte.ccg2lambda.installation import Installation
from denota.rte.ccg2lambda.process import TimedOut
from denota.rte.ccg2lambda.proofs import read_proof
from denota.rte.ccg2lambda.settings import Ccg2lambdaSettings
from denota.rte.logic.engine import Logic
from denota.rte.problem import Problem

BATCH = 16
"""Problems for one run of a script, which takes seconds to load NLTK and WordNet."""
CHECK_SECONDS = 100
"""The least time limit of the start-up check, which a user's short one must not fail."""
_PROVER_LOCK = Lock()


class Ccg2lambda:
    """Raises `UnavailableError` unless the installation proves what it is known to prove."""

    def __init__(self, settings: Ccg2lambdaSettings | None = None) -> None:
        settings = settings or Ccg2lambdaSettings.read()
        seconds = max(settings.timeout, CHECK_SECONDS)
        patient = Installation(settings.model_copy(update={"timeout": seconds}))
        logic = Logic()
        try:
            candc_folder = candc.locate(patient)
            startup.check(patient, Pipeline(patient, candc_folder, logic).answer_all)
        except TimedOut:
            raise UnavailableError(f"ccg2lambda did not respond in {seconds:g} seconds.") from None
        self._pipeline = Pipeline(Installation(settings), candc_folder, logic)

    def answer(self, problem: Problem) -> Answer:
        return next(self.answer_all([problem]))

    def answer_all(self, problems: Sequence[Problem]) -> Iterator[Answer]:
        """One answer a problem, in order."""
        return self._pipeline.answer_all(problems)


@dataclass(frozen=True)
class _Reading:
    """A text's `<sentence>`, if it has a derivation, and else perhaps the reason."""

    element: Element | None
    note: str = ""


class Pipeline:
    """The engine without its check. Threads may share it."""

    def __init__(self, installation: Installation, candc_folder: str | None, logic: Logic) -> None:
        self._installation = installation
        self._candc_folder = candc_folder
        self._logic = logic

    def answer_all(self, problems: Sequence[Problem]) -> Iterator[Answer]:
        for start in range(0, len(problems), BATCH):
            yield from self._answer_batch(problems[start : start + BATCH])

    def _answer_batch(self, problems: Sequence[Problem]) -> list[Answer]:
        texts = list(dict.fromkeys(text for problem in problems for text in problem.texts))
        try:
            readings = dict(zip(texts, self._compose(self._parse(texts)), strict=True))
        except TimedOut:
            # These scripts do not say which sentence held them up.
            if len(problems) > 1:
                return [answer for problem in problems for answer in self._answer_batch([problem])]
            unread = _unproved(problems[0], dict.fromkeys(texts, _Reading(None)))
            return [unread.model_copy(update={"decided_by": "timeout"})]
        answers = [_unproved(problem, readings) for problem in problems]
        ready = [n for n, answer in enumerate(answers) if answer.decided_by == "no_proof"]
        if self._installation.settings.prover == "z3":
            verdicts = [self._judge(answers[n]) for n in ready]
        else:
            elements = {text: r.element for text, r in readings.items() if r.element is not None}
            proofs = self._prove([[elements[text] for text in problems[n].texts] for n in ready])
            verdicts = [self._vetted(answers[n], p) for n, p in zip(ready, proofs, strict=True)]
        for n, verdict in zip(ready, verdicts, strict=True):
            answers[n] = answers[n].model_copy(update=verdict)
        return answers

    def _parse(self, texts: Sequence[str]) -> list[_Reading]:
        if self._candc_folder:
            return list(map(_Reading, candc.parse(self._installation, self._candc_folder, texts)))
        return list(map(_our_reading, texts))

    def _compose(self, readings: list[_Reading]) -> list[_Reading]:
        parsed = [documents.make_safe(r.element) for r in readings if r.element is not None]
        if not parsed:
            return readings
        composed = self._installation.compose(documents.collect([parsed])).iter("sentence")
        return [r if r.element is None else replace(r, element=next(composed)) for r in readings]

    def _prove(self, problems: Sequence[Sequence[Element]]) -> list[dict[str, Any]]:
        if not problems:
            return []
        try:
            root = self._installation.prove(documents.collect(problems))
        except TimedOut as stop:
            # It writes the proofs only at the end, so those before the slow one are found again.
            slow = min(stop.output.count(b"\n"), len(problems) - 1)
            before, after = self._prove(problems[:slow]), self._prove(problems[slow + 1 :])
            return [*before, {"decided_by": "timeout"}, *after]
        return [read_proof(proof) for proof in root.iterfind("document/proof")]

    def _judge(self, answer: Answer) -> dict[str, Any]:
        sentences = (*answer.premises, answer.hypothesis)
        formulas = (documents.read_formula(sentence.formula or "") for sentence in sentences)
        *premises, hypothesis = (formula for formula in formulas if formula is not None)
        with _PROVER_LOCK:
            return dict(vars(self._logic.judge(premises, hypothesis)))

    def _vetted(self, answer: Answer, verdict: dict[str, Any]) -> dict[str, Any]:
        """Anything follows from premises that contradict each other, and Coq would say so."""
        if "label" in verdict and self._judge(answer)["decided_by"] == "inconsistent_premises":
            return {"decided_by": "inconsistent_premises"}
        return verdict


def _our_reading(text: str) -> _Reading:
    if not (derivations := parser.parse(text)):
        return _Reading(None)
    try:
        return _Reading(documents.sentence_element(to_candc(derivations[0])))
    except Untranslatable as error:
        return _Reading(None, f'ccg2lambda\'s templates would misread "{error}".')


def _unproved(problem: Problem, readings: dict[str, _Reading]) -> Answer:
    sentences = [documents.read_sentence(text, readings[text].element) for text in problem.texts]
    notes = [readings[text].note for text in problem.texts if readings[text].note]
    notes += [
        f'ccg2lambda\'s templates gave no formula for "{sentence.text}".'
        for sentence in sentences
        if sentence.derivation and not sentence.formula
    ]
    return Answer(
        label="neutral",
        decided_by="no_proof" if all(sentence.formula for sentence in sentences) else "no_parse",
        engine="ccg2lambda",
        premises=tuple(sentences[:-1]),
        hypothesis=sentences[-1],
        notes=tuple(dict.fromkeys(notes)),
    )
