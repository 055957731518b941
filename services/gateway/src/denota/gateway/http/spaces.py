"""Routes for spaces."""

import shutil
import tempfile
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import FileResponse
from pydantic import BaseModel
from starlette.background import BackgroundTask

from denota.core.catalog import SpaceInfo
from denota.core.vector_files import FORMATS, write_vectors
from denota.gateway.http.jobs import attachment
from denota.gateway.http.lookup import Lookup

MAX_ROWS = 1000
FormatName = Literal["npz", "parquet", "csv", "tsv", "word2vec", "word2vec-binary", "glove", "mat"]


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


def space_router(lookup: Lookup) -> APIRouter:
    router, catalog = APIRouter(prefix="/v1/spaces", tags=["spaces"]), lookup.catalog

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

    @router.get("/{name}/export", response_class=FileResponse)
    def export(name: str, format: FormatName = "npz") -> FileResponse:
        """The whole space as a file."""
        space, ending = lookup.space(name), FORMATS[format].endings[0]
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
