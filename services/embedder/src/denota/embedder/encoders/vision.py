"""Image encoders. On a CPU the network is compiled once for ONNX Runtime, which is faster."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from denota.core.jobs import Context
from denota.core.settings import Settings
from denota.core.tables.media import Box
from denota.embedder.encoders.base import Encoder, Outputs, Recipe, choose_device
from denota.embedder.encoders.pixels import ImageEncoder
from denota.embedder.encoders.sessions import open_session
from denota.embedder.encoders.tuned import compiled_graph

if TYPE_CHECKING:
    from torch import nn


class Compiled(ImageEncoder):
    """Each core takes one image from bytes to vectors, so no core waits for another."""

    runtime = "onnxruntime cpu float32"

    def __init__(self, recipe: Recipe, settings: Settings, graph: Path) -> None:
        super().__init__(recipe, settings)
        self._session = open_session(graph)

    def prepare(self, data: bytes, box: Box | None) -> Outputs:
        pixels = np.ascontiguousarray(self.pixels(data, box)[None])
        return [rows[0] for rows in self._session.run(None, {"pixels": pixels})]


def load(recipe: Recipe, context: Context) -> Encoder:
    def build() -> nn.Module:
        from denota.embedder.encoders.networks import Tapped

        return Tapped(recipe, context.settings)

    if (device := choose_device(context.settings)) == "cpu":
        key, shape = recipe.fingerprint(*recipe.layers), (2, 1, *recipe.preprocessing["crop"], 3)
        noise = np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8)
        examples = [{"pixels": pixels} for pixels in noise]
        if graph := compiled_graph(key, build, examples, context.settings, recipe.model):
            return Compiled(recipe, context.settings, graph)
    from denota.embedder.encoders.batched import Batched

    return Batched(recipe, context.settings, device)


def layers(recipe: Recipe, context: Context) -> dict[str, int]:
    from denota.embedder.encoders.networks import Tapped

    return Tapped(recipe, context.settings).dimensions()
