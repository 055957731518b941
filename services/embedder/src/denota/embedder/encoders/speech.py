"""wav2vec2, its kin, and Whisper's encoder: a layer's states, combined over time."""

import math
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoFeatureExtractor

from denota.core.jobs import Context
from denota.core.settings import Settings
from denota.core.space import Vectors
from denota.embedder.encoders.base import OUTPUT, Encoder, Layers, Outputs, Recipe, Reduce
from denota.embedder.encoders.pooling import pool
from denota.embedder.encoders.pretrained import load_config, load_pretrained, loading
from denota.embedder.encoders.sessions import Array, Feed
from denota.embedder.encoders.tuned import TunedNetwork
from denota.embedder.media.sounds import Samples, decode_sound

WINDOW_SECONDS = 30
WINDOWS_A_GPU_CALL = 32
_SHORTEST = 400
_WHISPER_STRIDE = 320


class Window(NamedTuple):
    """The model's input for part of a clip. Frames from `heard` on are padding."""

    values: Array
    heard: int


class _Network(nn.Module):
    """Maps windows to each layer's vector, then `output`, then the number of frames heard."""

    def __init__(self, recipe: Recipe, settings: Settings) -> None:
        super().__init__()
        model = load_pretrained(recipe, settings)
        self.body = model.encoder if model.config.model_type == "whisper" else model
        self._how = recipe.reduce

    def forward(self, values: Tensor, heard: Tensor) -> tuple[Tensor, ...]:
        found = self.body(values, output_hidden_states=True)
        frames = torch.arange(found.last_hidden_state.shape[1], device=values.device)
        chosen = frames < heard[:, None]
        counts = chosen.long().sum(1, keepdim=True)
        if self._how in ("first", "last"):
            chosen = frames == (counts - 1) * int(self._how == "last")
        layers = (*found.hidden_states[1:], found.last_hidden_state)
        return (*(pool(states, chosen, self._how == "max") for states in layers), counts.float())


class Speech(Encoder):
    """Only windows of one length share a call, since padding would change wav2vec2's states."""

    def __init__(self, recipe: Recipe, settings: Settings) -> None:
        config = load_config(recipe, settings)
        names = list(_layers(config).dims)
        recipe.check_layers(names)
        self._wanted = [*map(names.index, recipe.layers), len(names)]
        self._how, self._max_seconds = recipe.reduce, settings.max_sound_seconds
        self._whisper = config.model_type == "whisper"
        with loading(recipe):
            self._features: Any = AutoFeatureExtractor.from_pretrained(
                recipe.folder(settings), trust_remote_code=False
            )
        noise = np.random.default_rng(0).normal(size=12_000).astype(np.float32)
        self._network = TunedNetwork(
            recipe.key(recipe.reduce),
            lambda: _Network(recipe, settings),
            [_feed([self._window(samples)]) for samples in (noise[:5000], noise[5000:])],
            settings,
            name=recipe.model,
            batched=True,
            half=recipe.precision == "float16",
        )
        self.runtime, gpu = self._network.runtime, self._network.device == "cuda"
        self._windows_a_call = WINDOWS_A_GPU_CALL if gpu else 1
        self.batch_size = WINDOWS_A_GPU_CALL if gpu else 4 * settings.threads

    def prepare(self, data: bytes, _part: None) -> list[Window]:
        rate = self._features.sampling_rate
        samples = decode_sound(data, rate, self._max_seconds)
        count = math.ceil(len(samples) / (WINDOW_SECONDS * rate))
        return [self._window(part) for part in np.array_split(samples, count)]

    def _window(self, samples: Samples) -> Window:
        samples = np.pad(samples, (0, max(0, _SHORTEST - len(samples))))
        inputs = self._features(samples, sampling_rate=self._features.sampling_rate)
        values = np.asarray(inputs[self._features.model_input_names[0]][0], np.float32)
        # Whisper pads every clip to 30 seconds, and the padding must not count.
        return Window(values, math.ceil(len(samples) / (_WHISPER_STRIDE if self._whisper else 1)))

    def weight(self, prepared: list[Window]) -> float:
        return len(prepared)

    def finish(self, batch: list[list[Window]]) -> list[Outputs]:
        windows = [window for clip in batch for window in clip]
        by_shape, size = defaultdict(list), self._windows_a_call
        for row, window in enumerate(windows):
            by_shape[window.values.shape].append(row)
        calls = [r[at : at + size] for r in by_shape.values() for at in range(0, len(r), size)]
        feeds = [_feed([windows[row] for row in rows]) for rows in calls]
        found: dict[int, tuple[Array, ...]] = {}
        for rows, outputs in zip(calls, self._network.run(feeds, self._wanted), strict=True):
            found.update(zip(rows, zip(*outputs, strict=True), strict=True))
        in_order = (found[row] for row in range(len(windows)))
        clips: list[Outputs] = []
        for clip in batch:
            *layers, counts = map(np.array, zip(*[next(in_order) for _ in clip], strict=True))
            clips.append([_joined(vectors, counts, self._how) for vectors in layers])
        return clips


def _feed(windows: list[Window]) -> Feed:
    values, heard = zip(*windows, strict=True)
    return {"values": np.stack(values), "heard": np.array(heard, np.int64)}


def _joined(vectors: Vectors, counts: Array, how: Reduce) -> Vectors:
    """A clip's vector from its windows'."""
    if how == "mean":
        return (vectors * (counts / counts.sum())).sum(axis=0)
    return vectors.max(axis=0) if how == "max" else vectors[0 if how == "first" else -1]


def _layers(config: Any) -> Layers:
    blocks = [f"layers.{n}" for n in range(config.num_hidden_layers)]
    return Layers(dims=dict.fromkeys([*blocks, OUTPUT], config.hidden_size), blocks=blocks)


def load(recipe: Recipe, context: Context) -> Speech:
    return Speech(recipe, context.settings)


def layers(recipe: Recipe, context: Context) -> Layers:
    return _layers(load_config(recipe, context.settings))
