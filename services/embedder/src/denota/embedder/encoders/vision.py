"""Image encoders. On a CPU the network is compiled once for ONNX Runtime, which is faster."""

from __future__ import annotations

import logging
from pathlib import Path

import numpy as np
from filelock import FileLock

from denota.core.jobs import Context
from denota.core.settings import Settings
from denota.core.tables.media import Box
from denota.embedder.encoders.base import Encoder, Outputs, Recipe, choose_device
from denota.embedder.encoders.pixels import ImageEncoder
from denota.embedder.encoders.sessions import open_session

log = logging.getLogger("denota.embedder")


class Compiled(ImageEncoder):
    """Each core takes one image from bytes to vectors, so no core waits for another."""

    runtime = "onnxruntime cpu float32"

    def __init__(self, recipe: Recipe, settings: Settings, graph: Path) -> None:
        super().__init__(recipe, settings)
        self._session = open_session(graph)

    def prepare(self, data: bytes, box: Box | None) -> Outputs:
        pixels = np.ascontiguousarray(self.pixels(data, box)[None])
        return [rows[0] for rows in self._session.run(None, {"pixels": pixels})]


def compiled_graph(recipe: Recipe, settings: Settings) -> Path | None:
    """The network as an ONNX file, made on first use; `None` if it cannot be compiled."""
    graph = settings.cache_dir / "graphs" / f"{recipe.fingerprint(*recipe.layers)}.onnx"
    refused = graph.with_suffix(".refused")
    if not graph.exists() and not refused.exists():
        graph.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(graph.with_suffix(".lock")):
            if not graph.exists() and not refused.exists():
                from denota.embedder.encoders.export import export

                if reason := export(recipe, settings, graph):
                    log.warning("%s runs in PyTorch, which is slower: %s", recipe.model, reason)
                    refused.write_text(reason)
    return graph if graph.exists() else None


def load(recipe: Recipe, context: Context) -> Encoder:
    device = choose_device(context.settings)
    if device == "cpu" and (graph := compiled_graph(recipe, context.settings)):
        return Compiled(recipe, context.settings, graph)
    from denota.embedder.encoders.batched import Batched

    return Batched(recipe, context.settings, device)


def layers(recipe: Recipe, context: Context) -> dict[str, int]:
    from denota.embedder.encoders.networks import Tapped

    return Tapped(recipe, context.settings).dimensions()
