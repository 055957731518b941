"""A network run by PyTorch: on a GPU, or on a CPU if it will not compile."""

import math
import threading
from collections.abc import Sequence

import numpy as np
import torch

from denota.embedder.encoders.devices import watching
from denota.embedder.encoders.sessions import Array


class Eager:
    """One call runs at a time, so callers cannot fill the memory between them.

    If the network is `batched`, the first axis of every input and output is the item. Then a batch
    that does not fit is halved, and an item that overflows `half` precision is run again in full.
    """

    def __init__(self, network: torch.nn.Module, device: str, half: bool, batched: bool) -> None:
        self._device, self._half, self._batched = device, half, batched
        self._lock = threading.Lock()
        self._too_large = math.inf
        with watching(device):
            self._network = network.eval().requires_grad_(False).to(device)

    def run(self, inputs: Sequence[Array], wanted: Sequence[int] | None = None) -> list[Array]:
        """The network's outputs, or those at the `wanted` positions."""
        with self._lock, watching(self._device):
            outputs = self._in_parts(inputs, wanted, self._half)
            if self._half:
                finite = [np.isfinite(rows).reshape(len(rows), -1).all(axis=1) for rows in outputs]
                if (bad := ~np.all(finite, axis=0)).any():
                    again = self._in_parts([rows[bad] for rows in inputs], wanted, half=False)
                    for rows, exact in zip(outputs, again, strict=True):
                        rows[bad] = exact
        return outputs

    def _in_parts(
        self, inputs: Sequence[Array], wanted: Sequence[int] | None, half: bool
    ) -> list[Array]:
        count, size = len(inputs[0]), inputs[0].size
        divisible = self._batched and count > 1
        if size < self._too_large or not divisible:
            try:
                return self._forward(inputs, wanted, half)
            except torch.OutOfMemoryError:
                if not divisible:
                    raise
                self._too_large = size
            torch.cuda.empty_cache()  # Only here has the error let go of the failed call's tensors.
        halves = (slice(count // 2), slice(count // 2, None))
        parts = [self._in_parts([rows[at] for rows in inputs], wanted, half) for at in halves]
        return [np.concatenate(pair) for pair in zip(*parts, strict=True)]

    def _forward(
        self, inputs: Sequence[Array], wanted: Sequence[int] | None, half: bool
    ) -> list[Array]:
        with torch.inference_mode(), torch.autocast(self._device, torch.float16, enabled=half):
            outputs = self._network(*(torch.from_numpy(rows).to(self._device) for rows in inputs))
            chosen = outputs if wanted is None else [outputs[position] for position in wanted]
            return [tensor.float().cpu().numpy() for tensor in chosen]
