"""Image networks run by PyTorch in batches: on a GPU, or on a CPU if they will not compile."""

import numpy as np
import torch
from numpy.typing import NDArray

from denota.core.settings import Settings
from denota.core.tables.media import Box
from denota.embedder.encoders.base import Outputs, Recipe
from denota.embedder.encoders.networks import Tapped
from denota.embedder.encoders.pixels import ImageEncoder

Pixels = NDArray[np.uint8]


class Batched(ImageEncoder):
    """Threads decode the next images while a batch runs. Pixels cross to the GPU as bytes."""

    def __init__(self, recipe: Recipe, settings: Settings, device: str) -> None:
        super().__init__(recipe, settings)
        self._device, self._cuda = device, device == "cuda"
        self._network = Tapped(recipe, settings).to(device)
        self._network.to(memory_format=torch.channels_last)
        self.batch_size = 64 if self._cuda else 4
        self.runtime = f"torch {device} {'float16' if self._cuda else 'float32'}"

    def prepare(self, data: bytes, box: Box | None) -> Pixels:
        return self.pixels(data, box)

    def finish(self, batch: list[Pixels]) -> list[Outputs]:
        outputs: list[Outputs] = []
        while part := batch[len(outputs) : len(outputs) + self.batch_size]:
            try:
                outputs += self._run(part, half=self._cuda)
            except torch.OutOfMemoryError:
                if len(part) == 1:
                    raise
                self.batch_size = len(part) // 2
                torch.cuda.empty_cache()
        return outputs

    def _run(self, batch: list[Pixels], half: bool) -> list[Outputs]:
        shape = (len(batch), *batch[0].shape)
        pixels = torch.empty(shape, dtype=torch.uint8, pin_memory=self._cuda)
        np.stack(batch, out=pixels.numpy())
        with torch.inference_mode(), torch.autocast(self._device, torch.float16, enabled=half):
            tensors = self._network(pixels.to(self._device, non_blocking=True))
        layers = [tensor.cpu().numpy() for tensor in tensors]
        if half and not all(np.isfinite(layer).all() for layer in layers):
            return self._run(batch, half=False)  # Some networks overflow 16 bits.
        return list(zip(*layers, strict=True))
