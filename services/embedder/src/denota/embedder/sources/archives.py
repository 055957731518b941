"""Zip and tar archives, with their members put where every worker can read them."""

import os
import posixpath
import secrets
import tarfile
import tempfile
import threading
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import IO

from denota.core.compression import DAMAGE, Expansion
from denota.core.errors import InputError, LimitError, NotFoundError
from denota.core.jobs import Context
from denota.core.uploads import safe_name
from denota.embedder.items import (
    ItemError,
    Location,
    is_clutter,
    medium_of,
    open_regular,
    read,
    store_of,
)
from denota.embedder.sources.members import Member, members_of, unreadable
from denota.embedder.sources.trees import Listed, key_of

_ENDINGS = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
MAX_NAME_CHARACTERS = 4096
_PACK_BYTES = 32 << 20
_SHARDS_AT_ONCE = 4


def is_archive(name: str) -> bool:
    return name.lower().endswith(_ENDINGS)


def shards_among(names: Collection[str]) -> list[str]:
    """The archives in a folder, if it has nothing else to embed but a few texts, as READMEs are."""
    archives, media = sorted(filter(is_archive, names)), Counter(map(medium_of, names))
    return [] if media["image"] or media["sound"] or media["text"] > len(archives) else archives


def _stem(name: str) -> str:
    ending = next(ending for ending in _ENDINGS if name.lower().endswith(ending))
    return posixpath.basename(name[: -len(ending)])


class Unpacker:
    """The archives of one source, which share its limits. No member's name is used as a path."""

    def __init__(self, source: str, context: Context) -> None:
        self._context = context
        self._expansion = Expansion(posixpath.basename(source.rstrip("/")), 0, context.settings)
        self._unpacked = 0
        self._members = 0
        self._counting = threading.Lock()

    def unpack_all(self, archives: Mapping[str, Location]) -> list[Listed]:
        pool = ThreadPoolExecutor(_SHARDS_AT_ONCE)
        try:
            return list(pool.map(self.unpack, archives, archives.values()))
        finally:
            pool.shutdown(cancel_futures=True)

    def unpack(self, name: str, location: Location) -> Listed:
        """A plain tar's members are read where they lie. Others go to the job's working area."""
        files, skipped = dict[str, Location](), set[str]()
        with self._opened(name, location) as file, tempfile.TemporaryFile() as buffer:
            if location.size is None:  # An archive inside another has been counted.
                with self._counting:
                    self._expansion.packed += os.fstat(file.fileno()).st_size
            packs = _Packs(buffer, self._context)
            for member in members_of(file, name, self._spend):
                key = self._key(member.name, name)
                if member.link and (twin := files.get(self._key(member.link, name))):
                    files[key] = twin
                elif member.pieces is None or is_clutter(key):
                    skipped.add(key)
                elif key in files and name.lower().endswith(".zip"):  # In a tar, it is an update.
                    files[key] = Location("nowhere", "the archive has two files of this name")
                else:
                    files[key] = self._place(member, location, packs, name)
            packs.flush()
        return Listed(_stem(name), files, skipped)

    def _spend(self, size: int) -> None:
        with self._counting:
            self._unpacked += size
            self._expansion.check(self._unpacked)

    def _key(self, member: str, archive: str) -> str:
        self._context.advance()
        with self._counting:
            self._members += 1
        if self._members > (limit := self._context.settings.max_items):
            raise LimitError(f"{archive} brings the files to over {limit:,} (DENOTA_MAX_ITEMS).")
        if len(member) > MAX_NAME_CHARACTERS:
            raise LimitError(f"{archive} has a name of over {MAX_NAME_CHARACTERS:,} characters.")
        return key_of(safe_name(member.lstrip("/")))

    def _place(self, member: Member, archive: Location, packs: "_Packs", name: str) -> Location:
        if member.size > (limit := self._context.settings.max_file_bytes):
            return Location("nowhere", f"larger than {limit:,} bytes (DENOTA_MAX_FILE_BYTES)")
        if member.offset is not None:
            return archive._replace(start=archive.start + member.offset, size=member.size)
        try:
            return packs.add(member)
        except ItemError as error:
            return Location("nowhere", str(error))
        except (*DAMAGE, tarfile.TarError) as error:
            raise unreadable(name, f"at {member.name}: {error}") from None

    @contextmanager
    def _opened(self, name: str, location: Location) -> Iterator[IO[bytes]]:
        """The archive as a local file."""
        try:
            if location.origin == "nowhere":
                raise ItemError(location.where)
            whole = location.origin == "file" and location.size is None
            file = open_regular(location, self._context) if whole else self._copy(location)
        except NotFoundError:
            raise NotFoundError(f"There is no file {name}.") from None
        except ItemError as error:
            raise InputError(f"{name}: {error}.") from None
        with file:
            yield file

    def _copy(self, location: Location) -> IO[bytes]:
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        if location.size is None:
            store, key = store_of(location, self._context)
            pieces = store.stream(key)
        else:
            end = location.start + location.size
            starts = range(location.start, end, _PACK_BYTES)
            parts = (location._replace(start=at, size=min(_PACK_BYTES, end - at)) for at in starts)
            pieces = (read(part, self._context) for part in parts)
        for piece in pieces:
            self._context.advance()
            copy.write(piece)
        copy.seek(0)
        return copy


class _Packs:
    """Members end to end in a few large objects, since each write to the store is slow."""

    def __init__(self, buffer: IO[bytes], context: Context) -> None:
        self._buffer = buffer
        self._context = context
        self._key = self._new_key()

    def _new_key(self) -> str:
        return self._context.ledger.work_key(f"media/{secrets.token_hex(8)}")

    def add(self, member: Member) -> Location:
        if self._buffer.tell() >= _PACK_BYTES:
            self.flush()
        start = self._buffer.tell()
        self._buffer.writelines(member.pieces or ())
        return Location("store", self._key, start=start, size=member.size)

    def flush(self) -> None:
        if self._buffer.tell():
            self._buffer.seek(0)
            self._context.store.put(self._key, self._buffer)
            self._buffer.seek(0)
            self._buffer.truncate()
            self._key = self._new_key()
