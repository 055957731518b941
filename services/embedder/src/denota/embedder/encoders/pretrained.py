"""Loading a model that the transformers library saved, with its own weights or seeded ones."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import AutoConfig, AutoModel

from denota.core.errors import InputError
from denota.core.settings import Settings
from denota.core.wording import some
from denota.embedder.encoders.base import Recipe
from denota.embedder.encoders.devices import quiet_transformers, seeded

_NEVER_RUN = {"pooler", "decoder", "masked_spec_embed", "mask_token"}


@contextmanager
def loading(recipe: Recipe) -> Iterator[None]:
    """Name the model whose files are missing, damaged or in need of their own code."""
    quiet_transformers()
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError, SafetensorError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"Cannot load {recipe.model}: {cause}") from None


def load_config(recipe: Recipe, settings: Settings) -> Any:
    with loading(recipe):
        return AutoConfig.from_pretrained(recipe.folder(settings), trust_remote_code=False)


def load_pretrained(recipe: Recipe, settings: Settings, kind: Any = None, **options: Any) -> Any:
    """`kind` is the model's class, if it is not the one that `AutoModel` finds."""
    with loading(recipe):
        model, report = (kind or AutoModel).from_pretrained(
            recipe.folder(settings),
            dtype=torch.float32,
            trust_remote_code=False,
            weights_only=True,
            output_loading_info=True,
            **options,
        )
    # The library fills in what is missing with random numbers.
    if missing := [key for key in report["missing_keys"] if not _NEVER_RUN & set(key.split("."))]:
        raise InputError(f"The files of {recipe.model} lack the weights {some(sorted(missing))}.")
    if recipe.untrained is not None:
        untrain(model, recipe.untrained)
    return model.eval()


def untrain(model: Any, seed: int) -> None:
    """Give a model the weights that its training would start from."""
    with seeded(seed):
        model.load_state_dict(type(model)(model.config).state_dict(), strict=False)
