"""Files that may be compressed, told by their ending, and the limit on what they unpack to."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Literal

from denota.core.errors import InputError, LimitError
from denota.core.settings import Settings
from denota.core.wording import some

DAMAGE = (OSError, EOFError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)
"""What the standard library raises on a damaged stream."""
ALWAYS_ALLOWED_BYTES = 64 << 20
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
# zipfile holds only these two methods to the size that a member claims.
_BOUNDED_METHODS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
_MAT_HEADER_BYTES = 128
_MAT_COMPRESSED = 15
_PIECE_BYTES = 1 << 14


def open_file(path: Path, mode: Literal["rb", "wb"] = "rb") -> IO[bytes]:
    file: IO[bytes] = _OPENERS.get(path.suffix.lower(), open)(path, mode)
    return file


def plain_name(path: Path) -> str:
    """The file's name in lower case, without the compression's ending."""
    return (path.stem if path.suffix.lower() in _OPENERS else path.name).lower()


class Expansion:
    """How much a file of `packed` bytes may unpack to."""

    def __init__(self, name: str, packed: int, settings: Settings | None = None) -> None:
        settings = settings or Settings()
        self._name = name
        self.packed = packed
        self._ratio = settings.max_archive_ratio
        self._most = settings.max_archive_bytes

    def check(self, size: int, always_allowed: int = ALWAYS_ALLOWED_BYTES) -> None:
        if size > (allowed := min(self._most, max(always_allowed, self._ratio * self.packed))):
            raise LimitError(
                f"{self._name} unpacks to more than {allowed:,} bytes "
                "(DENOTA_MAX_ARCHIVE_RATIO, DENOTA_MAX_ARCHIVE_BYTES)."
            )

    def check_arrays(self, file: IO[bytes]) -> None:
        """Check an .npz or .mat file before anything in it is loaded."""
        start = file.read(_MAT_HEADER_BYTES)
        if start.startswith(b"PK"):
            with zipfile.ZipFile(file) as archive:
                members = archive.infolist()
            self.check(sum(member.file_size for member in members))
            if {m.compress_type for m in members} - _BOUNDED_METHODS:
                raise InputError(f"{self._name} is not compressed as NumPy does it. Save it again.")
        elif start[-2:] in (b"IM", b"MI"):
            size = 0
            for piece in _inflated_sizes(file, "little" if start.endswith(b"IM") else "big"):
                self.check(size := size + piece)
        file.seek(0)


def check_packed(path: Path) -> None:
    """Refuse an .npz or .mat file that unpacks past the limit."""
    with path.open("rb") as file:
        Expansion(path.name, path.stat().st_size).check_arrays(file)


def _inflated_sizes(file: IO[bytes], order: Literal["little", "big"]) -> Iterator[int]:
    """MATLAB compresses each variable, and does not record how large it was."""
    while len(tag := file.read(8)) == 8:
        kind, left = int.from_bytes(tag[:4], order), int.from_bytes(tag[4:], order)
        inflater = zlib.decompressobj()
        while left and (piece := file.read(min(left, _PIECE_BYTES))):
            left -= len(piece)
            yield len(inflater.decompress(piece) if kind == _MAT_COMPRESSED else piece)


class _Limited(io.RawIOBase):
    def __init__(self, file: IO[bytes], expansion: Expansion) -> None:
        self._file = file
        self._expansion = expansion
        self._size = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        piece = self._file.read(len(buffer))
        self._size += len(piece)
        self._expansion.check(self._size)
        buffer[: len(piece)] = piece
        return len(piece)


@contextmanager
def open_limited(path: Path, expansion: Expansion) -> Iterator[IO[bytes]]:
    """`open_file`, which stops at the limit. A compressed file cannot seek."""
    with open_file(path) as file:
        packed = path.suffix.lower() in _OPENERS
        yield io.BufferedReader(_Limited(file, expansion), 1 << 20) if packed else file


@contextmanager
def open_zipped(path: Path, expansion: Expansion) -> Iterator[tuple[Path, IO[bytes]]]:
    """The name and contents of the only file in a zip."""
    with zipfile.ZipFile(path) as archive:
        files = [one for one in archive.infolist() if not one.is_dir()]
        files = [one for one in files if not Path(one.filename).name.startswith(".")]
        if len(files) != 1:
            found = some(one.filename for one in files) or "nothing"
            raise InputError(f"{path.name} should hold one file, but holds {found}. Unpack it.")
        if files[0].compress_type not in _BOUNDED_METHODS or files[0].flag_bits & 0x1:
            raise InputError(f"{path.name} is encrypted, or not packed by Deflate. Unpack it.")
        with archive.open(files[0]) as file:
            yield Path(files[0].filename), io.BufferedReader(_Limited(file, expansion), 1 << 20)
