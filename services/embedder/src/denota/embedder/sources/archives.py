"""Zip and tar archives, unpacked into the job's working area, where every worker can read them."""

import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO

from denota.core.errors import InputError, LimitError
from denota.core.jobs import Context
from denota.core.uploads import download, safe_name
from denota.embedder.items import Location, is_clutter, open_bucket
from denota.embedder.sources.trees import Listed, collect

_ENDINGS = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
_ALWAYS_ALLOWED_BYTES = 64 << 20
_DAMAGE = (OSError, EOFError, tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)

Member = tuple[str, int, Callable[[], IO[bytes] | None]]


def is_archive(name: str) -> bool:
    return name.lower().endswith(_ENDINGS)


def unpack(name: str, location: Location, context: Context) -> Listed:
    """Links and devices are passed over. No member's name is ever used as a path."""
    path = _local_copy(name, location, context)
    try:
        return Listed(name.partition(".")[0], collect(_store_members(path, name, context)))
    except _DAMAGE as error:
        raise InputError(f"{name} is not a readable archive: {error}") from None


def _local_copy(name: str, location: Location, context: Context) -> Path:
    if location.origin == "nowhere":
        raise InputError(f"{name}: {location.where}.")
    if location.origin == "file":
        return context.access.path(location.where)
    if location.origin == "store":
        return download(context.store, location.where, context.scratch() / "archive")
    bucket, _, key = location.where.removeprefix("s3://").partition("/")
    return download(open_bucket(bucket), key, context.scratch() / "archive")


def _store_members(path: Path, name: str, context: Context) -> Iterator[tuple[str, Location]]:
    settings = context.settings
    by_ratio = max(_ALWAYS_ALLOWED_BYTES, settings.max_archive_ratio * path.stat().st_size)
    allowed, total = min(settings.max_archive_bytes, by_ratio), 0
    members = _zip_members(path) if name.lower().endswith(".zip") else _tar_members(path)
    for number, (member, size, opener) in enumerate(members):
        total += size + 512  # A member costs something even if it is empty.
        if total > allowed or number >= settings.max_items:
            raise LimitError(
                f"{name} unpacks to more than {allowed:,} bytes or {settings.max_items:,} files "
                "(DENOTA_MAX_ARCHIVE_RATIO, DENOTA_MAX_ARCHIVE_BYTES, DENOTA_MAX_ITEMS)."
            )
        context.advance()
        if (file := opener()) is None or is_clutter(member := safe_name(member)):
            continue
        with file:
            if size > settings.max_file_bytes:
                reason = f"larger than {settings.max_file_bytes:,} bytes (DENOTA_MAX_FILE_BYTES)"
                yield member, Location("nowhere", reason)
                continue
            key = context.ledger.work_key(f"media/{number}")
            context.store.put(key, file.read(size))
        yield member, Location("store", key)


def _zip_members(path: Path) -> Iterator[Member]:
    with zipfile.ZipFile(path) as archive:
        for info in archive.infolist():
            if info.flag_bits & 0x1:
                raise InputError("The archive is encrypted. Pack it again without a password.")
            is_link = info.external_attr >> 28 == 0xA
            if not info.is_dir() and not is_link:
                yield _zip_name(info), info.file_size, partial(archive.open, info)


def _zip_name(info: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without setting the flag that says so."""
    try:
        return info.filename if info.flag_bits & 0x800 else info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename


def _tar_members(path: Path) -> Iterator[Member]:
    with tarfile.open(path) as archive:
        for info in archive:
            opener = partial(archive.extractfile, info) if info.isfile() else lambda: None
            yield info.name, info.size, opener
