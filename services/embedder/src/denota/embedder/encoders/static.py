"""Looking words up in a space."""

from denota.core.errors import InputError
from denota.core.jobs import Context
from denota.core.space import Space
from denota.core.tables.media import Box
from denota.embedder.encoders.base import OUTPUT, Encoder, Outputs, Recipe
from denota.embedder.encoders.registry import recipes
from denota.embedder.items import ItemError


class Static(Encoder):
    """Tries the text as given, with underscores for spaces, and then both in lower case."""

    runtime = "look-up"

    def __init__(self, space: Space) -> None:
        self._space = space

    def prepare(self, data: bytes, box: Box | None) -> Outputs:
        text = data.decode()
        joined = "_".join(text.split())
        for key in (text, joined, text.lower(), joined.lower()):
            if key in self._space:
                if not self._space[key].any():
                    raise ItemError(f"its vector in {self._space.name} is all zeros")
                return [self._space[key]]
        raise ItemError(f"not in the vocabulary of {self._space.name}")


def load(recipe: Recipe, context: Context) -> Encoder:
    recipe.check_layers([OUTPUT])
    space = context.space(recipe.model)
    if recipes(recipe.model, context)["text"].revision != recipe.revision:
        raise InputError(f"{recipe.model} changed while the job ran. Run it again.")
    return Static(space)


def layers(recipe: Recipe, context: Context) -> dict[str, int]:
    return {OUTPUT: context.space(recipe.model).dims}
