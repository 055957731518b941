"""Whether one phrase is true of another's photos.

A phrase denotes the photos that it is true of, and p entails h as far as h is true of p's photos
(after Young et al. 2014). SigLIP's cosine between a phrase and a photo stands for truth.
"""

import json
import math
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from denota.core.store import check_format
from denota.rte.lexicon.morphology import commonest_form
from denota.rte.lexicon.words import ARTICLES

FORMAT = 1
FITTED = Path(__file__).with_name("entails.json")
MAX_BARE_WORDS = 3
MIN_PHOTOS = 1000
"""A smaller pool has too few photos of most things for the fitted weights to hold."""
_NEGATION = re.compile(
    r"\b(no|not|non|none|nobody|nothing|never|neither|without|cannot)\b|n['\u2019]t\b",
    re.IGNORECASE,
)


class Denotation(NamedTuple):
    """A phrase's cosine to each photo of a pool, and the rows of its best photos."""

    cosines: NDArray[np.float32]
    best: NDArray[np.intp]

    def likely(self) -> NDArray[np.intp]:
        """The rows of the tenth of the pool that suits the phrase best."""
        count = math.ceil(len(self.cosines) / 10)
        return np.argpartition(self.cosines, -count)[-count:]

    def standard(self) -> NDArray[np.float32]:
        """The cosines as z-scores over the pool."""
        return (self.cosines - self.cosines.mean()) / (self.cosines.std() + 1e-6)


def denies(phrase: str) -> bool:
    """Whether it says that something is absent. SigLIP reads "no dog" much as it reads "dog"."""
    return _NEGATION.search(phrase) is not None


def caption(query: str) -> str:
    """The phrase as SigLIP reads it best. A bare noun means far less to it without an article."""
    words = query.split()
    bare = len(words) <= MAX_BARE_WORDS and not set(words) & set(ARTICLES)
    if bare and commonest_form(words[-1]) not in ("NNS", "VBG", "VBZ"):
        return f"a photo of {'an' if query[0] in 'aeiou' else 'a'} {query}."
    return f"a photo of {query}."


def features(premise: Denotation, hypothesis: Denotation) -> dict[str, float]:
    """What the pool says of whether the premise entails the hypothesis.

    How well a phrase fits is its z-score over the pool, and how much better is a gain in cosine.
    """
    gain = hypothesis.cosines - premise.cosines
    z_premise, z_hypothesis = premise.standard(), hypothesis.standard()
    found = {"agreement on which photos fit": z_premise * z_hypothesis}
    for name, ours, theirs in (
        ("ten best photos", premise.best, hypothesis.best),
        ("best tenth of the pool", premise.likely(), hypothesis.likely()),
    ):
        found |= {
            f"how much better the hypothesis fits the premise's {name}": gain[ours],
            f"how much better the premise fits the hypothesis's {name}": -gain[theirs],
            f"how well the hypothesis fits the premise's {name}": z_hypothesis[ours],
            f"how well the premise fits the hypothesis's {name}": z_premise[theirs],
            f"how well the premise fits its own {name}": z_premise[ours],
            f"how well the hypothesis fits its own {name}": z_hypothesis[theirs],
            f"the premise's cosine to its own {name}": premise.cosines[ours],
            f"overlap between each side's {name}": np.isin(ours, theirs).astype(np.float32),
        }
    return {name: float(values.mean()) for name, values in found.items()}


def share_shown(premise: Denotation, hypothesis: Denotation) -> float:
    """The hypothesis's cosine to the premise's best photos, as a share of the premise's own."""
    photos = premise.best[: len(premise.likely())]
    own = max(premise.cosines[photos].mean(), 1e-6)
    return float(np.clip(hypothesis.cosines[photos].mean() / own, 0, 1))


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
        if np.array_equal(premise.cosines, hypothesis.cosines):
            return 1.0
        if len(premise.cosines) < MIN_PHOTOS:
            return share_shown(premise, hypothesis)
        return float(np.clip(self.rating(features(premise, hypothesis)), 0, 1))

    def probability(self, premise: Denotation, hypothesis: Denotation) -> float | None:
        """That people would agree that it is one. A small pool gives None."""
        if len(premise.cosines) < MIN_PHOTOS:
            return None
        return (1 + math.tanh(self.log_odds(features(premise, hypothesis)) / 2)) / 2


@cache
def fitted() -> Fitted:
    return Fitted(**check_format(json.loads(FITTED.read_bytes()), FORMAT, FITTED.name))
