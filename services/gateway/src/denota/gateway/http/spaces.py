"""Routes for spaces."""

import heapq
from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from denota.core.catalog import Catalog, SpaceInfo
from denota.core.errors import GoneError, NotFoundError
from denota.core.recent import Recent
from denota.core.space import Space
from denota.core.text import nfc
from denota.core.vector_files import FORMATS
from denota.core.web import Slots
from denota.gateway.http.exports import Exports
from denota.gateway.http.lookup import Lookup
from denota.gateway.http.projection import Map, Method, choose_keys, project

MAX_ROWS = 1000
REMEMBERED_MAPS = 64
FormatName = Annotated[str, Query(json_schema_extra={"enum": list(FORMATS)})]


class SpaceList(BaseModel):
    spaces: list[SpaceInfo]
    damaged: list[str] = Field(description="What is wrong with any that cannot be read.")


class Rows(BaseModel):
    space: str
    count: int
    keys: list[str]
    vectors: list[list[float]]


class Neighbor(BaseModel):
    key: str
    cosine: float


class Neighbors(BaseModel):
    space: str
    key: str
    neighbors: list[Neighbor]


class Keys(BaseModel):
    keys: list[str]


def space_router(lookup: Lookup) -> APIRouter:
    router, catalog = APIRouter(prefix="/v1/spaces", tags=["spaces"]), lookup.catalog
    maps, exports = Recent[Map](REMEMBERED_MAPS), Exports()
    drawing = Slots(8, "Too many maps are being drawn. Try again in a few seconds.")

    @router.get("")
    def list_spaces() -> SpaceList:
        damaged = list[str]()
        spaces = catalog.infos(damaged)
        return SpaceList(spaces=spaces, damaged=damaged)

    @router.get("/{name}")
    def inspect(name: str) -> SpaceInfo:
        """A space's size, and the record of how it was made."""
        return catalog.info(name)

    @router.delete("/{name}", status_code=204)
    def delete(name: str) -> None:
        catalog.delete(name)

    @router.get("/{name}/vectors")
    def vectors(
        name: str,
        key: Annotated[list[str] | None, Query(max_length=MAX_ROWS)] = None,
        offset: Annotated[int, Query(ge=0)] = 0,
        limit: Annotated[int, Query(ge=1, le=MAX_ROWS)] = 100,
    ) -> Rows:
        """The vectors of the given keys or, with none, a page of the `count` rows."""
        info = catalog.info(name)
        keys, rows = (key, lookup.vectors(info, key)) if key else lookup.page(info, offset, limit)
        return Rows(space=info.name, count=info.count, keys=keys, vectors=rows.tolist())

    @router.get("/{name}/neighbors")
    def neighbors(name: str, key: str, k: Annotated[int, Query(ge=1, le=1000)] = 10) -> Neighbors:
        """The keys nearest to one, by cosine."""
        found = [Neighbor(**one._asdict()) for one in lookup.space(name).neighbors(key, k)]
        return Neighbors(space=name, key=key, neighbors=found)

    @router.get("/{name}/keys")
    def search_keys(
        name: str, q: str = "", limit: Annotated[int, Query(ge=1, le=MAX_ROWS)] = 20
    ) -> Keys:
        """Keys that hold `q` in any letter case: exact matches, then those that start with it."""
        return Keys(keys=_matching(lookup.space(name).keys, nfc(q), limit))

    @router.get("/{name}/map")
    def draw_map(
        name: str,
        method: Method = "tsne",
        limit: Annotated[int, Query(ge=2, le=MAX_ROWS)] = 600,
        around: str | None = None,
    ) -> Map:
        """Keys on a plane. Of more than `limit`, those nearest to `around`, or else a sample."""
        asked = (catalog.info(name).data, method, limit, around)
        if drawn := maps.find(asked):
            return drawn
        with drawing:
            space = lookup.space(name)
            keys = choose_keys(space, limit, around)
            return maps.get(asked, lambda: project(keys, space.take(keys), method))

    @router.get("/{name}/export", response_class=FileResponse)
    async def export(name: str, format: FormatName = "npz", job: str | None = None) -> FileResponse:
        """The whole space as a file. With `job`, only if it still holds that job's vectors."""

        def load() -> Space:
            return lookup.whole(_made_by(job, name, catalog)) if job else lookup.space(name)

        return await exports.download(load, format)

    @router.get("/{name}/data/{version}/{file}", response_class=Response)
    def stored_file(name: str, version: str, file: str) -> Response:
        """A piece of a space of any size, as it is stored: `keys-0.json`, `vectors-0.npy`, ...

        `version` is the end of the space's `data`.
        """
        info = catalog.info(name)
        if file in info.files() and info.version == version:
            data = catalog.store.find(f"{info.data}/{file}")
            if data is not None:
                return Response(data, media_type="application/octet-stream")
        if catalog.info(name).version != version:
            raise GoneError(f'The space "{name}" has been replaced.')
        raise NotFoundError(f'The space "{name}" has no file "{file}".')

    return router


def _made_by(job: str, name: str, catalog: Catalog) -> SpaceInfo:
    info = catalog.find(name)
    if info is None or info.job != job:
        fate = "was replaced, or is not that job's" if info else "was deleted"
        raise GoneError(f'The vectors of job {job} are gone: "{name}" {fate}.')
    return info


def _matching(keys: Sequence[str], typed: str, limit: int) -> list[str]:
    if not (wanted := typed.casefold()):
        return list(keys[:limit])

    def rank(key: str) -> tuple[bool, ...]:
        return key != typed, key.casefold() != wanted, not key.casefold().startswith(wanted)

    return heapq.nsmallest(limit, (key for key in keys if wanted in key.casefold()), key=rank)
