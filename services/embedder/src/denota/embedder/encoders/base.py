"""What every encoder is made from, and what it must do."""

from __future__ import annotations

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from denota.core.errors import InputError, suggest
from denota.core.hub import snapshot
from denota.core.settings import Settings
from denota.core.space import Vectors
from denota.core.store import Json, Store
from denota.embedder.encoders.devices import choose_device
from denota.embedder.items import ItemError, Medium

OUTPUT = "output"
"""The layer that every model has: its own summary of the input."""
ALL = "all"
"""In place of a layer's name: every block of the model."""

VERSION = 2
"""Raise this when a change to decoding or an encoder moves the vectors, to retire cached ones."""

Reduce = Literal["mean", "max", "first", "last", "flatten"]
Precision = Literal["float32", "float16"]
Outputs = Sequence[Vectors]
"""One item's array for each of the recipe's layers."""


class Recipe(BaseModel, frozen=True):
    """All that decides an item's vectors. A job fixes it once, so its workers agree.

    `untrained` is the seed of weights that take the place of the model's own. `precision` is what a
    GPU uses. `depths` are the layers' places in the model, where a job has several.
    """

    family: str
    model: str
    revision: str
    medium: Medium
    layers: tuple[str, ...] = (OUTPUT,)
    depths: tuple[int, ...] = ()
    reduce: Reduce = "mean"
    preprocessing: dict[str, Any] = {}
    prompt: str = ""
    in_context: bool = False
    untrained: int | None = None
    precision: Precision = "float32"

    def key(self, *details: object) -> str:
        """A hash of the network, its preprocessing and any details."""
        parts = [VERSION, self.family, self.revision, self.preprocessing, self.untrained, *details]
        return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]

    def fingerprint(self, layer: str, precision: Precision) -> str:
        """A hash of all that one layer's vectors depend on."""
        return self.key(layer, self.reduce_of(layer), self.prompt, self.in_context, precision)

    def reduce_of(self, layer: str) -> Reduce | None:
        """How the layer's positions are combined, or `None` if the model does that itself."""
        unpooled = self.family in ("language", "speech") or self.in_context
        return self.reduce if layer != OUTPUT or unpooled else None

    def precision_on(self, settings: Settings) -> Precision:
        """What this machine computes in. A CPU has only full precision."""
        half = self.precision == "float16" and choose_device(settings) == "cuda"
        return "float16" if half else "float32"

    def record(self, position: int, precisions: Collection[str | None]) -> Json:
        """What the space of one layer says of how it was made."""
        layer = self.layers[position]
        return {
            **self.model_dump(exclude={"layers", "depths"}),
            "layer": layer,
            **({"depth": self.depths[position]} if self.depths else {}),
            "reduce": self.reduce_of(layer),
            "untrained": self.untrained is not None,
            "precision": " and ".join(sorted(filter(None, precisions))) or None,
        }

    def notes(self, precisions: Collection[str | None]) -> list[str]:
        mixed = (
            "GPU workers made some vectors in half precision, and CPU workers the rest in full. "
            "To have one kind, ask for full precision (--precision float32)."
        )
        return [mixed] if {"float16", "float32"} <= set(precisions) else []

    def folder(self, settings: Settings) -> Path:
        """The model's files, at the revision that the job was planned with."""
        local = Path(self.model).is_absolute()
        pinned = self.model if local else f"{self.model.partition('@')[0]}@{self.revision}"
        found = snapshot(pinned, settings)
        if found.revision != self.revision:
            raise InputError(f"The model in {self.model} changed while the job ran. Run it again.")
        return found.folder

    def check_layers(self, known: Collection[str]) -> None:
        for layer in self.layers:
            if layer not in known:
                raise InputError(
                    f'{self.model} has no layer "{layer}".{suggest(layer, known)} '
                    f"`denota models {self.model}` lists them."
                )


class Layers(BaseModel, frozen=True):
    """Each layer's size, in the order in which they run. `blocks` are what "all" stands for."""

    dims: dict[str, int]
    blocks: list[str] = [OUTPUT]


class Encoder(ABC):
    """`prepare` runs on many threads at once; `finish` then gets their results in batches.

    An item's vectors never depend on its batch or its place in it, and several callers may use one
    encoder at once.
    """

    batch_size = 1
    runtime: str

    @abstractmethod
    def prepare(self, data: bytes, part: Any, /) -> Any:
        """Do the work that is per item. Raise `ItemError` if the item is unusable.

        `part` is an image's crop box, a word's span in a text, or `None` for the whole.
        """

    def weight(self, prepared: Any) -> float:
        """How many of a batch's places the item takes."""
        return 1

    def finish(self, batch: list[Any]) -> Sequence[Outputs | ItemError]:
        return batch


def remembered(key: str, settings: Settings, find_out: Callable[[], Json]) -> Json:
    """Facts about a model, kept on this machine because finding them out means loading it."""
    kept, name = Store(settings.cache_dir), f"facts/{key}.json"
    with suppress(ValueError):  # Absent, or cut short by a power failure.
        return json.loads(kept.find(name) or b"")
    facts = find_out()
    kept.put_json(name, facts)
    return facts
