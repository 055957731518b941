"""Reading an image network at named layers."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from denota.embedder.encoders.base import OUTPUT, Layers, Recipe, Reduce
from denota.embedder.encoders.sessions import Array

_CONTAINERS = (nn.Sequential, nn.ModuleList)
_INERT = (nn.Identity, nn.Dropout, nn.Flatten)


def _summary(output: Any) -> Tensor:
    if isinstance(output, Tensor):
        return output
    for field in ("image_embeds", "pooler_output"):
        if (value := getattr(output, field, None)) is not None:
            return _summary(value)
    if hasattr(output, "last_hidden_state"):
        return _summary(output.last_hidden_state[:, 0])
    return _summary(next(iter(output.values() if isinstance(output, dict) else output)))


def _first_tensor(activation: Any) -> Tensor | None:
    while isinstance(activation, dict | list | tuple):
        parts = activation.values() if isinstance(activation, dict) else activation
        activation = next(iter(parts), None)
    return activation if isinstance(activation, Tensor) and activation.ndim > 1 else None


def reduce_layer(activation: Tensor, how: Reduce, channels_last: bool = False) -> Tensor:
    """A layer's activations as (batch, dims), reduced over positions or tokens."""
    if activation.ndim <= 2 or how == "flatten":
        # A copy, as the next layer may be an in-place ReLU.
        return activation.flatten(1).float().clone()
    if activation.ndim == 4:
        _, first, second, third = activation.shape
        if not (first == second and (second != third or channels_last)):
            activation = activation.permute(0, 2, 3, 1)
    positions = activation.flatten(1, -2)
    if how in ("first", "last"):
        return positions[:, 0 if how == "first" else -1].float().clone()
    return positions.amax(1).float() if how == "max" else positions.mean(1, dtype=torch.float32)


class _Taps:
    """Hooks that stay in place and keep each thread's activations apart."""

    def __init__(self, network: nn.Module, layers: Iterable[str], how: Reduce) -> None:
        self._network, self._how = network, how
        self._channels_last = "NHWC" in str(getattr(network, "output_fmt", ""))
        self._thread = threading.local()
        for name in layers:
            network.get_submodule(name).register_forward_hook(partial(self._keep, name))

    def _keep(self, name: str, _module: nn.Module, _inputs: Any, output: Any) -> None:
        if (activation := _first_tensor(output)) is not None:
            self._thread.found[name] = reduce_layer(activation, self._how, self._channels_last)

    def read(self, images: Tensor) -> dict[str, Tensor]:
        """Each layer that ran, in that order."""
        found: dict[str, Tensor] = {}
        self._thread.found = found
        try:
            output = _summary(self._network(images))
        finally:
            del self._thread.found
        return found | {OUTPUT: output.reshape(output.shape[0], -1).float()}


def _names(network: nn.Module) -> list[str]:
    return [name for name, _ in network.named_modules() if name]


class Tapped(nn.Module):
    """Maps images to a (batch, dims) tensor for each of the recipe's layers.

    If the recipe has a mean and std, the images are bytes, (batch, height, width, 3). If not, they
    are what the network takes.
    """

    mean: Tensor
    std: Tensor

    def __init__(self, network: nn.Module, recipe: Recipe) -> None:
        super().__init__()
        recipe.check_layers([OUTPUT, *_names(network)])
        self.network, self._recipe = network, recipe
        self._taps = _Taps(network, set(recipe.layers) - {OUTPUT}, recipe.reduce)
        self._takes_bytes = "mean" in recipe.preprocessing
        for name in ("mean", "std") if self._takes_bytes else ():
            values = 255 * torch.tensor(recipe.preprocessing[name])
            self.register_buffer(name, values.view(1, 3, 1, 1))

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        if self._takes_bytes:
            # Permuting bytes that are stored by pixel gives the channels-last layout for free.
            images = (images.permute(0, 3, 1, 2).float() - self.mean) / self.std
        found = self._taps.read(images)
        self._recipe.check_layers(found)
        return tuple(found[layer] for layer in self._recipe.layers)


def survey(network: nn.Module, image: Array) -> Layers:
    """Every layer that runs on a batch of one image. The network is left with hooks on it."""
    with torch.no_grad():
        found = _Taps(network.eval(), _names(network), "mean").read(torch.from_numpy(image))
    blocks = {OUTPUT, *_blocks(network, "")}
    return Layers(
        dims={name: rows.shape[1] for name, rows in found.items()},
        blocks=[name for name in found if name in blocks],
    )


def _blocks(module: nn.Module, prefix: str) -> Iterator[str]:
    """The members of the outermost numbered containers, or, if there is none, the children."""
    plain = not any(isinstance(part, _CONTAINERS) for part in module.modules())
    members = isinstance(module, _CONTAINERS) or (plain and not prefix)
    for name, child in module.named_children():
        if not members or isinstance(child, nn.ModuleList):
            yield from _blocks(child, f"{prefix}{name}.")
        elif not isinstance(child, _INERT):
            yield prefix + name
