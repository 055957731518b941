"""What every encoder is made from, and what it must do."""

from __future__ import annotations

import hashlib
import json
import shutil
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from denota.core.errors import InputError, suggest
from denota.core.hub import snapshot
from denota.core.settings import Settings
from denota.core.space import Vectors
from denota.core.tables.media import Box
from denota.embedder.items import Medium

OUTPUT = "output"
"""The layer that every model has: its own summary of the input."""

VERSION = 1
"""Raise this when a change to decoding or an encoder moves the vectors, to retire cached ones."""

Reduce = Literal["mean", "max", "first", "flatten"]
Outputs = Sequence[Vectors]
"""One item's array for each of the recipe's layers."""


class Recipe(BaseModel, frozen=True):
    """All that decides an item's vectors. A job fixes it once, so its workers agree."""

    family: str
    model: str
    revision: str
    medium: Medium
    layers: tuple[str, ...] = (OUTPUT,)
    reduce: Reduce = "mean"
    preprocessing: dict[str, Any] = {}

    def fingerprint(self, *layers: str) -> str:
        """A hash of what the vectors of these layers depend on."""
        reduce = self.reduce if set(layers) != {OUTPUT} else None
        parts = [VERSION, self.family, self.revision, self.medium, self.preprocessing]
        text = json.dumps([*parts, layers, reduce], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:24]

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


class Encoder(ABC):
    """`prepare` runs on many threads at once; `finish` then gets their results in batches.

    An item's vectors never depend on its batch or its place in it.
    """

    batch_size = 1
    runtime: str

    @abstractmethod
    def prepare(self, data: bytes, box: Box | None) -> Any:
        """Do the part that is per item. Raise `ItemError` if the item is unusable."""

    def finish(self, batch: list[Any]) -> list[Outputs]:
        return batch


def choose_device(settings: Settings) -> Literal["cpu", "cuda"]:
    """Where there is no NVIDIA driver, this answers without importing torch."""
    driver = Path("/dev/nvidiactl").exists() or shutil.which("nvidia-smi")
    if settings.device == "cpu" or (settings.device == "auto" and not driver):
        return "cpu"
    import torch

    if torch.cuda.is_available():
        return "cuda"
    if settings.device == "cuda":
        raise InputError("DENOTA_DEVICE is cuda, but PyTorch finds no GPU.")
    return "cpu"


def start_torch(settings: Settings) -> Literal["cpu", "cuda"]:
    """Keep torch to the allowed cores and transformers quiet; return the device."""
    import torch
    from transformers.utils import logging

    torch.set_num_threads(settings.threads)
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    return choose_device(settings)
