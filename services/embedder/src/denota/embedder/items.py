"""The things that get a vector: where each lies, and reading its bytes."""

from __future__ import annotations

import os
import stat
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from denota.core.errors import ForbiddenError, InputError, NotFoundError
from denota.core.jobs import Context
from denota.core.store import Store, StoreRefusedError
from denota.core.tables.media import Box
from denota.core.text import decode

Medium = Literal["image", "sound", "text"]

_ENDINGS: dict[Medium, str] = {
    "image": "jpg jpeg jpe jfif png gif bmp tif tiff webp avif ppm pgm pbm jp2 heic heif",
    "sound": "wav wave mp3 m4a aac ogg oga opus flac aif aiff aifc au webm wma caf",
    "text": "txt",
}
_MEDIA = {f".{end}": medium for medium, ends in _ENDINGS.items() for end in ends.split()}


class ItemError(InputError):
    """One item is unusable. The rest of its job goes on."""


class Location(NamedTuple):
    """`where` is a path, a key in the store, a URL, the text itself, or why there is nothing."""

    origin: Literal["file", "store", "s3", "text", "memory", "nowhere"]
    where: str
    data: bytes | None = None


class Item(NamedTuple):
    key: str
    location: Location
    concept: str = ""
    box: Box | None = None


def medium_of(name: str) -> Medium | None:
    """What a file holds, going by its ending."""
    return _MEDIA.get(PurePosixPath(name).suffix.lower())


def is_clutter(name: str) -> bool:
    """Whether a path is hidden, or one that a file manager left behind."""
    return any(
        part.startswith((".", "~$")) or part.lower() in ("__macosx", "thumbs.db", "desktop.ini")
        for part in name.split("/")
    )


@lru_cache(maxsize=8)
def open_bucket(bucket: str) -> Store:
    return Store(f"s3://{bucket}")


def read(location: Location, context: Context) -> bytes:
    """The bytes at a location, if they are within the size limit."""
    origin, where, data = location
    if origin == "nowhere":
        raise ItemError(where)
    if origin == "text":
        return where.encode(errors="replace")
    limit = context.settings.max_file_bytes
    try:
        if origin == "file":
            data = _read_file(where, limit, context)
        elif origin == "store":
            data = _read_object(context.store, where, limit)
        elif origin == "s3":
            bucket, _, key = context.access.bucket_url(where).removeprefix("s3://").partition("/")
            data = _read_from_bucket(bucket, key, limit)
    except (FileNotFoundError, NotFoundError):
        raise ItemError("no such file") from None
    except ForbiddenError:
        raise ItemError("it lies outside the places that this job may read") from None
    except OSError as error:
        raise ItemError(f"cannot be read: {error.strerror}") from None
    if data is None:
        raise ItemError(f"larger than {limit:,} bytes (DENOTA_MAX_FILE_BYTES)")
    if not data:
        raise ItemError("the file is empty")
    return data


def _read_file(where: str, limit: int, context: Context) -> bytes | None:
    path = context.access.path(where) if context.access.confined else where
    found = os.stat(path)
    if not stat.S_ISREG(found.st_mode):
        raise ItemError("not a regular file")
    if found.st_size > limit:
        return None
    with open(path, "rb") as file:
        return file.read()


def _read_object(store: Store, key: str, limit: int) -> bytes | None:
    return None if (store.size(key) or 0) > limit else store.get(key)


def _read_from_bucket(bucket: str, key: str, limit: int) -> bytes | None:
    try:
        return _read_object(open_bucket(bucket), key, limit)
    except StoreRefusedError:
        raise ItemError("the bucket denies access to it") from None


def read_text(location: Location, context: Context) -> str:
    """A text item, or a text file's contents, trimmed and within the length limit."""
    data = read(location, context)
    text = (data.decode() if location.origin == "text" else decode(data)).strip()
    if not text:
        raise ItemError("the text is empty")
    if len(text) > (limit := context.settings.max_text_chars):
        raise ItemError(f"longer than {limit:,} characters (DENOTA_MAX_TEXT_CHARS)")
    return text
