"""Compiling a network to ONNX, and checking the result against PyTorch."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from denota.embedder.encoders.sessions import Feed, Session

TOLERANCE = 1e-3
"""Of the vector's length. An error this large still leaves the cosine above 0.999999."""
_MAX_BYTES = 2_000_000_000


def export(network: torch.nn.Module, examples: Sequence[Feed], graph: Path) -> str | None:
    """Write `graph`, or return the reason why this network must stay in PyTorch.

    The first example is traced. The others are checked, to catch a branch that the trace froze.
    An axis on which they differ stays free.
    """
    network.eval().requires_grad_(False)
    if sum(weight.nbytes for weight in network.parameters()) > _MAX_BYTES:
        return "it is too large for one ONNX file"
    traced, *checked = examples
    expected = [[rows.numpy() for rows in network(*_tensors(feed))] for feed in checked]
    free = {
        name: {
            axis: f"{name}_{axis}"
            for axis, size in enumerate(array.shape)
            if any(feed[name].shape[axis] != size for feed in checked)
        }
        for name, array in traced.items()
    }
    with TemporaryDirectory(dir=graph.parent) as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        draft = Path(folder, graph.name)
        try:
            # Tracing takes a second or two, where the newer exporter takes ten times as long.
            torch.onnx.export(
                network,
                _tensors(traced),
                draft,
                input_names=list(traced),
                dynamic_axes=free,
                dynamo=False,
            )
            session = Session(draft)
            found = [session.run(feed) for feed in checked]
        except (OSError, MemoryError):  # These say nothing about the network.
            raise
        except Exception as error:  # Each unsupported operation fails in its own way.
            return str(error).partition("\n")[0] or type(error).__name__
        for outputs, references in zip(found, expected, strict=True):
            for ours, theirs in zip(outputs, references, strict=True):
                limit = TOLERANCE * np.linalg.norm(theirs)
                if ours.shape != theirs.shape or not np.linalg.norm(ours - theirs) <= limit:
                    return "the compiled network gives other vectors"
        draft.replace(graph)
    return None


def _tensors(feed: Feed) -> tuple[torch.Tensor, ...]:
    return tuple(map(torch.from_numpy, feed.values()))
