"""sentence-transformers models that only their own library can run, such as static embeddings."""

import threading

import numpy as np
import torch

from denota.core.settings import Settings
from denota.core.space import Vectors
from denota.embedder.encoders.base import Encoder, Outputs, Recipe
from denota.embedder.encoders.devices import choose_device, watching
from denota.embedder.encoders.language import load_pipeline


class Pipeline(Encoder):
    # The library sorts what it is given by length, so a large batch wastes less on padding.
    batch_size = 512

    def __init__(self, recipe: Recipe, settings: Settings) -> None:
        self._device, self._prompt = choose_device(settings), recipe.prompt
        self._lock, self._texts_a_call = threading.Lock(), 64
        self._half = recipe.precision_on(settings) == "float16"
        self.runtime = f"torch {self._device} {recipe.precision_on(settings)}"
        with watching(self._device):
            self._model = load_pipeline(recipe, settings).to(self._device)

    def prepare(self, data: bytes, _part: None) -> str:
        return data.decode()

    def finish(self, batch: list[str]) -> list[Outputs]:
        with self._lock, watching(self._device):
            vectors = self._encode(batch, self._half)
            if self._half and not np.isfinite(vectors).all():
                vectors = self._encode(batch, half=False)
        return [[vector] for vector in vectors.astype(np.float32)]

    def _encode(self, texts: list[str], half: bool) -> Vectors:
        while True:
            options = {"batch_size": self._texts_a_call, "show_progress_bar": False}
            try:
                with torch.autocast(self._device, torch.float16, enabled=half):
                    return self._model.encode(texts, prompt=self._prompt, **options)
            except torch.OutOfMemoryError:
                if self._texts_a_call == 1:
                    raise
                self._texts_a_call //= 2
