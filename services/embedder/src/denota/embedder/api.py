"""`POST /v1/embeddings` and `GET /v1/models`, in the shapes that OpenAI's clients expect."""

import base64
import binascii
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from denota.core.errors import ForbiddenError, InputError, UnavailableError
from denota.core.jobs import Context, Dispatcher
from denota.core.jobs.engine import result_of
from denota.core.jobs.kind import Reference
from denota.core.settings import DEFAULT_MODELS
from denota.core.space import Vectors
from denota.core.uploads import delete_upload
from denota.core.web import CallerAccess, Jobs, Slots
from denota.embedder.encoders import registry
from denota.embedder.encoders.reading import Reading
from denota.embedder.encoders.suggested import SUGGESTED
from denota.embedder.immediate import VECTORS_FILE, EmbeddingsRequest, encode_now, stash
from denota.embedder.items import Medium

MAX_INPUTS = 256
WAIT_SECONDS = 120
_DATA_URL = re.compile(r"data:(image|audio)/[\w.+-]+(?:;[\w-]+=[\w.-]+)*;base64,")
_slots = Slots(16, "Too many embedding requests are under way. Try again, or submit a job.")
router = APIRouter(tags=["embeddings"])


class EmbeddingsBody(BaseModel):
    model_config = ConfigDict(extra="forbid")

    input: str | Annotated[list[str], Field(min_length=1, max_length=MAX_INPUTS)] = Field(
        description="Texts, or images or sounds as base64 `data:` URLs."
    )
    model: Reference | None = None
    encoding_format: Literal["float", "base64"] = "float"
    dimensions: int | None = Field(None, description="If given, it must be the model's own.")
    user: str | None = Field(None, description="Ignored.")
    layer: Reference | None = None
    codebook: Reference | None = Field(None, description="For `mfcc-boaw`: a space of sounds.")


class Embedding(BaseModel):
    object: Literal["embedding"] = "embedding"
    index: int
    embedding: list[float] | str


class Usage(BaseModel):
    """Words, not a model's tokens. An image or a sound counts as one."""

    prompt_tokens: int
    total_tokens: int


class Embeddings(BaseModel):
    object: Literal["list"] = "list"
    data: list[Embedding]
    model: str
    usage: Usage


class Model(BaseModel):
    id: str
    object: Literal["model"] = "model"
    media: list[str] = Field(description="What it takes, if Denota knows without loading it.")


class ModelList(BaseModel):
    object: Literal["list"] = "list"
    data: list[Model]
    patterns: list[str] = Field(description="Other names that are allowed, such as `timm/*`.")


@router.get("/v1/models")
def list_models(access: CallerAccess) -> ModelList:
    """The models that this server may load."""
    known = {one.model: one.takes.split(", ") for one in SUGGESTED}
    listed = ("*",) if access.models is None else access.models
    patterns = [name for name in listed if set(name) & set("*?[")]
    names = [name for name in listed if name not in patterns]
    for name in known:
        with suppress(ForbiddenError):
            names.append(access.model(name))
    models = [Model(id=name, media=known.get(name, [])) for name in dict.fromkeys(names)]
    return ModelList(data=models, patterns=patterns)


@router.post("/v1/embeddings")
def embeddings(body: EmbeddingsBody, access: CallerAccess, jobs: Jobs) -> Embeddings:
    """Vectors for a few inputs, at once. They are as the model gives them, not normalised."""
    medium, inputs = _parse([body.input] if isinstance(body.input, str) else body.input)
    model = body.model or DEFAULT_MODELS[medium]
    with _slots, jobs.engine.detached(access) as context:
        registry.check_model(model, context)
        if context.settings.redis_url:
            vectors = _on_a_worker(inputs, medium, model, body, context, jobs)
        else:
            vectors = encode_now(
                inputs,
                medium,
                model,
                context,
                Reading(layers=(body.layer,) if body.layer else ()),
                body.codebook,
            )
    if body.dimensions not in (None, vectors.shape[1]):
        raise InputError(f"{model} gives {vectors.shape[1]} dimensions and cannot give fewer.")
    packed = body.encoding_format == "base64"
    rows = [base64.b64encode(v.astype("<f4")).decode() if packed else v.tolist() for v in vectors]
    words = sum(len(one.split()) if isinstance(one, str) else 1 for one in inputs)
    return Embeddings(
        data=[Embedding(index=index, embedding=row) for index, row in enumerate(rows)],
        model=model,
        usage=Usage(prompt_tokens=words, total_tokens=words),
    )


def _parse(inputs: list[str]) -> tuple[Medium, Sequence[str | bytes]]:
    kinds = {match[1] if (match := _DATA_URL.match(one)) else "text" for one in inputs}
    if len(kinds) > 1:
        raise InputError("Send one kind of input at a time: texts, images or sounds.")
    if kinds == {"text"}:
        return "text", inputs
    try:
        files = [base64.b64decode(one.partition(",")[2]) for one in inputs]
    except (binascii.Error, ValueError):
        raise InputError("A data: URL is not valid base64.") from None
    return "image" if kinds == {"image"} else "sound", files


def _on_a_worker(
    inputs: Sequence[str | bytes],
    medium: Medium,
    model: str,
    body: EmbeddingsBody,
    context: Context,
    jobs: Dispatcher,
) -> Vectors:
    jobs.ping()
    upload = stash(inputs, context)
    request = EmbeddingsRequest(
        source=upload.source, medium=medium, model=model, layer=body.layer, codebook=body.codebook
    )
    ledger = jobs.engine.ledger(jobs.engine.create(request, context.access).id)
    try:
        jobs.submit(ledger.id)
        if not (status := jobs.wait(ledger.id, timeout=WAIT_SECONDS)).ended:
            raise UnavailableError(f"No worker answered in {WAIT_SECONDS} seconds. Is one running?")
        result_of(status)
        return context.store.get_array(ledger.file_key(VECTORS_FILE))
    finally:
        jobs.engine.cancel(ledger.id)
        context.store.delete_under(ledger.prefix)
        delete_upload(context.store, upload)
