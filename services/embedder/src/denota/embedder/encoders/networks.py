"""Image networks in PyTorch, tapped at named layers."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from denota.core.errors import InputError
from denota.core.settings import Settings
from denota.embedder.encoders.base import OUTPUT, Recipe, Reduce, start_torch
from denota.embedder.encoders.preprocessing import torchvision_weights
from denota.embedder.media.images import Preprocessing


def _timm(recipe: Recipe, settings: Settings) -> nn.Module:
    import timm

    torch.set_num_threads(settings.threads)
    network = timm.create_model(f"local-dir:{recipe.folder(settings)}", pretrained=True)
    network.reset_classifier(0)
    return network


def _torchvision(recipe: Recipe, settings: Settings) -> nn.Module:
    from torchvision import models

    torch.set_num_threads(settings.threads)
    name, weights = torchvision_weights(recipe.model)
    try:
        weights.get_state_dict(weights_only=True, check_hash=True, progress=False)
    except OSError as error:
        raise InputError(f"Cannot download {recipe.model} from {weights.url}: {error}") from None
    network: nn.Module = models.get_model(name, weights=weights, progress=False)
    linear = [path for path, module in network.named_modules() if isinstance(module, nn.Linear)]
    if linear:
        network.set_submodule(linear[-1], nn.Identity())
    return network


def _transformers(recipe: Recipe, settings: Settings) -> nn.Module:
    from transformers import AutoConfig, AutoModel, CLIPVisionModelWithProjection

    start_torch(settings)
    folder = recipe.folder(settings)
    config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
    options = {"dtype": torch.float32, "weights_only": True}
    network: Any
    if config.model_type == "clip":
        config.vision_config.projection_dim = config.projection_dim
        return CLIPVisionModelWithProjection.from_pretrained(
            folder, config=config.vision_config, **options
        )
    if config.model_type == "vit":  # Its pooler has no trained weights.
        options["add_pooling_layer"] = False
    network = AutoModel.from_pretrained(folder, trust_remote_code=False, **options)
    tower: nn.Module = getattr(network, "vision_model", network)
    return tower


_LOADERS = {"timm": _timm, "torchvision": _torchvision, "transformers": _transformers}


def _summary(output: Any) -> Tensor:
    if isinstance(output, Tensor):
        return output
    for field in ("image_embeds", "pooler_output"):
        if (value := getattr(output, field, None)) is not None:
            return _summary(value)
    return _summary(output.last_hidden_state[:, 0])


def reduce_layer(activation: Any, how: Reduce, channels_last: bool = False) -> Tensor:
    """A layer's activations as (batch, dims), reduced over positions or tokens."""
    while not isinstance(activation, Tensor):
        activation = activation[0]
    if activation.ndim <= 2 or how == "flatten":
        # A copy, as the next layer may be an in-place ReLU.
        return activation.flatten(1).float().clone()
    if activation.ndim == 4:
        _, first, second, third = activation.shape
        if not (first == second and (second != third or channels_last)):
            activation = activation.permute(0, 2, 3, 1)
    positions = activation.flatten(1, -2)
    if how == "first":
        return positions[:, 0].float().clone()
    return positions.amax(1).float() if how == "max" else positions.mean(1, dtype=torch.float32)


class Tapped(nn.Module):
    """Maps pixels, (batch, height, width, 3) as bytes, to a (batch, dims) tensor for each layer."""

    mean: Tensor
    std: Tensor

    def __init__(self, recipe: Recipe, settings: Settings) -> None:
        super().__init__()
        self.network = _LOADERS[recipe.family](recipe, settings)
        self.recipe = recipe
        self.preprocessing = Preprocessing(**recipe.preprocessing)
        for name in ("mean", "std"):
            values = 255 * torch.tensor(getattr(self.preprocessing, name))
            self.register_buffer(name, values.view(1, 3, 1, 1))
        self.eval().requires_grad_(False)
        recipe.check_layers([OUTPUT, *self._modules_by_name()])

    def _modules_by_name(self) -> dict[str, nn.Module]:
        return {name: module for name, module in self.network.named_modules() if name}

    def example(self, seed: int = 0) -> Tensor:
        shape, generator = (1, *self.preprocessing.crop, 3), torch.Generator().manual_seed(seed)
        return torch.randint(256, shape, dtype=torch.uint8, generator=generator)

    def _run(self, pixels: Tensor, layers: Sequence[str]) -> dict[str, Tensor]:
        taps: dict[str, Tensor] = {}
        last = "NHWC" in str(getattr(self.network, "output_fmt", ""))

        def keep(name: str, _module: nn.Module, _inputs: Any, output: Any) -> None:
            if output is not None:
                taps[name] = reduce_layer(output, self.recipe.reduce, last)

        modules = self._modules_by_name()
        hooks = [modules[n].register_forward_hook(partial(keep, n)) for n in layers if n != OUTPUT]
        try:
            # Permuting bytes that are stored by pixel gives the channels-last layout for free.
            output = self.network((pixels.permute(0, 3, 1, 2).float() - self.mean) / self.std)
        finally:
            for hook in hooks:
                hook.remove()
        return {OUTPUT: _summary(output).flatten(1).float(), **taps}

    def forward(self, pixels: Tensor) -> tuple[Tensor, ...]:
        taps = self._run(pixels, self.recipe.layers)
        self.recipe.check_layers(taps)
        return tuple(taps[layer] for layer in self.recipe.layers)

    def dimensions(self) -> dict[str, int]:
        """Every layer that runs, in the network's order, with its size."""
        names = [OUTPUT, *self._modules_by_name()]
        taps = self._run(self.example(), names)
        return {name: taps[name].shape[1] for name in names if name in taps}
