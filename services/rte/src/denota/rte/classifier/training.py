"""Fitting a classifier to labelled pairs."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from denota.core.errors import InputError
from denota.core.space import Vectors
from denota.rte.answer import Answer
from denota.rte.classifier.features import measure, open_places
from denota.rte.classifier.linear import Logistic, Ridge, as_matrix
from denota.rte.classifier.nli import Reader
from denota.rte.classifier.stored import Classifier, Neural
from denota.rte.classifier.text import NEGATION
from denota.rte.grounding.photos import PhotoSource
from denota.rte.problem import LABELS, Label

LEAST_PER_LABEL = 5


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
    photos: PhotoSource | None = None,
    neural: tuple[Reader, Vectors] | None = None,
) -> Classifier:
    """`neural` is a cross-encoder, and its states for every answer.

    Its head learns from all the pairs, and the classifier from those that it would be asked about.
    """
    check_enough(answers, gold, bool(neural))
    labels = np.array([LABELS.index(label) for label in gold])
    places, fitted, scores = open_places(answers, bool(neural)), None, None
    if neural:
        reader, states = neural
        head, unseen = Ridge.fit(states, labels)
        fitted, scores = Neural(reader=reader, head=head), unseen[places]
    rows = [one.features for one in measure([answers[place] for place in places], photos, scores)]
    names = sorted({NEGATION}.union(*rows))
    return Classifier(
        name=name,
        prover=answers[0].engine,
        pairs=len(answers),
        photos=photos.setup if photos else None,
        neural=fitted,
        model=Logistic.fit(as_matrix(rows, names), names, labels[places]),
    )
