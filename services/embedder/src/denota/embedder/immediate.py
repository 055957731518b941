"""A few vectors at once, with no space stored."""

import io
from collections.abc import Sequence
from typing import Literal

import numpy as np

from denota.core import uploads
from denota.core.errors import InputError
from denota.core.jobs import Context, JobRequest
from denota.core.jobs.kind import single_step
from denota.core.space import Vectors
from denota.core.store import Json, to_npy
from denota.embedder.encoders import registry
from denota.embedder.encoders.audio_words import histogram
from denota.embedder.encoders.base import ALL
from denota.embedder.encoders.reading import Reading, settle
from denota.embedder.extraction import Extraction
from denota.embedder.inputs import Content
from denota.embedder.items import Item, Location, Medium
from denota.embedder.job.planning import stored_codebook

VECTORS_FILE = "vectors.npy"


class EmbeddingsRequest(JobRequest):
    """What `/v1/embeddings` hands to a worker. The inputs are an upload's files, in order."""

    kind: Literal["embeddings"] = "embeddings"
    source: str
    medium: Medium
    model: str
    layer: str | None = None
    codebook: str | None = None


def encode_now(
    inputs: Sequence[Content],
    medium: Medium,
    model: str,
    context: Context,
    reading: Reading,
    codebook: str | None = None,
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
        if result.failure:
            origin, where = result.item.location[:2]
            path = f" ({where})" if origin == "file" else ""
            raise InputError(f"Input {result.item.key}{path}: {result.failure}.")
        rows.append(result.outputs[0] if words is None else histogram(result.outputs[0], words))
    return np.array(rows, dtype=np.float32)


def _location(content: Content) -> Location:
    if isinstance(content, bytes):
        return Location("memory", "", content)
    return Location("text" if isinstance(content, str) else "file", str(content))


def stash(inputs: Sequence[str | bytes], context: Context) -> uploads.Upload:
    """Put inputs where a worker can read them."""
    files = (one.encode(errors="replace") if isinstance(one, str) else one for one in inputs)
    return uploads.save_upload(
        context.store, ((str(n), io.BytesIO(f)) for n, f in enumerate(files))
    )


def _run(request: EmbeddingsRequest, context: Context) -> Json:
    upload = uploads.load_upload(context.store, request.source)
    files = [context.store.get(upload.key(number)) for number in range(len(upload.files))]
    inputs = [file.decode() if request.medium == "text" else file for file in files]
    vectors = encode_now(
        inputs,
        request.medium,
        request.model,
        context,
        Reading(layers=(request.layer,) if request.layer else ()),
        request.codebook,
    )
    context.put_file(VECTORS_FILE, to_npy(vectors))
    return {}


EMBEDDINGS = single_step(
    EmbeddingsRequest,
    "embed",
    lambda request, context: registry.check_model(request.model, context),
    _run,
    public=False,
)
