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
from denota.embedder.extraction import Extraction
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
    inputs: Sequence[str | bytes],
    medium: Medium,
    model: str,
    context: Context,
    layer: str | None = None,
    codebook: str | None = None,
) -> Vectors:
    """(inputs, dims) for texts, or for the bytes of images or sounds. Nothing is cached."""
    recipe = registry.recipes(model, context, [layer] if layer else []).get(medium)
    if recipe is None:
        raise InputError(f"{model} does not take {medium} input.")
    if (recipe.family == "audio-words") != bool(codebook):
        raise InputError(
            f"{registry.AUDIO_WORDS}, and no other model, needs `codebook`: "
            "the name of a space whose audio words to count."
        )
    words = stored_codebook(codebook, context) if codebook else None
    items = [
        Item(str(n), Location("text", one) if isinstance(one, str) else Location("memory", "", one))
        for n, one in enumerate(inputs)
    ]
    rows = []
    for result in Extraction(recipe, context, use_cache=False).run(items):
        if result.failure:
            raise InputError(f"Input {result.item.key}: {result.failure}.")
        rows.append(result.outputs[0] if words is None else histogram(result.outputs[0], words))
    return np.array(rows, dtype=np.float32)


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
        inputs, request.medium, request.model, context, request.layer, request.codebook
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
