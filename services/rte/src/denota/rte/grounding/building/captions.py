"""Listing a pool's photos, from tables of captions or from folders."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from string import digits

from denota.core.access import Access
from denota.core.errors import InputError
from denota.core.tables import Table, is_table, read_table
from denota.core.tables.media import PATH
from denota.core.tables.table import fold
from denota.embedder import Folder, medium_of

CAPTION_CHARACTERS = 2000
_PHOTO = ("image", "photo", *PATH, "image_name", "image_path")
_CAPTION = ("caption", "text", "description", "comment")


@dataclass
class Listed:
    key: str
    path: Path
    captions: list[str] = field(default_factory=list)
    licence: str | None = None
    credit: str | None = None


def list_photos(sources: Sequence[Path]) -> list[Listed]:
    """Each photo once, with all its captions. A folder's own `captions.tsv` speaks for it."""
    photos: dict[Path, Listed] = {}
    captioned = set()
    for source in map(Path.absolute, sources):
        table = _table_in(source) or source
        listed = list(_from_folder(source) if table.is_dir() else _from_table(table))
        if not listed:
            raise InputError(f"{source} holds no photos.")
        captioned.add(any(one.captions for one in listed))
        for one in listed:
            if len(sources) > 1:
                one.key = posixpath.join((table if table.is_dir() else table.parent).name, one.key)
            first = photos.setdefault(one.path, one)
            first.captions = list(dict.fromkeys(first.captions + one.captions))
            first.licence, first.credit = first.licence or one.licence, first.credit or one.credit
    if len(captioned) > 1:
        raise InputError("Some sources have captions and some have none. Make a pool of each kind.")
    return list(photos.values())


def _table_in(folder: Path) -> Path | None:
    """Its table of captions. Of several, the TSV, which `denota collect` writes."""
    named = (file for file in folder.glob("[cC]*") if file.stem.lower() == "captions")
    tables = [file for file in named if is_table(file.name) and file.is_file()]
    return min(tables, key=lambda file: (file.suffix.lower() != ".tsv", file), default=None)


def _from_folder(folder: Path) -> Iterator[Listed]:
    for key, location in sorted(Folder(folder, Access()).files().items()):
        if medium_of(key) == "image":
            yield Listed(key, Path(os.path.realpath(location.where)))


def _from_table(path: Path) -> Iterator[Listed]:
    table = read_table(path, (*_PHOTO, *_CAPTION), header=None)
    (photo, captions), folder = _columns(table), Folder(path.parent, Access())
    for row in table:
        name = row.path(photo)
        if not name or "://" in name or "\0" in name:
            raise row.error("expected the path of a photo on this machine", photo)
        try:
            file = Path(os.path.realpath(folder.find(name).where))
        except UnicodeEncodeError:
            raise row.error("this locale cannot spell the name. Set PYTHONUTF8=1", photo) from None
        texts = (_text(row[column])[:CAPTION_CHARACTERS] for column in captions)
        yield Listed(
            posixpath.normpath(name),
            file,
            list(filter(None, texts)),
            _text(row.get("licence") or row.get("license")) or None,
            _text(row.get("credit")) or None,
        )


def _text(cell: str) -> str:
    return " ".join(cell.split())


def _columns(table: Table) -> tuple[str | int, list[int]]:
    """That of the photo, and those of its captions: `caption`, `caption 2` and so on."""
    photo, stems = table.first_of(*_PHOTO), [fold(name).rstrip(digits) for name in table.columns]
    caption = next((name for name in _CAPTION if name in stems), None)
    captions = [position for position, stem in enumerate(stems) if stem == caption]
    if caption and not any(row[position] for row in table for position in captions):
        raise InputError(f'{table.name}: the column "{caption}" is empty.')
    if photo and (caption or len(table.columns) == 1):
        return photo, captions
    if not any(table.columns) and len(table.columns) == 2 and medium_of(table.rows[0][0]):
        return 0, [1]
    raise InputError(
        f'{table.name} needs the columns "image" and "caption". '
        "For photos without captions, give their folder."
    )
