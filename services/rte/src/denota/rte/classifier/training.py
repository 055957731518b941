"""Fitting a classifier to labelled pairs."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from denota.core.errors import InputError
from denota.core.space import Vectors
from denota.rte.answer import Answer
from denota.rte.classifier.features import measure, open_places
from denota.rte.classifier.linear import HEAD_SCORES, Logistic, Matrix, Ridge, as_matrix
from denota.rte.classifier.nli import Reader
from denota.rte.classifier.stored import Classifier, Neural
from denota.rte.classifier.text import IN_COMMON, NEGATION, Features
from denota.rte.grounding.photos import PhotoSource, Setup
from denota.rte.logic.engine import Logic
from denota.rte.problem import LABELS, Label

LEAST_PER_LABEL = 5
LEAST_IN_COMMON = 0.5
"""The share of their words that two sentences have in common if they are a step apart."""


def check_enough(answers: Sequence[Answer], gold: Sequence[Label], reads_text: bool) -> None:
    counts = Counter(gold[place] for place in open_places(answers, reads_text))
    if any(counts[label] < LEAST_PER_LABEL for label in LABELS):
        found = ", ".join(f"{counts[label]} {label}" for label in LABELS)
        raise InputError(
            f"A classifier learns from the pairs that have no proof, and needs at least "
            f"{LEAST_PER_LABEL} with each label. There are {found}."
        )


def train(
    name: str,
    answers: Sequence[Answer],
    gold: Sequence[Label],
    logic: Logic,
    photos: PhotoSource | None = None,
    neural: tuple[Reader, Vectors] | None = None,
) -> Classifier:
    """`neural` is a cross-encoder, and its states for every answer.

    Its head learns from all the pairs, and the classifier from those that it would be asked about.
    """
    check_enough(answers, gold, bool(neural))
    places = open_places(answers, bool(neural))
    measured = measure([answers[place] for place in places], logic, photos)
    rows = {place: one.features for place, one in zip(places, measured, strict=True)}
    labels = np.array([LABELS.index(label) for label in gold])
    return fit(name, answers[0].engine, rows, labels, photos.setup if photos else None, neural)


def fit(
    name: str,
    prover: str,
    features: Mapping[int, Features],
    labels: NDArray[np.intp],
    photos: Setup | None,
    neural: tuple[Reader, Vectors] | None = None,
) -> Classifier:
    """`features` has a row for each open pair, by its place in `labels`."""
    places, rows, fitted = list(features), list(map(dict, features.values())), None
    if neural:
        reader, states = neural
        head, unseen = Ridge.fit(states, labels)
        steps = _fit_steps(features, unseen, labels)
        fitted = Neural(reader=reader, head=head, steps=steps)
        for row, scores in zip(rows, unseen[places].tolist(), strict=True):
            row.update(zip(HEAD_SCORES, scores, strict=True))
    names = sorted({NEGATION}.union(*rows))
    model = Logistic.fit(as_matrix(rows, names), names, labels[places])
    return Classifier(
        name=name, prover=prover, pairs=len(labels), photos=photos, neural=fitted, model=model
    )


def _fit_steps(
    features: Mapping[int, Features], scores: Matrix, labels: NDArray[np.intp]
) -> Logistic | None:
    """From the pairs that are a step apart, if there are enough. Most others are unrelated."""
    places = [
        place
        for place, row in features.items()
        if row.get(IN_COMMON, 0) >= LEAST_IN_COMMON and not row[NEGATION]
    ]
    if np.bincount(labels[places], minlength=len(LABELS)).min() < LEAST_PER_LABEL:
        return None
    return Logistic.fit(scores[places], HEAD_SCORES, labels[places])
