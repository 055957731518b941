"""A concept's files from a site: checked, credited, and kept in a folder."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from denota.core.errors import InputError, NotFoundError
from denota.core.jobs.engine import Watcher
from denota.core.queries import as_query
from denota.core.settings import Settings
from denota.core.store import Store
from denota.core.tables import NoRowsError, read_table, table_bytes
from denota.embedder.web.fetching import LinkError
from denota.embedder.web.sites import Freesound, Hit, Openverse, Site, WebSettings, digest_of

MAX_COUNT = 200
_COLUMNS = ["path", "concept", "caption", "licence", "credit", "page"]


class Collected(BaseModel, frozen=True):
    """How many files each concept got, and why some hits were passed over."""

    table: str
    counts: dict[str, int]
    skipped: list[str]


def usable(
    site: Site, query: str, count: int, check: Callable[[bytes], object], skipped: list[str]
) -> Iterator[tuple[Hit, bytes]]:
    """The first `count` files that arrive and pass the check. At most twice that many are tried."""
    found = 0
    for hit in islice(site.search(query), 2 * count + 5):
        try:
            check(data := site.download(hit))
        except (LinkError, InputError) as error:
            skipped.append(f"{query}, {hit.id}: {error}")
            continue
        yield hit, data
        if (found := found + 1) == count:
            return


def collect(
    concepts: Sequence[str],
    folder: str | Path,
    site: Literal["openverse", "freesound"] = "openverse",
    count: int = 10,
    *,
    settings: Settings | None = None,
    watch: Watcher | None = None,
) -> Collected:
    """Save each concept's files in FOLDER/CONCEPT, and their credits in FOLDER/captions.tsv."""
    if not 1 <= count <= MAX_COUNT:
        raise InputError(f"The count must be from 1 to {MAX_COUNT}.")
    settings, table = settings or Settings(), Path(folder, "captions.tsv")
    source = (Openverse if site == "openverse" else Freesound)(WebSettings(), Store(settings.store))
    ending = _photo_ending if site == "openverse" else _sound_ending
    rows, skipped = _earlier_rows(table), list[str]()
    counts = dict.fromkeys(map(as_query, concepts), 0)
    try:
        table.parent.mkdir(parents=True, exist_ok=True)
        for done, concept in enumerate(counts, 1):
            files = {}
            for hit, data in usable(source, concept, count, lambda d: ending(d, settings), skipped):
                path = f"{_file_name(concept)}/{_file_name(hit.id)}.{ending(data, settings)}"
                caption = f"{concept}: {hit.title}" if hit.title else concept
                rows[path] = [path, concept, caption, hit.licence, hit.credit, hit.page]
                files[Path(folder, path)] = hit
            _write_rows(table, rows)  # First, so that no file is ever without its credit.
            for file, hit in files.items():
                file.parent.mkdir(exist_ok=True)
                file.write_bytes(source.download(hit))
            counts[concept] = len(files)
            if watch:
                watch("collect", done, len(counts))
    except OSError as error:
        raise InputError(f"Cannot write in {folder}: {error.strerror}.") from None
    return Collected(table=str(table), counts=counts, skipped=skipped)


def _file_name(text: str) -> str:
    plain = re.fullmatch(r"\w[\w -]{0,49}", text)
    return text if plain else f"{re.sub(r'[^A-Za-z0-9]', '_', text)[:40]}-{digest_of(text)[:8]}"


def _photo_ending(data: bytes, settings: Settings) -> str:
    from PIL import Image

    from denota.embedder.media.images import decode_image

    decode_image(data, settings.max_pixels)
    kind = str(Image.open(io.BytesIO(data)).format).lower()
    return {"jpeg": "jpg", "mpo": "jpg", "jpeg2000": "jp2"}.get(kind, kind)


def _sound_ending(data: bytes, settings: Settings) -> str:
    from denota.embedder.media.sounds import MIN_RATE, decode_sound, ending_of

    decode_sound(data, MIN_RATE, settings.max_sound_seconds)
    return ending_of(data)


def _earlier_rows(table: Path) -> dict[str, list[str]]:
    try:
        earlier = read_table(table, _COLUMNS)
    except (NotFoundError, NoRowsError):
        return {}
    if list(earlier.columns) != _COLUMNS:
        raise InputError(f"{table} was not written by `denota collect`. Choose another folder.")
    return {row["path"]: [row[column] for column in _COLUMNS] for row in earlier}


def _write_rows(table: Path, rows: dict[str, list[str]]) -> None:
    draft = table.with_name(f".{table.name}")
    draft.write_bytes(table_bytes(_COLUMNS, rows.values(), "\t"))
    draft.replace(table)
