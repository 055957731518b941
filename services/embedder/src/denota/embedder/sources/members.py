"""The members of a zip or tar file, listed to the end or not at all."""

import bz2
import copy
import gzip
import lzma
import math
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, Any, NamedTuple

from denota.core.compression import DAMAGE
from denota.core.errors import InputError, LimitError
from denota.embedder.items import ItemError

MAX_HEADER_BYTES = 1 << 20
_MAX_GLOBAL_HEADERS = 100
_DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_TAR_MARK = slice(257, 262)
_USUAL_PADDING_BYTES = tarfile.RECORDSIZE + tarfile.BLOCKSIZE
_DEFLATE64 = 9
_PIECE_BYTES = 1 << 14
_DEFLATE64_PIECE_BYTES = 1 << 10  # Each byte may unpack to some 30,000.


class Member(NamedTuple):
    """`pieces` is `None` for a link or a device. `offset` is where the bytes lie, if unpacked."""

    name: str
    size: int
    pieces: Iterator[bytes] | None = None
    offset: int | None = None
    link: str | None = None


def members_of(file: IO[bytes], name: str, spend: Callable[[int], None]) -> Iterator[Member]:
    """`spend` is told of all the bytes that unpacking will take, before they are unpacked."""
    start = file.read(6)
    file.seek(0)
    try:
        if name.lower().endswith(".zip") or start.startswith(b"PK\x03\x04"):
            yield from _zip_members(file, name, spend)
        else:
            opener = next(
                (o for magic, o in _DECOMPRESSORS.items() if start.startswith(magic)), None
            )
            yield from _tar_members(opener(file) if opener else file, name, spend, bool(opener))
    except InputError:
        raise
    except (*DAMAGE, tarfile.TarError, ValueError, NotImplementedError, RecursionError) as error:
        raise unreadable(name, error) from None


def unreadable(name: str, cause: object) -> InputError:
    return InputError(f"{name} is not a readable archive: {cause}")


def _zip_members(file: IO[bytes], name: str, spend: Callable[[int], None]) -> Iterator[Member]:
    part, announced = _last_record(file)
    if part not in (0, 0xFFFF):
        raise InputError(
            f"{name} is the last of {part + 1} parts of a split archive. "
            "Join them (`zip -s 0 PARTS.zip --out WHOLE.zip`), or unpack them."
        )
    with zipfile.ZipFile(file) as archive:
        listed = archive.infolist()
        if announced not in (len(listed) % 0x10000, 0xFFFF):
            raise unreadable(name, f"its listing stops early, after {len(listed):,} members.")
        spend(sum(info.file_size + len(info.filename) for info in listed))
        files = [info for info in listed if not info.filename.endswith(("/", "\\"))]
        if files and all(info.flag_bits & 0x1 for info in files):
            raise InputError(f"{name} is encrypted. Pack it again without a password.")
        for info in files:
            is_link = info.external_attr >> 28 == 0xA
            yield Member(
                _zip_name(info), info.file_size, None if is_link else _unzip(archive, info)
            )


def _last_record(file: IO[bytes]) -> tuple[int, int]:
    """Which part of a split zip this is, from 0, and how many members the whole announces."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - (1 << 16) - 22))
    tail = file.read()
    record = tail.rfind(b"PK\x05\x06", 0, len(tail) - 18)
    # Four such bytes may occur by chance in a file that has lost its end.
    comment = int.from_bytes(tail[record + 20 : record + 22], "little")
    is_last = record >= 0 and record + 22 + comment == len(tail)
    part, members = (int.from_bytes(tail[record + at :][:2], "little") for at in (4, 10))
    return part if is_last else 0, members


def _zip_name(info: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without setting the flag that says so."""
    try:
        return info.filename if info.flag_bits & 0x800 else info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename


