"""A few vectors at once, with no space stored."""

from collections.abc import Callable, Sequence

import numpy as np

from denota.core.errors import InputError, LimitError
from denota.core.jobs import Context
from denota.core.space import Vectors
from denota.embedder.encoders import registry
from denota.embedder.encoders.audio_words import histogram
from denota.embedder.encoders.base import ALL
from denota.embedder.encoders.reading import Reading, settle
from denota.embedder.extraction import Extraction
from denota.embedder.inputs import Content
from denota.embedder.items import Item, Location, Medium
from denota.embedder.job.planning import stored_codebook

MAX_NUMBERS = 2048 * 2048
"""In a server's answer, which as JSON takes a hundred bytes of memory for each."""


def encode_now(
    inputs: Sequence[Content],
    medium: Medium,
    model: str,
    context: Context,
    reading: Reading,
    codebook: str | None = None,
    check_wanted: Callable[[], None] = lambda: None,
) -> Vectors:
    """(inputs, dims) for texts, or for files and their bytes. Nothing is cached."""
    recipe = registry.recipes(model, context).get(medium)
    if recipe is None:
        raise InputError(f"{model} does not take {medium} input.")
    if (recipe.family == "audio-words") != bool(codebook):
        raise InputError(
            f"{registry.AUDIO_WORDS}, and no other model, needs `codebook`: "
            "the name of a space whose audio words to count."
        )
    if ALL in reading.layers or reading.in_context:
        raise InputError("All layers, and words in context, are stored as spaces: use `embed`.")
    recipe = settle(recipe, reading, context)
    words = stored_codebook(codebook, context) if codebook else None
    items = [Item(str(n), _location(one)) for n, one in enumerate(inputs)]
    rows = []
    for result in Extraction(recipe, context).run(items):
        check_wanted()
        if result.failure:
            origin, where = result.item.location[:2]
            path = f" ({where})" if origin == "file" else ""
            raise InputError(f"Input {result.item.key}{path}: {result.failure}.")
        rows.append(result.outputs[0] if words is None else histogram(result.outputs[0], words))
        if context.access.confined and len(items) * len(rows[0]) > MAX_NUMBERS:
            raise LimitError(
                f"The answer would hold over {MAX_NUMBERS:,} numbers. Send fewer inputs at once."
            )
    return np.array(rows, dtype=np.float32)


def _location(content: Content) -> Location:
    if isinstance(content, bytes):
        return Location("memory", "", content)
    return Location("text" if isinstance(content, str) else "file", str(content))
