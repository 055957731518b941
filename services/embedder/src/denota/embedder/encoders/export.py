"""Compiling a tapped network to ONNX, and checking the result against PyTorch."""

import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from denota.core.settings import Settings
from denota.embedder.encoders.base import Recipe
from denota.embedder.encoders.networks import Tapped
from denota.embedder.encoders.sessions import open_session

TOLERANCE = 1e-3
"""Of the vector's length. An error this large still leaves the cosine above 0.999999."""
_MAX_BYTES = 2_000_000_000


def export(recipe: Recipe, settings: Settings, graph: Path) -> str | None:
    """Write `graph`, or return the reason why this network must stay in PyTorch."""
    network = Tapped(recipe, settings)
    if sum(weight.nbytes for weight in network.parameters()) > _MAX_BYTES:
        return "it is too large for one ONNX file"
    # The check uses other pixels than the trace, to catch a branch that the trace froze.
    pixels = network.example(seed=1)
    expected = [rows.numpy() for rows in network(pixels)]
    with TemporaryDirectory(dir=graph.parent) as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        draft = Path(folder, graph.name)
        try:
            # Tracing takes a second or two, where the newer exporter takes ten times as long.
            torch.onnx.export(
                network, (network.example(),), draft, input_names=["pixels"], dynamo=False
            )
            found = open_session(draft).run(None, {"pixels": pixels.numpy()})
        except Exception as error:  # Each unsupported operation fails in its own way.
            return str(error).partition("\n")[0] or type(error).__name__
        for ours, theirs in zip(found, expected, strict=True):
            if not np.linalg.norm(ours - theirs) <= TOLERANCE * np.linalg.norm(theirs):
                return "the compiled network gives other vectors"
        draft.replace(graph)
    return None
