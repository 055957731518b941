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
from denota.core.hub import Snapshot, agreed_snapshot, snapshot
from denota.core.jobs import Context
from denota.core.recent import Recent
from denota.core.settings import DEFAULT_MODELS
from denota.core.store import Json
from denota.embedder.encoders import modules, preprocessing
from denota.embedder.encoders.base import OUTPUT, Encoder, Layers, Recipe, Reduce
from denota.embedder.items import Medium

AUDIO_WORDS = DEFAULT_MODELS["sound"]
LOADED_AT_ONCE = 3
_SENTENCE_SETTINGS = "config_sentence_transformers.json"


class NotAnEncoderError(InputError):
    """The model exists, but no family takes it."""


@dataclass(frozen=True)
class Family:
    """`module` has `load(recipe, context)` and `layers(recipe, context)`.

    `types` are the kinds of model folder that the family takes, as `_kind` names them.
    """

    name: str
    medium: Medium
    module: str
    types: str = ""
    preprocessing: Callable[[Snapshot], Json] = lambda _model: {}
    neural: bool = True


_VISION_TYPES = "dinov2 dinov2_with_registers vit siglip siglip_vision_model clip clip_vision_model"
FAMILIES = (
    Family("timm", "image", "vision", "timm", preprocessing.of_timm),
    Family("torchvision", "image", "vision"),
    Family("transformers", "image", "vision", _VISION_TYPES, preprocessing.of_transformers),
    Family("module", "image", "modules"),
    Family("audio-words", "sound", "audio_words", neural=False),
    Family("speech", "sound", "speech", "wav2vec2 hubert wavlm whisper"),
    Family("sentences", "text", "text", "sentence-transformers"),
    Family("language", "text", "text", "language-model"),
    Family("text-tower", "text", "text", "siglip clip"),
    Family("static", "text", "static", neural=False),
)
_TYPES = {kind for family in FAMILIES for kind in family.types.split()}

PRESETS = {"vgg19-fc7": "timm/vgg19.tv_in1k"}
"""timm's VGG-19 ends, once its classifier is off, in the second 4096-d layer and its ReLU."""


def is_model_folder(model: str, context: Context) -> bool:
    """Whether the name is that of a folder with a model in it, which the job may load."""
    try:
        folder = context.job.locate(context.access.model(model))
    except ForbiddenError:
        return False
    return any(os.path.isfile(folder / name) for name in ("config.json", "modules.json"))


def is_static(model: str, context: Context) -> bool:
    """Whether the model is a stored space or a vector file, to look words up in."""
    if model == AUDIO_WORDS or model in PRESETS or is_model_folder(model, context):
        return False
    if model.startswith("upload:") or context.catalog.find(model):
        return True
    try:
        return os.path.isfile(context.path(model))
    except ForbiddenError:  # The answer must not tell whether a file exists outside the roots.
        return False


def is_cross_encoder(model: str) -> bool:
    """Going by its name. Such a model scores pairs, and has no vector for one text."""
    return model.startswith("cross-encoder/")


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
    if model.startswith(modules.SCHEME):
        found = [modules.recipe_of(model)]
    elif is_static(model, context):
        found = [_recipe("static", model, _static_revision(model, context), {})]
    elif model == AUDIO_WORDS:
        found = [_recipe("audio-words", model, "1", dict(preprocessing.MFCC))]
    elif model.startswith("torchvision/"):
        found = [_recipe("torchvision", model, *preprocessing.of_torchvision(model))]
    else:
        found = _from_files(PRESETS.get(model, model), context)
    reading = {"layers": tuple(dict.fromkeys(layers)) or (OUTPUT,), "reduce": reduce}
    return {recipe.medium: recipe.model_copy(update=reading) for recipe in found}


def _recipe(family: str, model: str, revision: str, settings: Json) -> Recipe:
    medium = family_named(family).medium
    return Recipe(
        family=family, model=model, revision=revision, medium=medium, preprocessing=settings
    )


def _from_files(model: str, context: Context) -> list[Recipe]:
    if os.path.isdir(folder := context.job.locate(model)):
        model = str(folder.resolve())
    files = agreed_snapshot(model, context.settings, context.store)
    if (kind := _kind(model, files)) == "cross-encoder":
        raise NotAnEncoderError(
            f"{model} is a cross-encoder: it scores pairs and gives no vectors."
        )
    if kind not in _TYPES:
        known = ", ".join(sorted(_TYPES))
        raise NotAnEncoderError(f'{model} is of type "{kind}". Denota runs these types: {known}.')
    families = [family for family in FAMILIES if kind in family.types.split()]
    return [_recipe(f.name, model, files.revision, f.preprocessing(files)) for f in families]


def _kind(model: str, files: Snapshot) -> str:
    config = files.config()
    marked = "sbert_ce_default_activation_function" in config or "activation_fn" in config.get(
        "sentence_transformers", {}
    )
    saved_as = files.config(_SENTENCE_SETTINGS).get("model_type")
    if is_cross_encoder(model) or marked or saved_as == "CrossEncoder":
        return "cross-encoder"
    if (files.folder / "modules.json").exists():
        return "sentence-transformers"
    if "architecture" in config:
        return "timm"
    kind: str = config.get("model_type", "unknown")
    other_media = {"vision_config", "audio_config", "conv_dim", "num_mel_bins", "image_size"}
    text_alone = "vocab_size" in config and not other_media & config.keys()
    return "language-model" if text_alone and kind not in _TYPES else kind


def prompt_of(recipe: Recipe, wanted: str | None, context: Context) -> str:
    """The text to put before each input: as given, the model's own of that name, or its default."""
    if recipe.family != "sentences":
        return wanted or ""
    name = recipe.model if os.path.isabs(recipe.model) else recipe.model.partition("@")[0]
    pinned = name if os.path.isabs(name) else f"{name}@{recipe.revision}"
    settings = snapshot(pinned, context.settings, weights=False).config(_SENTENCE_SETTINGS)
    prompts = settings.get("prompts") or {}
    if wanted is None:
        return prompts.get(settings.get("default_prompt_name")) or ""
    return prompts.get(wanted) or wanted


def _static_revision(model: str, context: Context) -> str:
    if info := context.catalog.find(model):
        return info.data.rpartition("/")[2]
    with context.path(model).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:40]


def family_named(name: str) -> Family:
    return next(family for family in FAMILIES if family.name == name)


def _module(recipe: Recipe) -> ModuleType:
    return import_module(f"denota.embedder.encoders.{family_named(recipe.family).module}")


def layers_of(recipe: Recipe, context: Context) -> Layers:
    found = _module(recipe).layers(recipe, context)
    return found if isinstance(found, Layers) else Layers(dims=found)


_loaded = Recent[Encoder](LOADED_AT_ONCE)


def load(recipe: Recipe, context: Context) -> Encoder:
    """The recipe's encoder. The last few stay loaded between steps and jobs."""
    if recipe.family == "module":
        return modules.load(recipe, context)
    key = json.dumps([recipe.model_dump(), context.settings.model_dump(mode="json")])
    if family_named(recipe.family).types and not _loaded.find(key):
        recipe.folder(
            context.settings
        )  # Models load one at a time; a download must not wait there.
    return _loaded.get(key, lambda: _module(recipe).load(recipe, context))
