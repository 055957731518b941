"""A classifier's verdict on one pair, with what it went by."""

import numpy as np
from pydantic import BaseModel, Field

from denota.rte.answer import Answer, DecidedBy
from denota.rte.classifier.features import Measured
from denota.rte.classifier.linear import as_matrix
from denota.rte.classifier.stored import Classifier
from denota.rte.grounding.photos import PhotoSource, Setup
from denota.rte.grounding.similarity import Comparison, Side, phrase_similarity
from denota.rte.problem import LABELS, Label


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
    unpaired: list[str] = Field(
        [], description="New phrases of the hypothesis that are in no pair."
    )
    baseline: float = Field(description="Log-odds for the verdict, before any feature's weight.")
    features: list[Weighed] = Field(description="Those that were measured, weightiest first.")


def verdict(
    answer: Answer, classifier: Classifier, measured: Measured, photos: PhotoSource | None
) -> Answer:
    reading, row = measured.reading, measured.features
    model, values = classifier.model, as_matrix([row], classifier.model.features)
    probabilities, contributions = model.probabilities(values)[0], model.contributions(values)[0]
    best, second = np.argsort(-probabilities)[:2]
    weights = zip(model.features, contributions[best] - contributions[second], strict=True)
    weighed = [Weighed(name=n, value=row[n], weight=weight) for n, weight in weights if n in row]
    pairs = reading.pairs if reading else []
    if photos:
        compared = [phrase_similarity(a.phrase, b.phrase, photos) for a, b in measured.grounded]
    else:
        sides = ([Side(phrase=one.text, photos=()) for one in p] for p in pairs if p.differs)
        compared = [Comparison(premise=ours, hypothesis=theirs) for ours, theirs in sides]
    evidence = Evidence(
        classifier=classifier.name,
        prover=answer.engine,
        prover_found=answer.decided_by,
        photos=photos.setup if photos else None,
        runner_up=LABELS[second],
        phrase_pairs=compared,
        same_phrases=[(p.premise.words, p.hypothesis.words) for p in pairs if not p.differs],
        unpaired=[phrase.words for phrase in reading.unpaired] if reading else [],
        baseline=model.bias[best] - model.bias[second],
        features=sorted(weighed, key=lambda feature: -abs(feature.weight)),
    )
    return answer.model_copy(
        update={
            "label": LABELS[best],
            "decided_by": "classifier",
            "probabilities": dict(zip(LABELS, probabilities.tolist(), strict=True)),
            "evidence": evidence.model_dump(mode="json"),
        }
    )
