"""Every feature of a pair. Training and answering both measure them here."""

from collections.abc import Sequence
from typing import NamedTuple

from denota.rte.answer import Answer
from denota.rte.bridges.stalled import Stalled
from denota.rte.classifier.findings import CONVERSE
from denota.rte.classifier.reading import Reading, read
from denota.rte.classifier.text import Features, text_features
from denota.rte.classifier.visual import (
    GroundedPair,
    ground_pairs,
    sentence_features,
    visual_features,
)
from denota.rte.grounding.photos import PhotoSource
from denota.rte.grounding.similarity import score
from denota.rte.logic.engine import Logic


class Measured(NamedTuple):
    """A pair's features, and what they were made from."""

    reading: Reading | None
    stalled: Stalled | None
    grounded: list[GroundedPair]
    features: Features


def open_places(answers: Sequence[Answer], reads_text: bool) -> list[int]:
    """Which a classifier decides. Without a parse, only a cross-encoder has anything to go by.

    A proof stands, and so does a finding that several premises are inconsistent. One sentence that
    seems to contradict itself has more often been misread.
    """

    def is_open(answer: Answer) -> bool:
        is_alone = len(answer.premises) == 1 and answer.decided_by == "inconsistent_premises"
        is_unread = is_alone or answer.decided_by == "no_parse"
        return answer.decided_by in ("no_proof", "timeout") or (reads_text and is_unread)

    return [place for place, answer in enumerate(answers) if is_open(answer)]


def examine(answers: Sequence[Answer], logic: Logic, photos: PhotoSource | None) -> list[Measured]:
    """Each pair taken apart, with no features yet."""
    readings = list(map(read, answers))
    grounded = ground_pairs(readings, photos) if photos else [[] for _ in answers]
    return [
        Measured(reading, Stalled.of(answer, logic), pairs, {})
        for answer, reading, pairs in zip(answers, readings, grounded, strict=True)
    ]


def measure(
    answers: Sequence[Answer], logic: Logic, photos: PhotoSource | None, sentences: bool = True
) -> list[Measured]:
    """The features of the words and the photos. A cross-encoder's scores are added to these.

    Those of whole `sentences` are the slow ones, as SigLIP reads each sentence.
    """
    measured = examine(answers, logic, photos)
    for reading, stalled, pairs, features in measured:
        features |= text_features(reading) if reading else {}
        features |= {CONVERSE: float(stalled.converse_is_provable)} if stalled else {}
        features |= visual_features(score(first.vectors, second.vectors) for first, second in pairs)
    if photos and sentences:
        shown = sentence_features(list(map(texts_of, answers)), photos)
        for one, features in zip(measured, shown, strict=True):
            one.features.update(features)
    return measured


def texts_of(answer: Answer) -> tuple[str, str]:
    """The pair for the cross-encoder."""
    return " ".join(premise.text for premise in answer.premises), answer.hypothesis.text
