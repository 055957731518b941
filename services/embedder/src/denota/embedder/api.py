"""`POST /v1/embeddings` and `GET /v1/models`, in the shapes that OpenAI's clients expect."""

import base64
import binascii
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from denota.core.errors import ForbiddenError, InputError, NotFoundError
from denota.core.jobs.kind import Reference
from denota.core.settings import DEFAULT_MODELS
from denota.core.web import CallerAccess, Jobs, Slots, check_caller
from denota.embedder.encoders import registry
from denota.embedder.encoders.base import Reduce
from denota.embedder.encoders.reading import Prompt, Reading
from denota.embedder.encoders.suggested import SUGGESTED
from denota.embedder.immediate import encode_now
from denota.embedder.items import Medium

MAX_INPUTS = 2048
_SUGGESTED = {one.model: one for one in SUGGESTED}
_DATA_URL = re.compile(r"data:(image|audio)/[\w.+-]+(?:;[\w-]+=[\w.-]+)*;base64,")
_slots = Slots(16, "Too many embedding requests are under way. Try again, or submit a job.")
router = APIRouter(tags=["embeddings"])

Inputs = Annotated[list[str], Field(min_length=1, max_length=MAX_INPUTS)]


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


class EmbeddingsBody(BaseModel):
    model_config = ConfigDict(extra="forbid")

    input: Annotated[Inputs, BeforeValidator(_listed, json_schema_input_type=str | Inputs)] = Field(
        description="Texts, or images or sounds as base64 `data:` URLs."
    )
    model: Reference | None = None
    encoding_format: Literal["float", "base64"] = "float"
    dimensions: int | None = Field(None, description="If given, it must be the model's own.")
    user: str | None = Field(None, description="Ignored.")
    layer: Reference | None = None
    reduce: Reduce = Field("mean", description="How the layer's positions become one vector.")
    prompt: Prompt | None = Field(None, description="Put before each text. Default: the model's.")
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
    created: int = Field(0, description="Denota does not know when a model was made.")
    owned_by: str = Field(description="Its publisher on the hub, or else `denota`.")
    media: list[str] = Field(description="What it takes, if Denota knows without loading it.")
    layers: list[str] = Field(description="Its main layers, if Denota knows without loading it.")


class ModelList(BaseModel):
    object: Literal["list"] = "list"
    data: list[Model]
    patterns: list[str] = Field(description="Other names that are allowed, such as `timm/*`.")


def _described(name: str) -> Model:
    known = _SUGGESTED.get(name)
    return Model(
        id=name,
        owned_by=name.rpartition("/")[0] if name.count("/") == 1 and name[0] != "/" else "denota",
        media=known.takes.split(", ") if known else [],
        layers=known.layer_names() if known else [],
    )


@router.get("/v1/models")
def list_models(access: CallerAccess) -> ModelList:
    """The embedding models that this server may load."""
    listed = ("*",) if access.models is None else access.models
    allowed = [name for name in listed if not registry.is_cross_encoder(name)]
    patterns = [name for name in allowed if set(name) & set("*?[")]
    names = [name for name in allowed if name not in patterns]
    for name in _SUGGESTED:
        with suppress(ForbiddenError):
            names.append(access.model(name))
    return ModelList(data=list(map(_described, dict.fromkeys(names))), patterns=patterns)


@router.get("/v1/models/{model:path}")
def get_model(model: str, access: CallerAccess) -> Model:
    """One model that the list holds, or that one of its patterns covers."""
    with suppress(ForbiddenError):
        if model and not registry.is_cross_encoder(model):
            return _described(access.model(model))
    raise NotFoundError(f'This server has no embedding model "{model}". /v1/models lists them.')


@router.post("/v1/embeddings")
def embeddings(body: EmbeddingsBody, access: CallerAccess, jobs: Jobs) -> Embeddings:
    """Vectors for a few inputs, at once. They are as the model gives them, not normalised."""
    medium, inputs = _parse(body.input)
    model = body.model or DEFAULT_MODELS[medium]
    layers = (body.layer,) if body.layer else ()
    reading = Reading(layers=layers, **body.model_dump(include=set(Reading.model_fields)))
    with _slots, jobs.engine.detached(access) as context:
        registry.check_model(model, context)
        if context.settings.redis_url:
            from denota.embedder.relay import Asked, ask_a_worker

            asked = Asked(medium=medium, model=model, reading=reading, codebook=body.codebook)
            vectors = ask_a_worker(inputs, asked, context, check_caller)
        else:
            vectors = encode_now(
                inputs, medium, model, context, reading, body.codebook, check_caller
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
