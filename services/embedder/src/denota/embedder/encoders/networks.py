"""Loading each library's image networks, without their classifiers."""

from __future__ import annotations

from contextlib import nullcontext

import torch
from torch import nn

from denota.core.errors import InputError
from denota.core.settings import Settings
from denota.embedder.encoders.base import Recipe
from denota.embedder.encoders.devices import seeded
from denota.embedder.encoders.preprocessing import torchvision_weights
from denota.embedder.encoders.taps import Tapped


def _timm(recipe: Recipe, settings: Settings) -> nn.Module:
    import timm

    source = f"local-dir:{recipe.folder(settings)}"
    with nullcontext() if recipe.untrained is None else seeded(recipe.untrained):
        network = timm.create_model(source, pretrained=recipe.untrained is None)
    network.reset_classifier(0)
    return network


def _torchvision(recipe: Recipe, settings: Settings) -> nn.Module:
    from torchvision import models

    name, weights = torchvision_weights(recipe.model)
    network: nn.Module
    if recipe.untrained is None:
        try:
            weights.get_state_dict(weights_only=True, check_hash=True, progress=False)
        except OSError as error:
            message = f"Cannot download {recipe.model} from {weights.url}: {error}"
            raise InputError(message) from None
        network = models.get_model(name, weights=weights, progress=False)
    else:
        with seeded(recipe.untrained):
            network = models.get_model(name, weights=None)
    # The last weighted layer gives the class scores. In SqueezeNet it is a convolution.
    kinds = nn.Linear | nn.Conv2d
    *_, classifier = (path for path, part in network.named_modules() if isinstance(part, kinds))
    network.set_submodule(classifier, nn.Identity())
    return network


def _transformers(recipe: Recipe, settings: Settings) -> nn.Module:
    from transformers import CLIPVisionModelWithProjection

    from denota.embedder.encoders.pretrained import load_config, load_pretrained

    config = load_config(recipe, settings)
    if config.model_type == "clip":
        config.vision_config.projection_dim = config.projection_dim
        config = config.vision_config
        return load_pretrained(recipe, settings, CLIPVisionModelWithProjection, config=config)
    if "CLIPVisionModelWithProjection" in (config.architectures or ()):
        return load_pretrained(recipe, settings, CLIPVisionModelWithProjection)
    # ViT's pooler has no trained weights.
    options = {"add_pooling_layer": False} if config.model_type == "vit" else {}
    network = load_pretrained(recipe, settings, None, **options)
    tower: nn.Module = getattr(network, "vision_model", network)
    return tower


_LOADERS = {"timm": _timm, "torchvision": _torchvision, "transformers": _transformers}


def load_network(recipe: Recipe, settings: Settings) -> nn.Module:
    torch.set_num_threads(settings.threads)
    return _LOADERS[recipe.family](recipe, settings)


def load_tapped(recipe: Recipe, settings: Settings) -> Tapped:
    return Tapped(load_network(recipe, settings), recipe).eval()
