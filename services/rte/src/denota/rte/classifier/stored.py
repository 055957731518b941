"""Trained classifiers: those that ship, and those that users keep in the store."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from denota.core.catalog import check_name
from denota.core.errors import ConflictError, InputError, NotFoundError, suggest
from denota.core.store import Store, check_format
from denota.rte.classifier.linear import Logistic, Ridge
from denota.rte.classifier.nli import Reader
from denota.rte.classifier.visual import OF_SENTENCES
from denota.rte.grounding.photos import Setup

FORMAT = 1
SHIPPED = Path(__file__).with_name("shipped")
SICK = "sick"
BY_LIKENESS = "grounded-likeness"
"""For `grounded` with a pool that is small or has no SigLIP vectors."""
HOW_TO_TRAIN = "`denota train-classifier PAIRS --name NAME` trains one."

StageName = Literal["grounded", "hybrid"]


class Neural(BaseModel, frozen=True):
    """Without a head, the cross-encoder's own labels are used, and logic may overrule them.

    `steps` reads the head's scores for two sentences that differ little, as a bridge's do.
    """

    reader: Reader
    head: Ridge | None
    steps: Logistic | None = None


class Classifier(BaseModel, frozen=True):
    """`photos` and `neural` say what it needs. `pairs` counts what it was trained on.

    Bridges are sought for a label whose probability reaches `sure_from`.
    """

    format: int = FORMAT
    name: str
    prover: str
    pairs: int
    photos: Setup | None
    neural: Neural | None
    model: Logistic
    sure_from: float = 0.5

    @property
    def engine(self) -> StageName:
        return "hybrid" if self.neural else "grounded"

    @property
    def judges_by_photos(self) -> bool:
        """Whether it learnt from a pool that can tell what is true of its photos."""
        return any(name.startswith(OF_SENTENCES) for name in self.model.features)

    def check_photos(self, offered: Setup | None) -> None:
        """One that was trained without photos takes any pool, as it only shows them."""
        if self.photos in (offered, None):
            return
        raise InputError(
            f'The classifier "{self.name}" was trained for {self.photos}, '
            f"not for {offered or 'use without a pool'}. {HOW_TO_TRAIN} "
            "Give it the same --engine and --pool, and then pass --classifier NAME."
        )


@cache
def shipped(name: str) -> Classifier:
    return _parse((SHIPPED / f"{name}.json").read_bytes(), name)


def load(store: Store, name: str) -> Classifier:
    """A user's own comes before a shipped one of its name."""
    if data := store.find(_key(name)):
        return _parse(data, name)
    if name == SICK:
        return shipped(SICK)
    names = [SICK, *(Path(entry.key).stem for entry in store.entries("classifiers"))]
    raise NotFoundError(f'No classifier is named "{name}".{suggest(name, names)} {HOW_TO_TRAIN}')


def check_free(store: Store, name: str, replace: bool) -> None:
    if store.exists(_key(name)) and not replace:
        raise _taken(name)


def save(store: Store, classifier: Classifier, replace: bool = False) -> None:
    key, data = _key(classifier.name), classifier.model_dump_json().encode()
    if replace:
        store.put(key, data)
    elif not store.claim(key, data):
        raise _taken(classifier.name)


def _parse(data: bytes, name: str) -> Classifier:
    return Classifier(**check_format(json.loads(data), FORMAT, f'The classifier "{name}"'))


def _key(name: str) -> str:
    return f"classifiers/{check_name(name)}.json"


def _taken(name: str) -> ConflictError:
    return ConflictError(f'A classifier is already named "{name}". Pass --replace to replace it.')
