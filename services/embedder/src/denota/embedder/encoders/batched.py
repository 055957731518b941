"""Image networks run by PyTorch in batches: on a GPU, or on a CPU if they will not compile."""

import numpy as np
import torch
from numpy.typing import NDArray

from denota.core.settings import Settings
from denota.core.tables.media import Box
from denota.embedder.encoders.base import Outputs, Recipe
from denota.embedder.encoders.eager import Eager
from denota.embedder.encoders.networks import load_tapped
from denota.embedder.encoders.pixels import ImageEncoder

Pixels = NDArray[np.uint8]
BATCH_SIZES = {"cpu": 4, "cuda": 128}


class Batched(ImageEncoder):
    """Threads decode the next images while a batch runs. Pixels cross to the GPU as bytes."""

    def __init__(self, recipe: Recipe, settings: Settings, device: str) -> None:
        super().__init__(recipe, settings)
        precision = recipe.precision if device == "cuda" else "float32"
        self._network = load_tapped(recipe, settings)
        self._network.to(memory_format=torch.channels_last)
        self._eager = Eager(self._network, device, precision == "float16", batched=True)
        self.batch_size, self.runtime = BATCH_SIZES[device], f"torch {device} {precision}"

    def prepare(self, data: bytes, box: Box | None) -> Pixels:
        return self.pixels(data, box)

    def finish(self, batch: list[Pixels]) -> list[Outputs]:
        return list(zip(*self._eager.run([np.stack(batch)]), strict=True))
