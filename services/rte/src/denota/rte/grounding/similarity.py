"""How alike two phrases are, going by their photos."""

import json
from functools import cache
from pathlib import Path

import numpy as np
from pydantic import BaseModel, Field

from denota.core.space import Vectors
from denota.core.store import check_format
from denota.rte.grounding.denotation import denies, fitted
from denota.rte.grounding.photos import Grounded, Photo, PhotoSource, Setup

FORMAT = 2
THRESHOLDS = Path(__file__).with_name("thresholds.json")
MIN_PREMISE_PHOTOS = 3
"""Max-Mean grows with each photo of the first phrase, so with fewer a low score shows nothing."""


class Scores(BaseModel, frozen=True):
    max_mean: float = Field(description="The mean of the column maxima.")
    mean: float
    max: float
    min: float
    inclusion: float | None = Field(
        description="The share of the first phrase's photos that lie among the second's."
    )
    entails: float | None = Field(
        None, description="From 0 to 1: how far the first phrase's photos show the second phrase."
    )


class Side(BaseModel, frozen=True):
    phrase: str
    photos: tuple[Photo, ...]


class Comparison(BaseModel, frozen=True):
    """If either phrase has no photos, there is no matrix, no score and no verdict."""

    premise: Side
    hypothesis: Side
    matrix: list[list[float]] | None = Field(
        None, description="Cosines: a row for each premise photo, a column for each of the other."
    )
    scores: Scores | None = None
    related: bool | None = Field(None, description="Whether Max-Mean reaches the threshold.")
    threshold: float | None = None
    note: str | None = Field(None, description="Why there is no verdict.")


def inclusion(premise: Vectors, hypothesis: Vectors) -> float | None:
    """The share of the premise's photos that could pass for one of the hypothesis's.

    One does if it is as close to a hypothesis photo as that photo's own nearest neighbour is.
    Photos of "weapon" are spread widely and take in swords; those of "sword" take in few weapons.
    Both are (photos, dims) with unit rows. One photo has no spread, and gives None.
    """
    if len(hypothesis) < 2:
        return None
    among = hypothesis @ hypothesis.T
    np.fill_diagonal(among, -1)
    return float((premise @ hypothesis.T >= among.max(axis=0) - 1e-6).any(axis=1).mean())


def score(premise: Vectors, hypothesis: Vectors) -> Scores | None:
    """The summaries of the cosine matrix. Max-Mean is not symmetric, as entailment is not."""
    if not len(premise) or not len(hypothesis):
        return None
    matrix = (premise @ hypothesis.T).clip(-1, 1)
    return Scores(
        max_mean=float(matrix.max(axis=0).mean()),
        mean=float(matrix.mean()),
        max=float(matrix.max()),
        min=float(matrix.min()),
        inclusion=inclusion(premise, hypothesis),
    )


def compare(
    premise: Grounded, hypothesis: Grounded, threshold: float | None, entails: float | None = None
) -> Comparison:
    scores, note = score(premise.vectors, hypothesis.vectors), None
    if scores is None:
        missing = dict.fromkeys(
            f'"{one.phrase}"' for one in (premise, hypothesis) if not one.photos
        )
        note = f"No photo is a good match for {' or '.join(missing)}."
    else:
        scores = scores.model_copy(update={"entails": entails})
        if threshold is None:
            note = "No threshold has been fitted for this kind of pool."
    matrix = (premise.vectors @ hypothesis.vectors.T).astype(float).round(4) if scores else None
    return Comparison(
        premise=Side(phrase=premise.phrase, photos=premise.photos),
        hypothesis=Side(phrase=hypothesis.phrase, photos=hypothesis.photos),
        matrix=None if matrix is None else matrix.tolist(),
        scores=scores,
        related=scores.max_mean >= threshold if scores and threshold is not None else None,
        threshold=threshold,
        note=note,
    )


def phrase_similarity(
    premise: str, hypothesis: str, source: PhotoSource, threshold: float | None = None
) -> Comparison:
    """Compare two phrases' photos. By default, the threshold is that of this kind of pool."""
    first, second = source.ground([premise, hypothesis])
    are_shown = bool(first.photos and second.photos)
    if are_shown and (denial := next(filter(denies, (premise, hypothesis)), None)):
        note = f'A photo is found by what it shows, so none stands for "{denial}".'
        return compare(first, second, threshold).model_copy(update={"note": note})
    denoted = source.denote([premise, hypothesis]) if are_shown else None
    limit = fitted_threshold(source.setup) if threshold is None else threshold
    found = compare(first, second, limit, fitted().entails(*denoted) if denoted else None)
    if threshold is None and found.related is False and len(first.photos) < MIN_PREMISE_PHOTOS:
        note = f'The pool has too few photos of "{premise}" to call the phrases unrelated.'
        return found.model_copy(update={"related": None, "note": note})
    return found


@cache
def fitted_threshold(setup: Setup) -> float | None:
    """The encoder and the way that photos are found both set the scale of Max-Mean."""
    document = check_format(json.loads(THRESHOLDS.read_bytes()), FORMAT, THRESHOLDS.name)
    return next((one["max_mean"] for one in document["pools"] if Setup(**one) == setup), None)
