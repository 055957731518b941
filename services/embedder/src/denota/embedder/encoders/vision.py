"""Image encoders. On a CPU the network is compiled once for ONNX Runtime, which is faster."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from denota.core.jobs import Context
from denota.core.settings import Settings
from denota.core.store import Json
from denota.core.tables.media import Box
from denota.embedder.encoders.base import Encoder, Layers, Outputs, Recipe, remembered
from denota.embedder.encoders.devices import choose_device
from denota.embedder.encoders.pixels import ImageEncoder
from denota.embedder.encoders.sessions import Array, Session
from denota.embedder.encoders.tuned import compiled_graph

if TYPE_CHECKING:
    from torch import nn


class Compiled(ImageEncoder):
    """Each core takes one image from bytes to vectors, so no core waits for another."""

    runtime = "onnxruntime cpu float32"

    def __init__(self, recipe: Recipe, settings: Settings, graph: Path) -> None:
        super().__init__(recipe, settings)
        self._session = Session(graph)

    def prepare(self, data: bytes, box: Box | None) -> Outputs:
        pixels = np.ascontiguousarray(self.pixels(data, box)[None])
        return [rows[0] for rows in self._session.run({"pixels": pixels})]


def _example(recipe: Recipe, seed: int) -> Array:
    shape = (1, *recipe.preprocessing["crop"], 3)
    return np.random.default_rng(seed).integers(256, size=shape, dtype=np.uint8)


def load(recipe: Recipe, context: Context) -> Encoder:
    def build() -> nn.Module:
        from denota.embedder.encoders.networks import load_tapped

        return load_tapped(recipe, context.settings)

    if (device := choose_device(context.settings)) == "cpu":
        key = recipe.key([(layer, recipe.reduce_of(layer)) for layer in recipe.layers])
        examples = [{"pixels": _example(recipe, seed)} for seed in (0, 1)]
        if graph := compiled_graph(key, build, examples, context.settings, recipe.model):
            return Compiled(recipe, context.settings, graph)
    from denota.embedder.encoders.batched import Batched

    return Batched(recipe, context.settings, device)


def layers(recipe: Recipe, context: Context) -> Layers:
    def find_out() -> Json:
        from denota.embedder.encoders.networks import load_network
        from denota.embedder.encoders.taps import survey

        pixels = _example(recipe, 0).transpose(0, 3, 1, 2).astype(np.float32) / 255
        return survey(load_network(recipe, context.settings), pixels).model_dump()

    return Layers(**remembered(recipe.key(), context.settings, find_out))
