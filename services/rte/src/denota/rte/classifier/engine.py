"""The second stage: bridges, or else a guess, for each answer that has no proof."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from denota.rte.answer import Answer
from denota.rte.bridges.judges import LEAST_BY_HEAD, PhotoJudge, TextJudge
from denota.rte.bridges.search import Goal, Judge, bridged
from denota.rte.classifier.evidence import verdict
from denota.rte.classifier.features import Measured, examine, measure, open_places, texts_of
from denota.rte.classifier.findings import findings
from denota.rte.classifier.linear import HEAD_SCORES, as_matrix, softmax
from denota.rte.classifier.nli import MAX_TOKENS, Read, TextPair
from denota.rte.classifier.stored import Classifier
from denota.rte.classifier.visual import entails
from denota.rte.grounding.photos import PhotoSource
from denota.rte.grounding.similarity import phrase_similarity
from denota.rte.logic.engine import Logic
from denota.rte.problem import LABELS, Label

_NOTES = {
    "timeout": "The prover ran out of time, so a proof may exist.",
    "no_parse": "The text has no parse, so only the cross-encoder read it. It knows only English.",
    "inconsistent_premises": "As logic reads it, the premise contradicts itself.",
}
_CUT = f"The cross-encoder read only {MAX_TOKENS} tokens, and the text is longer."


@dataclass(frozen=True)
class Decider:
    """`read` runs the classifier's cross-encoder, if it has one. `logic` finishes the proofs."""

    classifier: Classifier
    logic: Logic
    photos: PhotoSource | None = None
    read: Read | None = None

    def decide(self, answers: Sequence[Answer]) -> list[Answer]:
        """A prover's answers, in order, with the open ones decided.

        Bridges are sought only for the label that the classifier finds. It can so refuse a proof
        whose steps are each likely and whose conclusion is not, but it never makes a step likely.
        """
        decided = list(answers)
        places = open_places(answers, bool(self.classifier.neural))
        measured, notes = self.measure([answers[place] for place in places])
        goals = {}
        for place, one, own in zip(places, measured, notes, strict=True):
            guess = verdict(answers[place], self.classifier, one, self.photos)
            own = [*self._cautions(answers[place]), *own]
            decided[place] = guess.model_copy(update={"notes": (*guess.notes, *own)})
            is_sure = (guess.probabilities or {})[guess.label] >= self.classifier.sure_from
            if one.stalled and guess.label != "neutral" and is_sure:
                goals[place] = Goal(one.stalled, guess.label)
        if judge := self.judge:
            for place, proof in zip(goals, bridged(list(goals.values()), judge), strict=True):
                decided[place] = self._illustrated(proof) if proof else decided[place]
        return [one.model_copy(update={"engine": self.classifier.engine}) for one in decided]

    def measure(self, answers: Sequence[Answer]) -> tuple[list[Measured], list[list[str]]]:
        """Open answers' features, and what to note of each."""
        neural, sentences = self.classifier.neural, self.classifier.judges_by_photos
        if not (neural and self.read and answers):
            return measure(answers, self.logic, self.photos, sentences), [[] for _ in answers]
        outputs = self.read(list(map(texts_of, answers)))
        notes = [[_CUT] if cut else [] for cut in outputs.cut]
        if neural.head:
            measured = measure(answers, self.logic, self.photos, sentences)
            for one, scores in zip(measured, neural.head.scores(outputs.states), strict=True):
                one.features.update(zip(HEAD_SCORES, scores.tolist(), strict=True))
            return measured, notes
        measured = examine(answers, self.logic, self.photos)
        guesses = [LABELS[best] for best in outputs.logits.argmax(axis=1)]
        found = findings(answers, [one.stalled for one in measured], guesses, self._odds)
        for row, (one, finding) in enumerate(zip(measured, found, strict=True)):
            if finding:
                one.features[finding] = 1.0
                notes[row].append(f"The cross-encoder says {guesses[row]}. Logic rules: {finding}.")
            else:
                one.features.update(zip(HEAD_SCORES, outputs.logits[row].tolist(), strict=True))
        return measured, notes

    def _cautions(self, answer: Answer) -> list[str]:
        notes = [_NOTES[answer.decided_by]] if answer.decided_by in _NOTES else []
        if answer.engine != self.classifier.prover:
            notes.append(
                f"The classifier was calibrated on what {self.classifier.prover} leaves open, "
                f"not {answer.engine}."
            )
        return notes

    def _odds(self, pairs: Sequence[TextPair]) -> list[dict[Label, float]]:
        assert self.read
        outputs, neural = self.read(pairs), self.classifier.neural
        chances = softmax(outputs.logits.astype(np.float64))
        if neural and neural.head:
            # A step holds if it does in ordinary English, or by the conventions that were learnt.
            model = neural.steps or self.classifier.model
            scores = neural.head.scores(outputs.states).tolist()
            rows = [dict(zip(HEAD_SCORES, row, strict=True)) for row in scores]
            chances = np.maximum(chances, model.probabilities(as_matrix(rows, model.features)))
        return [dict(zip(LABELS, row, strict=True)) for row in chances.tolist()]

    @property
    def judge(self) -> Judge | None:
        if self.read and (neural := self.classifier.neural):
            return TextJudge(self._odds, LEAST_BY_HEAD) if neural.head else TextJudge(self._odds)
        if self.photos and self.classifier.judges_by_photos:
            return PhotoJudge(partial(entails, self.photos))
        return None

    def _illustrated(self, proof: Answer) -> Answer:
        if not (photos := self.photos):
            return proof
        compared = (phrase_similarity(one.premise, one.hypothesis, photos) for one in proof.bridges)
        bridges = tuple(
            bridge.model_copy(update={"photos": comparison.model_dump(mode="json")})
            for bridge, comparison in zip(proof.bridges, compared, strict=True)
        )
        return proof.model_copy(update={"bridges": bridges})
