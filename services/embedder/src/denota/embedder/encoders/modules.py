"""A user's own PyTorch module and transform, lent to one call in this process."""

from __future__ import annotations

import copy
import hashlib
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from PIL import Image

from denota.core.errors import InputError
from denota.core.jobs import Context
from denota.core.settings import Settings
from denota.core.tables.media import Box
from denota.embedder.encoders.base import Encoder, Layers, Outputs, Recipe
from denota.embedder.encoders.devices import choose_device, seeded
from denota.embedder.encoders.sessions import Array
from denota.embedder.media.images import decode_image

SCHEME = "python:"
Transform = Callable[[Image.Image], Any]
_EXAMPLE_SIZE = (224, 224)


@dataclass
class _Loan:
    module: Any
    transform: Transform
    encoders: dict[str, Encoder] = field(default_factory=dict)


_loans: dict[str, _Loan] = {}
_numbers = itertools.count()


@contextmanager
def lend(model: Any, transform: Transform | None) -> Iterator[str | None]:
    """A name for the model that holds inside the block. A name or path stands for itself."""
    if not hasattr(model, "named_modules"):
        if transform is not None:
            raise InputError("A transform goes with a torch.nn.Module. A named model has its own.")
        yield None if model is None else str(model)
        return
    if transform is None:
        raise InputError("Give the module's transform too: from a PIL image to a tensor.")
    name = f"{SCHEME}{type(model).__name__}@{next(_numbers)}"
    _loans[name] = _Loan(model, transform)
    try:
        yield name
    finally:
        del _loans[name]


def _loan(name: str) -> _Loan:
    if name not in _loans:
        raise InputError(f"{name} was a module in a Python program. Run that program again.")
    return _loans[name]


def recipe_of(name: str) -> Recipe:
    """The revision is a hash of the module's structure and weights."""
    import torch

    loan = _loan(name)
    digest = hashlib.sha256(repr(loan.module).encode())
    for weights in filter(torch.is_tensor, loan.module.state_dict().values()):
        digest.update(weights.cpu().contiguous().reshape(-1).view(torch.uint8).numpy().data)
    return Recipe(
        family="module",
        model=name,
        revision=digest.hexdigest()[:40],
        medium="image",
        preprocessing={"transform": getattr(loan.transform, "__name__", repr(loan.transform))},
    )


def _copy(recipe: Recipe) -> Any:
    """The user's module keeps its mode, device and hooks."""
    network = copy.deepcopy(_loan(recipe.model).module).cpu().float().eval()
    if recipe.untrained is not None:
        import torch

        with seeded(recipe.untrained), torch.no_grad():
            # Every weight is drawn anew, and then those layers that know how start themselves.
            for weights in network.parameters():
                weights.normal_(std=0.02)
            for part in network.modules():
                if hasattr(part, "reset_parameters"):
                    part.reset_parameters()
    return network


def _transformed(transform: Transform, image: Image.Image) -> Array:
    values = np.asarray(transform(image))
    if values.dtype.kind != "f":
        raise InputError(f"The transform must give a tensor of floats, not of {values.dtype}.")
    return values.astype(np.float32)


class OwnModule(Encoder):
    def __init__(self, recipe: Recipe, settings: Settings) -> None:
        from denota.embedder.encoders.batched import BATCH_SIZES
        from denota.embedder.encoders.eager import Eager
        from denota.embedder.encoders.taps import Tapped

        device, precision = choose_device(settings), recipe.precision_on(settings)
        self._transform, self._max_pixels = _loan(recipe.model).transform, settings.max_pixels
        network = Tapped(_copy(recipe), recipe)
        self._eager = Eager(network, device, precision == "float16", batched=True)
        self.batch_size, self.runtime = BATCH_SIZES[device], f"torch {device} {precision}"

    def prepare(self, data: bytes, box: Box | None) -> Array:
        return _transformed(self._transform, decode_image(data, self._max_pixels, box))

    def finish(self, batch: list[Array]) -> list[Outputs]:
        by_shape, found = defaultdict(list), dict[int, Outputs]()
        for row, image in enumerate(batch):
            by_shape[image.shape].append(row)
        for rows in by_shape.values():
            outputs = self._eager.run([np.stack([batch[row] for row in rows])])
            found.update(zip(rows, zip(*outputs, strict=True), strict=True))
        return [found[row] for row in range(len(batch))]


def load(recipe: Recipe, context: Context) -> Encoder:
    """The encoder lasts as long as the loan."""
    encoders, key = _loan(recipe.model).encoders, recipe.model_dump_json()
    if key not in encoders:
        encoders[key] = OwnModule(recipe, context.settings)
    return encoders[key]


def layers(recipe: Recipe, context: Context) -> Layers:
    from denota.embedder.encoders.taps import survey

    image = _transformed(_loan(recipe.model).transform, Image.new("RGB", _EXAMPLE_SIZE, "gray"))
    try:
        return survey(_copy(recipe), image[None])
    except RuntimeError as error:
        raise InputError(
            f"To find its layers, the module is run on a blank image, and that failed: {error}. "
            "Let the transform resize each image, or name the layers."
        ) from error
