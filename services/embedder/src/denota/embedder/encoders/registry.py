"""Every family of encoder, and finding the one that a model's name means."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from denota.core.errors import ForbiddenError, InputError
from denota.core.hub import Snapshot, snapshot
from denota.core.jobs import Context
from denota.core.recent import Recent
from denota.core.settings import DEFAULT_MODELS
from denota.core.store import Json
from denota.embedder.encoders import preprocessing
from denota.embedder.encoders.base import OUTPUT, Encoder, Recipe, Reduce
from denota.embedder.items import Medium

AUDIO_WORDS = DEFAULT_MODELS["sound"]
LOADED_AT_ONCE = 3


class NotAnEncoderError(InputError):
    """The model exists, but no family takes it."""


@dataclass(frozen=True)
class Family:
    """`module` has `load(recipe, context)` and `layers(recipe, context)`.

    `types` are the values of `model_type` in a hub model's config.json that the family takes.
    """

    name: str
    medium: Medium
    module: str
    types: str = ""
    preprocessing: Callable[[Snapshot], Json] = lambda _model: {}


_VISION_TYPES = "dinov2 dinov2_with_registers vit siglip siglip_vision_model clip"
_TEXT_TYPES = "sentence-transformers bert roberta xlm-roberta distilbert mpnet"
FAMILIES = (
    Family("timm", "image", "vision", "timm", preprocessing.of_timm),
    Family("torchvision", "image", "vision"),
    Family("transformers", "image", "vision", _VISION_TYPES, preprocessing.of_transformers),
    Family("audio-words", "sound", "audio_words"),
    Family("speech", "sound", "speech", "wav2vec2 hubert wavlm whisper"),
    Family("sentences", "text", "sentences", _TEXT_TYPES),
    Family("text-tower", "text", "text_tower", "siglip clip"),
    Family("static", "text", "static"),
)

PRESETS = {"vgg19-fc7": "timm/vgg19.tv_in1k"}
"""timm's VGG-19 ends, once its classifier is off, in the second 4096-d layer and its ReLU."""


def is_static(model: str, context: Context) -> bool:
    """Whether the model is a stored space or a vector file, to look words up in."""
    if model == AUDIO_WORDS or model in PRESETS:
        return False
    if model.startswith("upload:") or context.catalog.find(model):
        return True
    try:
        return os.path.isfile(context.path(model))
    except ForbiddenError:  # The answer must not tell whether a file exists outside the roots.
        return False


def check_model(model: str, context: Context) -> None:
    """Refuse a model that the job may not load, without touching the network."""
    if not is_static(model, context):
        context.access.model(model)
    elif not context.catalog.find(model):
        context.check_path(model)


def recipes(
    model: str, context: Context, layers: Sequence[str] = (), reduce: Reduce = "mean"
) -> dict[Medium, Recipe]:
    """A model's recipe for each medium that it takes. Only its settings are downloaded."""
    check_model(model, context)
    if is_static(model, context):
        found = [("static", model, _static_revision(model, context), dict[str, object]())]
    elif model == AUDIO_WORDS:
        found = [("audio-words", model, "1", dict(preprocessing.MFCC))]
    elif model.startswith("torchvision/"):
        found = [("torchvision", model, *preprocessing.of_torchvision(model))]
    else:
        found = _from_files(PRESETS.get(model, model), context)
    return {
        _family(name).medium: Recipe(
            family=name,
            model=source,
            revision=revision,
            medium=_family(name).medium,
            layers=tuple(dict.fromkeys(layers)) or (OUTPUT,),
            reduce=reduce,
            preprocessing=settings,
        )
        for name, source, revision, settings in found
    }


def _from_files(model: str, context: Context) -> list[tuple[str, str, str, Json]]:
    if os.path.isdir(folder := context.job.locate(model)):
        model = str(folder.resolve())
    files = snapshot(model, context.settings, weights=False)
    config = files.config()
    if (files.folder / "modules.json").exists():
        kind = "sentence-transformers"
    else:
        kind = "timm" if "architecture" in config else config.get("model_type", "unknown")
    families = [family for family in FAMILIES if kind in family.types.split()]
    if not families:
        known = ", ".join(sorted({kind for family in FAMILIES for kind in family.types.split()}))
        raise NotAnEncoderError(f'{model} is of type "{kind}". Denota runs these types: {known}.')
    return [(f.name, model, files.revision, f.preprocessing(files)) for f in families]


def _static_revision(model: str, context: Context) -> str:
    if info := context.catalog.find(model):
        return info.data.rpartition("/")[2]
    with context.path(model).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:40]


def _family(name: str) -> Family:
    return next(family for family in FAMILIES if family.name == name)


def _module(recipe: Recipe) -> ModuleType:
    return import_module(f"denota.embedder.encoders.{_family(recipe.family).module}")


def layers_of(recipe: Recipe, context: Context) -> dict[str, int]:
    """Each layer's name and its number of dimensions."""
    layers: dict[str, int] = _module(recipe).layers(recipe, context)
    return layers


_loaded = Recent[Encoder](LOADED_AT_ONCE)


def load(recipe: Recipe, context: Context) -> Encoder:
    """The recipe's encoder. The last few stay loaded between steps and jobs."""
    key = json.dumps([recipe.model_dump(), context.settings.model_dump(mode="json")])
    return _loaded.get(key, lambda: _module(recipe).load(recipe, context))
