"""A network run in the fastest way that this machine has."""

from __future__ import annotations

import hashlib
import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from denota.core.settings import Settings
from denota.embedder.encoders.devices import choose_device
from denota.embedder.encoders.sessions import Array, Feed, Session

if TYPE_CHECKING:
    from torch import nn

log = logging.getLogger("denota.embedder")

_exporting = threading.Lock()  # PyTorch's exporter keeps its state in globals.


class TunedNetwork:
    """On a CPU, ONNX Runtime with a one-thread call on each core; on a GPU, PyTorch.

    `build` makes a module whose `forward` takes a feed's arrays in order and returns a tuple of
    tensors. It is compiled once for each `key` on a machine, and after that a CPU needs no PyTorch.
    Of two or more `examples`, the first is traced and the rest are checked.

    `batched` says that the first axis of every input and output is the item, so a feed can be
    halved when the GPU's memory runs out. `half` lets a GPU use half precision.
    Threads may share one of these.
    """

    def __init__(
        self,
        key: str,
        build: Callable[[], nn.Module],
        examples: Sequence[Feed],
        settings: Settings,
        *,
        name: str,
        batched: bool = False,
        half: bool = False,
    ) -> None:
        self.device, self._threads = choose_device(settings), settings.threads
        self._session: Session | None = None
        if self.device == "cpu" and (graph := compiled_graph(key, build, examples, settings, name)):
            self._session, self.runtime = Session(graph), "onnxruntime cpu float32"
            return
        import torch

        from denota.embedder.encoders.eager import Eager

        torch.set_num_threads(settings.threads)
        half = half and self.device == "cuda"
        self._eager = Eager(build(), self.device, half, batched)
        self.runtime = f"torch {self.device} {'float16' if half else 'float32'}"

    def run(self, feeds: Sequence[Feed], wanted: Sequence[int] | None = None) -> list[list[Array]]:
        """For each feed, the network's outputs, or those at the `wanted` positions."""
        if (session := self._session) is None:
            return [self._eager.run(list(feed.values()), wanted) for feed in feeds]
        if len(feeds) == 1:
            return [session.run(feeds[0], wanted)]
        with ThreadPoolExecutor(self._threads) as cores:
            return list(cores.map(lambda feed: session.run(feed, wanted), feeds))


def compiled_graph(
    key: str,
    build: Callable[[], nn.Module],
    examples: Sequence[Feed],
    settings: Settings,
    name: str,
) -> Path | None:
    """The network as an ONNX file, made on first use; `None` if it cannot be compiled."""
    graph = settings.cache_dir / "graphs" / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.onnx"
    refused = graph.with_suffix(".refused")
    if not graph.exists() and not refused.exists():
        graph.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(graph.with_suffix(".lock")):
            if not graph.exists() and not refused.exists():
                import torch

                from denota.embedder.encoders.export import export

                log.info("compiling %s, once for this machine", name)
                torch.set_num_threads(settings.threads)
                network = build()
                with _exporting:
                    reason = export(network, examples, graph)
                if reason:
                    log.warning("%s runs in PyTorch, which is slower: %s", name, reason)
                    refused.write_text(reason)
    return graph if graph.exists() else None
