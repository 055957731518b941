"""The models that `denota models` and the page offer."""

import re
from typing import NamedTuple

from denota.core.settings import DEFAULT_MODELS


class Suggestion(NamedTuple):
    model: str
    takes: str
    layers: str
    note: str

    def layer_names(self) -> list[str]:
        """`layers` without the size, and with each range such as `layer1 .. 4` spelt out."""
        names = ["output"]
        for stem, first, last in re.findall(r"([\w.]*?)(\d+) \.\. (\d+)", self.layers):
            names += [f"{stem}{n}" for n in range(int(first), int(last) + 1)]
        return names


_ROWS = (
    (DEFAULT_MODELS["image"], "image", "output (2048), layer1 .. 4", "default"),
    ("timm/resnet18.a1_in1k", "image", "output (512), layer1 .. 4", "small and quick"),
    ("vgg19-fc7", "image", "output (4096), features.0 .. 36", "Wang et al.'s recipe"),
    ("facebook/dinov2-small", "image", "output (384), encoder.layer.0 .. 11", "self-supervised"),
    ("google/siglip-base-patch16-224", "image, text", "output (768)", "one space for both"),
    ("torchvision/alexnet", "image", "output (4096), features.0 .. 12", "any torchvision name"),
    (DEFAULT_MODELS["sound"], "sound", "output (300)", "default; MFCC bag of audio words"),
    ("openai/whisper-tiny", "sound", "output (384), layers.0 .. 3", "Whisper's encoder"),
    ("facebook/wav2vec2-base-960h", "sound", "output (768), layers.0 .. 11", "wav2vec2"),
    (DEFAULT_MODELS["text"], "text", "output (384), hidden.0 .. 6", "default"),
    ("google-bert/bert-base-uncased", "text", "output (768), hidden.0 .. 12", "BERT"),
    ("openai-community/gpt2", "text", "output (768), hidden.0 .. 12", "GPT-2"),
)
SUGGESTED = [Suggestion(*row) for row in _ROWS]
LOOK_UP = Suggestion("SPACE or vector file", "text", "output", "looks each word up")
