"""Every feature of a pair. Training and answering both measure them here."""

from collections.abc import Sequence
from typing import NamedTuple

from denota.rte.answer import Answer
from denota.rte.classifier.linear import HEAD_SCORES, Matrix
from denota.rte.classifier.reading import Reading, read
from denota.rte.classifier.text import Features, text_features
from denota.rte.classifier.visual import GroundedPair, ground_pairs, visual_features
from denota.rte.grounding.photos import PhotoSource
from denota.rte.grounding.similarity import score


class Measured(NamedTuple):
    """A pair's features, and what they were made from."""

    reading: Reading | None
    grounded: list[GroundedPair]
    features: Features


def open_places(answers: Sequence[Answer], reads_text: bool) -> list[int]:
    """Which a classifier decides. Without a parse, only a cross-encoder has anything to go by.

    A proof stands, and so does a finding that the premises are inconsistent.
    """
    undecided = {"no_proof", "timeout", "no_parse"} if reads_text else {"no_proof", "timeout"}
    return [place for place, answer in enumerate(answers) if answer.decided_by in undecided]


def measure(
    answers: Sequence[Answer], photos: PhotoSource | None = None, head: Matrix | None = None
) -> list[Measured]:
    """`head` has the cross-encoder's scores for these answers: (answers, labels)."""
    readings = list(map(read, answers))
    grounded = ground_pairs(readings, photos) if photos else [[] for _ in answers]
    measured = []
    for place, (reading, pairs) in enumerate(zip(readings, grounded, strict=True)):
        features = text_features(reading) if reading else {}
        features |= visual_features(score(first.vectors, second.vectors) for first, second in pairs)
        if head is not None:
            features.update(zip(HEAD_SCORES, head[place].tolist(), strict=True))
        measured.append(Measured(reading, pairs, features))
    return measured


def texts_of(answer: Answer) -> tuple[str, str]:
    """The pair for the cross-encoder."""
    return " ".join(premise.text for premise in answer.premises), answer.hypothesis.text
