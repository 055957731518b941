"""The second stage: a verdict, with its evidence, for each answer that has no proof."""

from collections.abc import Sequence

import numpy as np
from pydantic import BaseModel, Field

from denota.core.settings import Settings
from denota.rte.answer import Answer, DecidedBy
from denota.rte.classifier.features import Measured, measure, open_places, texts_of
from denota.rte.classifier.linear import as_matrix
from denota.rte.classifier.nli import MAX_TOKENS
from denota.rte.classifier.stored import Classifier
from denota.rte.grounding.photos import PhotoSource, Setup
from denota.rte.grounding.similarity import Comparison, Side, compare, fitted_threshold
from denota.rte.problem import LABELS, Label

_NOTES = {
    "timeout": "The prover ran out of time, so a proof may exist.",
    "no_parse": "The text has no parse, so only the cross-encoder read it. It knows only English.",
}


class Weighed(BaseModel, frozen=True):
    name: str
    value: float
    weight: float = Field(description="Log-odds for the verdict, against the runner-up.")


class Evidence(BaseModel, frozen=True):
    """What an answer's `evidence` holds."""

    classifier: str
    prover: str
    prover_found: DecidedBy
    photos: Setup | None
    runner_up: Label
    phrase_pairs: list[Comparison] = Field(description="The pairs whose words differ.")
    same_phrases: list[tuple[str, str]] = Field(description="Those with no new word.")
    baseline: float = Field(description="Log-odds for the verdict, before any feature's weight.")
    features: list[Weighed] = Field(description="Those that were measured, weightiest first.")


def decide(
    answers: Sequence[Answer],
    classifier: Classifier,
    photos: PhotoSource | None = None,
    settings: Settings | None = None,
) -> list[Answer]:
    """A prover's answers, in order, with the open ones decided."""
    classifier.check_photos(photos.setup if photos else None)
    neural = classifier.neural
    decided = [answer.model_copy(update={"engine": classifier.engine}) for answer in answers]
    places = open_places(answers, bool(neural))
    undecided = [answers[place] for place in places]
    scores, cuts = None, [False] * len(places)
    if neural and places:
        texts, settings = list(map(texts_of, undecided)), settings or Settings()
        scores = neural.head.scores(neural.reader.states(texts, settings))
        cuts = [neural.reader.cuts(pair, settings) for pair in texts]
    for place, one, cut in zip(places, measure(undecided, photos, scores), cuts, strict=True):
        decided[place] = _verdict(answers[place], classifier, one, cut)
    return decided


def _verdict(answer: Answer, classifier: Classifier, measured: Measured, cut: bool) -> Answer:
    reading, grounded, row = measured
    model, values = classifier.model, as_matrix([row], classifier.model.features)
    probabilities, contributions = model.probabilities(values)[0], model.contributions(values)[0]
    best, second = np.argsort(-probabilities)[:2]
    weights = zip(model.features, contributions[best] - contributions[second], strict=True)
    weighed = [Weighed(name=n, value=row[n], weight=weight) for n, weight in weights if n in row]
    pairs = reading.pairs if reading else []
    if classifier.photos:
        compared = [compare(*pair, fitted_threshold(classifier.photos)) for pair in grounded]
    else:
        sides = ([Side(phrase=one.text, photos=()) for one in p] for p in pairs if p.differs)
        compared = [Comparison(premise=ours, hypothesis=theirs) for ours, theirs in sides]
    evidence = Evidence(
        classifier=classifier.name,
        prover=answer.engine,
        prover_found=answer.decided_by,
        photos=classifier.photos,
        runner_up=LABELS[second],
        phrase_pairs=compared,
        same_phrases=[(p.premise.words, p.hypothesis.words) for p in pairs if not p.differs],
        baseline=model.bias[best] - model.bias[second],
        features=sorted(weighed, key=lambda feature: -abs(feature.weight)),
    )
    notes = [_NOTES[answer.decided_by]] if answer.decided_by in _NOTES else []
    if cut:
        notes.append(f"The cross-encoder read only {MAX_TOKENS} tokens, and the text is longer.")
    if answer.engine != classifier.prover:
        notes.append(
            f"The classifier was calibrated on what {classifier.prover} leaves open, "
            f"not {answer.engine}."
        )
    return answer.model_copy(
        update={
            "label": LABELS[best],
            "decided_by": "classifier",
            "engine": classifier.engine,
            "notes": (*answer.notes, *notes),
            "probabilities": dict(zip(LABELS, probabilities.tolist(), strict=True)),
            "evidence": evidence.model_dump(mode="json"),
        }
    )
