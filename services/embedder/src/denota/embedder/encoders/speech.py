"""wav2vec2, its kin, and Whisper's encoder: a layer's states, averaged over time."""

import math
from typing import Any

import numpy as np
import torch
from transformers import AutoFeatureExtractor, AutoModel

from denota.core.jobs import Context
from denota.core.settings import Settings
from denota.core.tables.media import Box
from denota.embedder.encoders.base import OUTPUT, Encoder, Outputs, Recipe, start_torch
from denota.embedder.encoders.networks import reduce_layer
from denota.embedder.media.sounds import Samples, decode_sound

WINDOW_SECONDS = 30
_SHORTEST = 400
_WHISPER_STRIDE = 320


class Speech(Encoder):
    """Clips run one at a time, since padding them into a batch would change wav2vec2's states."""

    def __init__(self, recipe: Recipe, settings: Settings) -> None:
        self._device, folder = start_torch(settings), recipe.folder(settings)
        self.runtime = f"torch {self._device} float32"
        self._recipe, self._max_seconds = recipe, settings.max_sound_seconds
        self._features: Any = AutoFeatureExtractor.from_pretrained(folder, trust_remote_code=False)
        model = AutoModel.from_pretrained(
            folder, dtype=torch.float32, trust_remote_code=False, weights_only=True
        )
        self._whisper = model.config.model_type == "whisper"
        self._network = (model.encoder if self._whisper else model).to(self._device).eval()
        self.names = [OUTPUT, *(f"layers.{n}" for n in range(model.config.num_hidden_layers))]
        self.dims = int(model.config.hidden_size)
        recipe.check_layers(self.names)

    def prepare(self, data: bytes, box: Box | None) -> Samples:
        return decode_sound(data, self._features.sampling_rate, self._max_seconds)

    def finish(self, batch: list[Samples]) -> list[Outputs]:
        return [self._encode(samples) for samples in batch]

    @torch.inference_mode()
    def _encode(self, samples: Samples) -> Outputs:
        count = math.ceil(len(samples) / (WINDOW_SECONDS * self._features.sampling_rate))
        windows = [self._states(window) for window in np.array_split(samples, count)]
        hows = ["mean" if layer == OUTPUT else self._recipe.reduce for layer in self._recipe.layers]
        return [
            reduce_layer(torch.cat(states, dim=1), how)[0].numpy()
            for how, states in zip(hows, zip(*windows, strict=True), strict=True)
        ]

    def _states(self, samples: Samples) -> list[torch.Tensor]:
        samples = np.pad(samples, (0, max(0, _SHORTEST - len(samples))))
        rate = self._features.sampling_rate
        inputs = self._features(samples, sampling_rate=rate, return_tensors="pt")
        values = inputs[self._features.model_input_names[0]].to(self._device)
        output = self._network(values, output_hidden_states=True)
        found = [output.last_hidden_state, *output.hidden_states[1:]]
        states = dict(zip(self.names, found, strict=True))
        # Whisper pads every clip to 30 seconds, and the padding must not count.
        heard = math.ceil(len(samples) / _WHISPER_STRIDE) if self._whisper else None
        return [states[layer][:, :heard].cpu() for layer in self._recipe.layers]


def load(recipe: Recipe, context: Context) -> Speech:
    return Speech(recipe, context.settings)


def layers(recipe: Recipe, context: Context) -> dict[str, int]:
    encoder = load(recipe, context)
    return dict.fromkeys(encoder.names, encoder.dims)
