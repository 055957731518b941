"""Whether one phrase is true of another's photos.

A phrase denotes the photos that it is true of, and p entails h as far as h is true of p's photos
(after Young et al. 2014). SigLIP's cosine between a phrase and a photo stands for truth.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel
from scipy.special import expit

from denota.core.store import check_format

FORMAT = 1
FITTED = Path(__file__).with_name("entails.json")
MIN_PHOTOS = 1000
"""A smaller pool has too few photos of most things for the fitted probability to hold."""


class Denotation(NamedTuple):
    """A phrase's cosine to each photo of a pool, and the rows of its best photos."""

    cosines: NDArray[np.float32]
    best: NDArray[np.intp]

    def truth(self, photos: NDArray[np.intp]) -> float:
        return float(self.cosines[photos].mean())

    def standard(self) -> NDArray[np.float32]:
        """The cosines as z-scores over the pool."""
        return (self.cosines - self.cosines.mean()) / (self.cosines.std() + 1e-6)


def features(premise: Denotation, hypothesis: Denotation) -> dict[str, float]:
    """What the pool says of whether the premise entails the hypothesis."""
    ours, theirs = premise.standard(), hypothesis.standard()
    own, other = premise.truth(premise.best), hypothesis.truth(hypothesis.best)
    return {
        "hypothesis in the premise's photos": hypothesis.truth(premise.best) - own,
        "premise in the hypothesis's photos": premise.truth(hypothesis.best) - other,
        "hypothesis's z-score in the premise's photos": float(theirs[premise.best].mean()),
        "premise's z-score in the hypothesis's photos": float(ours[hypothesis.best].mean()),
        "premise's z-score in its own photos": float(ours[premise.best].mean()),
        "hypothesis's z-score in its own photos": float(theirs[hypothesis.best].mean()),
        "premise in its own photos": own,
        "shared photos": float(np.isin(premise.best, hypothesis.best).mean()),
        "correlation over the pool": float((ours * theirs).mean()),
    }


class Linear(BaseModel, frozen=True):
    weights: dict[str, float]
    bias: float

    def __call__(self, values: dict[str, float]) -> float:
        return self.bias + sum(weight * values[name] for name, weight in self.weights.items())


class Fitted(BaseModel, frozen=True):
    """Two readings of the features, which hold only for the cosines of `model`."""

    format: int = FORMAT
    model: str
    rating: Linear
    log_odds: Linear

    def entails(self, premise: Denotation, hypothesis: Denotation) -> float:
        """From 0 to 1: how far people would call the premise a kind of the hypothesis."""
        return float(np.clip(self.rating(features(premise, hypothesis)), 0, 1))

    def probability(self, premise: Denotation, hypothesis: Denotation) -> float | None:
        """That people would agree that it is one. A small pool gives None."""
        if len(premise.cosines) < MIN_PHOTOS:
            return None
        return float(expit(self.log_odds(features(premise, hypothesis))))


@cache
def fitted() -> Fitted:
    return Fitted(**check_format(json.loads(FITTED.read_bytes()), FORMAT, FITTED.name))
