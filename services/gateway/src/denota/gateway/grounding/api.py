"""`POST /v1/phrase-similarity`, the pools, and their photos."""

from functools import cache
from typing import Annotated, Any

from fastapi import APIRouter, Path, Response
from pydantic import BaseModel, ConfigDict, Field

from denota.core.errors import ForbiddenError, InputError, NotFoundError
from denota.core.settings import Settings
from denota.core.web import CallerAccess, Jobs, Slots
from denota.rte.grounding.opening import GroundingSettings, open_pool
from denota.rte.grounding.photos import PhotoSource
from denota.rte.grounding.pool import PoolInfo
from denota.rte.grounding.pools import Pools
from denota.rte.grounding.similarity import Comparison, phrase_similarity
from denota.rte.grounding.web import WebPhotos, thumbnail_key

_slots = Slots(16, "Too many phrases are being compared. Try again.")
_JPEG: dict[str, Any] = {"content": {"image/jpeg": {}}}

router = APIRouter(tags=["grounding"])


class PhrasesBody(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    premise: str = Field(description="The phrase whose photos are the matrix's rows.")
    hypothesis: str = Field(description="The phrase whose photos are its columns.")
    pool: str | None = Field(None, description="By default, the server's `DENOTA_POOL`.")
    web: bool = Field(False, description="Ask Openverse, if the operator allows it.")
    threshold: float | None = Field(None, ge=-1, le=1, description="By default, the fitted one.")


class PoolList(BaseModel):
    pools: list[PoolInfo]
    default: str | None
    web: bool


@cache
def _web(settings: Settings) -> WebPhotos:
    """One for all callers, so that together they keep to Openverse's rate limit."""
    return WebPhotos(settings)


@router.post("/v1/phrase-similarity")
def compare_phrases(body: PhrasesBody, access: CallerAccess, jobs: Jobs) -> Comparison:
    """Two phrases' photos, the cosines between them, and whether the phrases are related."""
    if body.web and body.pool:
        raise InputError("Choose a pool or the web, not both.")
    if body.web and not GroundingSettings().web_photos:
        raise ForbiddenError("This server asks the web for no photos (DENOTA_WEB_PHOTOS).")
    with _slots:
        settings = jobs.engine.settings
        source: PhotoSource = _web(settings) if body.web else open_pool(body.pool, settings, access)
        if body.web:
            access.model(source.setup.encoder)
        return phrase_similarity(body.premise, body.hypothesis, source, body.threshold)


@router.get("/v1/pools")
def list_pools(jobs: Jobs) -> PoolList:
    """The pools that phrases can be grounded in."""
    chosen = GroundingSettings()
    infos = Pools(jobs.engine.store).infos()
    return PoolList(pools=infos, default=chosen.pool, web=chosen.web_photos)


@router.get("/v1/photos/{shelf}/{photo}", response_class=Response, responses={200: _JPEG})
def get_photo(shelf: str, photo: Annotated[str, Path(max_length=64)], jobs: Jobs) -> Response:
    """A small JPEG, at the `url` that an answer gave for it."""
    store = jobs.engine.store
    if shelf == "web":
        jpeg = store.find(thumbnail_key(photo))
    else:
        jpeg = Pools(store).thumbnail(shelf, int(photo)) if photo.isdecimal() else None
    if jpeg is None:
        raise NotFoundError("There is no such photo. Its pool may have been replaced or deleted.")
    headers = {"Cache-Control": "private, max-age=86400"}
    return Response(jpeg, media_type="image/jpeg", headers=headers)
