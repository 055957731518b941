"""Routes for browsing: the models on offer, a search among a space's keys, and its map."""

import heapq
import threading
from collections import OrderedDict
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, Field

from denota.core.errors import BusyError, ForbiddenError
from denota.core.text import nfc
from denota.core.web import CallerAccess
from denota.embedder.encoders.registry import SUGGESTED
from denota.gateway.http.lookup import Lookup
from denota.gateway.page.projection import Map, Method, choose_keys, project

MAX_POINTS = 1000
REMEMBERED_MAPS = 64
# Maps are drawn one at a time, and few may wait: each holds one of the server's threads.
_slots, _drawing = threading.BoundedSemaphore(8), threading.Lock()
_maps: OrderedDict[tuple[object, ...], Map] = OrderedDict()

router = APIRouter()


async def _lookup(request: Request) -> Lookup:
    lookup: Lookup = request.app.state.lookup
    return lookup


Spaces = Annotated[Lookup, Depends(_lookup)]


class Model(BaseModel):
    id: str
    object: Literal["model"] = "model"
    media: list[str] = Field(description="What it takes, if Denota knows without loading it.")


class ModelList(BaseModel):
    object: Literal["list"] = "list"
    data: list[Model]
    patterns: list[str] = Field(description="Other names that are allowed, such as `timm/*`.")


class Keys(BaseModel):
    keys: list[str]


@router.get("/v1/models", tags=["embeddings"])
def list_models(access: CallerAccess) -> ModelList:
    """The models that this server may load."""
    # One row of the suggestions describes a kind of model in words, and names none.
    known = {name: media.split(", ") for name, media, *_ in SUGGESTED if " " not in name}
    listed = ("*",) if access.models is None else access.models
    patterns = [name for name in listed if set(name) & set("*?[")]
    names = [name for name in listed if name not in patterns]
    for name in known:
        with suppress(ForbiddenError):
            names.append(access.model(name))
    models = [Model(id=name, media=known.get(name, [])) for name in dict.fromkeys(names)]
    return ModelList(data=models, patterns=patterns)


@router.get("/v1/spaces/{name}/keys", tags=["spaces"])
def search_keys(
    name: str, lookup: Spaces, q: str = "", limit: Annotated[int, Query(ge=1, le=1000)] = 20
) -> Keys:
    """Keys that hold `q` in any letter case: exact matches, then those that start with it."""
    keys, typed = lookup.space(name).keys, nfc(q)
    wanted = typed.casefold()

    def rank(key: str) -> tuple[bool, ...]:
        return key != typed, key.casefold() != wanted, not key.casefold().startswith(wanted)

    found = (key for key in keys if wanted in key.casefold())
    return Keys(keys=heapq.nsmallest(limit, found, key=rank) if wanted else list(keys[:limit]))


@router.get("/v1/spaces/{name}/map", tags=["spaces"])
def draw_map(
    name: str,
    lookup: Spaces,
    method: Method = "tsne",
    limit: Annotated[int, Query(ge=2, le=MAX_POINTS)] = 600,
    around: str | None = None,
) -> Map:
    """Keys on a plane. Of more than `limit`, those nearest to `around`, or else a sample."""
    asked = (lookup.catalog.info(name).data, method, limit, around)
    if drawn := _maps.get(asked):
        return drawn
    if not _slots.acquire(blocking=False):
        raise BusyError("Too many maps are being drawn. Try again in a few seconds.")
    try:
        with _drawing:
            if asked not in _maps:
                space = lookup.space(name)
                keys = choose_keys(space, limit, around)
                _maps[asked] = project(keys, space.take(keys), method)
                if len(_maps) > REMEMBERED_MAPS:
                    _maps.popitem(last=False)
            return _maps[asked]
    finally:
        _slots.release()
