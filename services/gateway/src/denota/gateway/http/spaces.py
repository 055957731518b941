"""Routes for spaces."""

import heapq
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import FileResponse
from pydantic import BaseModel
from starlette.background import BackgroundTask

from denota.core.catalog import SpaceInfo
from denota.core.recent import Recent
from denota.core.text import nfc
from denota.core.vector_files import FORMATS, format_named, write_vectors
from denota.core.web import Slots
from denota.gateway.http.jobs import attachment
from denota.gateway.http.lookup import Lookup
from denota.gateway.http.projection import Map, Method, choose_keys, project

MAX_ROWS = 1000
REMEMBERED_MAPS = 64
FormatName = Annotated[str, Query(json_schema_extra={"enum": list(FORMATS)})]


class SpaceList(BaseModel):
    spaces: list[SpaceInfo]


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
    maps = Recent[Map](REMEMBERED_MAPS)
    drawing = Slots(8, "Too many maps are being drawn. Try again in a few seconds.")

    @router.get("")
    def list_spaces() -> SpaceList:
        return SpaceList(spaces=catalog.infos())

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
    def export(name: str, format: FormatName = "npz") -> FileResponse:
        """The whole space as a file."""
        space, ending = lookup.space(name), format_named(format).endings[0]
        folder = Path(tempfile.mkdtemp(prefix="denota-"))
        try:
            write_vectors(space, folder / "export", format)
        except BaseException:
            shutil.rmtree(folder)
            raise
        return FileResponse(
            folder / "export",
            media_type="application/octet-stream",
            headers=attachment(space.name + ending),
            background=BackgroundTask(shutil.rmtree, folder),
        )

    return router


def _matching(keys: Sequence[str], typed: str, limit: int) -> list[str]:
    if not (wanted := typed.casefold()):
        return list(keys[:limit])

    def rank(key: str) -> tuple[bool, ...]:
        return key != typed, key.casefold() != wanted, not key.casefold().startswith(wanted)

    return heapq.nsmallest(limit, (key for key in keys if wanted in key.casefold()), key=rank)
