"""What can be asked of a model, and turning that into a recipe that says what will be done."""

from __future__ import annotations

from typing import Annotated

from pydantic import BaseModel, Field

from denota.core.errors import InputError
from denota.core.jobs import Context
from denota.core.jobs.kind import Reference, Seed
from denota.embedder.encoders import registry
from denota.embedder.encoders.base import ALL, OUTPUT, Precision, Recipe, Reduce
from denota.embedder.encoders.devices import choose_device

MAX_PROMPT_CHARACTERS = 10_000
Prompt = Annotated[str, Field(max_length=MAX_PROMPT_CHARACTERS)]


class Reading(BaseModel, frozen=True, extra="forbid"):
    """How to read a model."""

    layers: tuple[Reference, ...] = Field((), max_length=256, description='Names, or "all".')
    reduce: Reduce = Field("mean", description="How a layer's positions become one vector.")
    in_context: bool = Field(False, description="Give each word's vector inside its sentence.")
    prompt: Prompt | None = Field(None, description="Put before each text. Default: the model's.")
    untrained: bool = Field(False, description="Use weights drawn from the seed, as a baseline.")
    precision: Precision | None = Field(None, description="Default: float16 on a GPU.")
    seed: Seed = 0


def settle(recipe: Recipe, reading: Reading, context: Context) -> Recipe:
    """The recipe with the reading in it. What the model would have to ignore is refused."""
    neural = registry.family_named(recipe.family).neural
    if (reading.in_context or reading.prompt) and not (neural and recipe.medium == "text"):
        option = "a prompt (--prompt)" if reading.prompt else "context (--in-context)"
        raise InputError(f"Only a language model takes {option}, and {recipe.model} is not one.")
    if reading.untrained and not neural:
        raise InputError(f"{recipe.model} is not a network, so it has no untrained copy.")
    gpu = neural and choose_device(context.settings) == "cuda"
    recipe = recipe.model_copy(
        update={
            "layers": tuple(dict.fromkeys(reading.layers)) or (OUTPUT,),
            "reduce": reading.reduce,
            "in_context": reading.in_context,
            "prompt": registry.prompt_of(recipe, reading.prompt, context),
            "untrained": reading.seed if reading.untrained else None,
            "precision": (neural and reading.precision) or ("float16" if gpu else "float32"),
        }
    )
    if ALL in recipe.layers or (len(recipe.layers) > 1 and recipe.family != "module"):
        recipe = _with_every_layer_named(recipe, context)
    _check_reduce(recipe)
    return recipe


def _with_every_layer_named(recipe: Recipe, context: Context) -> Recipe:
    known = registry.layers_of(recipe, context)
    named = (
        name for layer in recipe.layers for name in (known.blocks if layer == ALL else [layer])
    )
    recipe = recipe.model_copy(update={"layers": tuple(dict.fromkeys(named))})
    recipe.check_layers(known.dims)
    return recipe.model_copy(update={"depths": tuple(map(list(known.dims).index, recipe.layers))})


def _check_reduce(recipe: Recipe) -> None:
    if recipe.reduce == "flatten":
        if recipe.medium != "image":
            inputs = "Clips" if recipe.medium == "sound" else "Texts"
            raise InputError(f"{inputs} differ in length, so their states cannot be flattened.")
    elif recipe.reduce != "mean" and not any(map(recipe.reduce_of, recipe.layers)):
        raise InputError(
            f'The layer "{OUTPUT}" of {recipe.model} is one vector already, so there is no '
            f'"{recipe.reduce}" to take. Choose another layer (--layer).'
        )
