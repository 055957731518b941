"""The things that get a vector: where each lies, and reading its bytes."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePosixPath
from typing import IO, Any, Literal, NamedTuple

from denota.core.errors import ForbiddenError, InputError, LimitError, NotFoundError
from denota.core.jobs import Context
from denota.core.store import Store, StoreRefusedError
from denota.core.tables.media import Box
from denota.core.text import decode

Medium = Literal["image", "sound", "text"]

_ENDINGS: dict[Medium, str] = {
    "image": "jpg jpeg jpe jfif png gif bmp tif tiff webp avif ppm pgm pbm jp2 heic heif hif",
    "sound": "wav wave mp3 m4a aac ogg oga opus flac aif aiff aifc au webm wma caf amr w64",
    "text": "txt",
}
_MEDIA = {f".{end}": medium for medium, ends in _ENDINGS.items() for end in ends.split()}
_LITTER = ("__macosx", ".ds_store", "thumbs.db", "desktop.ini")
# Synology, QNAP and Windows hide these, which hold thumbnails, and deleted or earlier files.
_HIDDEN = re.compile(
    r"(^|/)(\.|(@eaDir|[#@]recycle|\$recycle\.bin|#snapshot|@recently-snapshot)(/|$))",
    re.IGNORECASE,
)
_OUTSIDE = "it lies outside the places that this job may read"


class ItemError(InputError):
    """One item is unusable. The rest of its job goes on."""


class Location(NamedTuple):
    """`where` is a path, a key in the store, a URL, the text itself, or why there is nothing.

    With a `size`, it is that many bytes from `start`, as an archive's member is.
    """

    origin: Literal["file", "store", "s3", "text", "memory", "nowhere"]
    where: str
    data: bytes | None = None
    start: int = 0
    size: int | None = None


class Item(NamedTuple):
    """`span` is a word's place in the text: its first character, and the one after its last."""

    key: str
    location: Location
    concept: str = ""
    box: Box | None = None
    span: tuple[int, int] | None = None

    @classmethod
    def from_json(cls, row: Sequence[Any]) -> Item:
        key, location, concept, *parts = row
        return cls(key, Location(*location), concept, *(part and tuple(part) for part in parts))


def medium_of(name: str) -> Medium | None:
    """What a file holds, going by its ending."""
    return _MEDIA.get(PurePosixPath(name).suffix.lower())


def is_litter(name: str) -> bool:
    """Whether a path is one that a file manager or an office program left behind."""
    return any(
        part.startswith(("._", "~$", ".~lock.")) or part.lower() in _LITTER
        for part in name.split("/")
    )


def is_clutter(name: str) -> bool:
    """Whether a path is litter, or hidden."""
    return is_litter(name) or bool(_HIDDEN.search(name))


@lru_cache(maxsize=8)
def open_bucket(bucket: str) -> Store:
    return Store(f"s3://{bucket}")


def read(location: Location, context: Context) -> bytes:
    """The bytes at a location, if they are within the size limit. An object takes one request."""
    if location.origin == "nowhere":
        raise ItemError(location.where)
    if location.origin == "text":
        return location.where.encode(errors="replace")
    limit = context.settings.max_file_bytes
    try:
        if location.origin == "memory" or location.size == 0:
            data = location.data
        elif location.origin == "file":
            data = _read_file(location, limit, context)
        else:
            data = _read_object(location, limit, context)
    except LimitError:
        raise ItemError(f"larger than {limit:,} bytes (DENOTA_MAX_FILE_BYTES)") from None
    if not data:
        raise ItemError("the file is empty")
    if location.size not in (None, len(data)):
        raise ItemError("its archive has been cut short")
    return data


def open_regular(location: Location, context: Context) -> IO[bytes]:
    """A local file. A pipe or a device, which could block for ever, is refused."""
    try:
        path = context.access.path(location.where) if context.access.confined else location.where
        if not stat.S_ISREG(os.stat(path).st_mode):
            raise ItemError("not a regular file")
        return open(path, "rb")
    except ItemError:
        raise
    except (FileNotFoundError, ValueError):  # No path holds a NUL character.
        raise ItemError("no such file") from None
    except ForbiddenError:
        raise ItemError(_OUTSIDE) from None
    except OSError as error:
        raise ItemError(f"cannot be read: {error.strerror}") from None


def store_of(location: Location, context: Context) -> tuple[Store, str]:
    """The store or bucket that holds an object, and its key there."""
    if location.origin == "store":
        return context.store, location.where
    bucket, _, key = context.access.bucket_url(location.where).removeprefix("s3://").partition("/")
    return open_bucket(bucket), key


def _read_file(location: Location, limit: int, context: Context) -> bytes:
    with open_regular(location, context) as file:
        try:
            if (size := location.size or os.fstat(file.fileno()).st_size) > limit:
                raise LimitError
            file.seek(location.start)
            return file.read(size)
        except OSError as error:
            raise ItemError(f"cannot be read: {error.strerror}") from None


def _read_object(location: Location, limit: int, context: Context) -> bytes:
    try:
        store, key = store_of(location, context)
        if location.size is None:
            return store.get(key, limit)
        return store.read_range(key, location.start, location.size)
    except LimitError:
        raise
    except InputError as error:  # A key such as "a//b.jpg".
        raise ItemError(str(error).rstrip(".")) from None
    except NotFoundError:
        raise ItemError("no such file") from None
    except ForbiddenError:
        raise ItemError(_OUTSIDE) from None
    except StoreRefusedError:
        if location.origin == "store":
            raise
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
