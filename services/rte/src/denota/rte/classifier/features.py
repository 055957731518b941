"""Every feature of a pair, by its kind."""

from collections.abc import Sequence

from denota.rte.answer import Answer
from denota.rte.classifier.linear import HEAD_SCORES, Matrix
from denota.rte.classifier.reading import Reading
from denota.rte.classifier.text import Features, overlap_features, paper_features
from denota.rte.classifier.visual import GroundedPair, visual_features
from denota.rte.grounding.similarity import score


def is_open(answer: Answer, reads_text: bool) -> bool:
    """Whether a classifier decides it. Without a parse, only a cross-encoder has anything to go by.

    A proof stands, and so does a finding that the premises are inconsistent.
    """
    return answer.decided_by in ("no_proof", "timeout") or (
        reads_text and answer.decided_by == "no_parse"
    )


def text_features(reading: Reading | None) -> Features:
    return paper_features(reading) | overlap_features(reading) if reading else {}


def photo_features(pairs: Sequence[GroundedPair]) -> Features:
    return visual_features(score(first.vectors, second.vectors) for first, second in pairs)


def neural_features(scores: Matrix) -> list[Features]:
    """From the head's (pairs, labels)."""
    return [dict(zip(HEAD_SCORES, row, strict=True)) for row in scores.tolist()]


def texts_of(answer: Answer) -> tuple[str, str]:
    """The pair for the cross-encoder."""
    return " ".join(premise.text for premise in answer.premises), answer.hypothesis.text