def _unzip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Iterator[bytes]:
    """Each member stands alone in a zip, so its damage is an `ItemError`."""
    if info.flag_bits & 0x1:
        raise ItemError("it is encrypted in the archive")
    size = checksum = 0
    try:
        for piece in _inflated(archive, info):
            size, checksum = size + len(piece), zlib.crc32(piece, checksum)
            if size > info.file_size:
                break
            yield piece
    except NotImplementedError:
        raise ItemError(f"it is compressed by an unknown method, {info.compress_type}") from None
    except (*DAMAGE, ValueError, RuntimeError) as error:
        raise ItemError(f"it is damaged in the archive: {error}") from None
    if (size, checksum) != (info.file_size, info.CRC):
        raise ItemError("it is damaged in the archive: its size or checksum is wrong")


def _inflated(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Iterator[bytes]:
    """zipfile lacks Deflate64, and would unpack bzip2 without bound."""
    if info.compress_type not in (_DEFLATE64, zipfile.ZIP_BZIP2):
        yield from _pieces(partial(archive.open, info))
        return
    raw = copy.copy(info)
    raw.compress_type, raw.file_size = zipfile.ZIP_STORED, info.compress_size
    del raw.CRC  # It is that of the unpacked bytes.
    with archive.open(raw) as packed:
        if info.compress_type == zipfile.ZIP_BZIP2:
            yield from _pieces(partial(bz2.open, packed))
        else:
            from inflate64 import Inflater

            pieces = iter(partial(packed.read, _DEFLATE64_PIECE_BYTES), b"")
            yield from map(Inflater().inflate, pieces)


def _pieces(opener: Callable[[], Any]) -> Iterator[bytes]:
    with opener() as file:
        yield from iter(partial(file.read, _PIECE_BYTES), b"")


class _Watched:
    """A tar's bytes. tarfile reads a header whole, however long it claims to be."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file = file
        self._name = name
        self.seek = file.seek
        self.tell = file.tell
        self.seekable = file.seekable
        self.allowance: float = MAX_HEADER_BYTES
        self.last = b""

    def read(self, size: int) -> bytes:
        self.allowance -= size
        if size < 0 or self.allowance < 0:
            raise LimitError(f"{self._name} has a member whose header is larger than 1 MiB.")
        self.last = self._file.read(size)
        return self.last


def _tar_members(
    file: IO[bytes], name: str, spend: Callable[[int], None], compressed: bool
) -> Iterator[Member]:
    watched: Any = _Watched(file, name)
    archive: Any = tarfile.TarFile(fileobj=watched)
    previous = "its start"
    while info := archive.next():
        archive.members.clear()
        if len(archive.pax_headers) > _MAX_GLOBAL_HEADERS or info.size < 0:
            raise unreadable(name, f"the header after {previous} is damaged.")
        spend(info.offset_data - info.offset + max(info.size, archive.offset - info.offset_data))
        watched.allowance, previous = math.inf, info.name
        if info.isfile():
            offset = None if compressed or info.issparse() else info.offset_data
            yield Member(info.name, info.size, _pieces(partial(archive.extractfile, info)), offset)
        elif not info.isdir():
            yield Member(info.name, 0, link=info.linkname if info.islnk() else None)
        watched.allowance = MAX_HEADER_BYTES
    # tarfile takes a damaged or missing header for the end. The true end is all zeros.
    piece, zeros = watched.last, 0
    whole = len(piece) == tarfile.BLOCKSIZE
    while piece and not piece.strip(b"\0"):
        zeros += len(piece)
        spend(len(piece := file.read(1 << 20)))
    rest = piece.lstrip(b"\0")
    if zeros and rest[_TAR_MARK] == b"ustar":
        raise unreadable(
            name,
            f"it ends after {previous}, and then goes on, as joined archives do. "
            "Give a folder of the separate archives, or unpack it (`tar --ignore-zeros`).",
        )
    if rest or not whole:
        raise unreadable(name, f"it is damaged or cut short after {previous}.")
    # Some tars have much padding, but then it does not begin inside a member.
    if zeros > _USUAL_PADDING_BYTES and archive.offset and not compressed:
        file.seek(archive.offset - tarfile.BLOCKSIZE)
        if not any(file.read(tarfile.BLOCKSIZE)):
            raise unreadable(name, f"it is blank from within {previous} to its end.")
