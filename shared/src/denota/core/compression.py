"""Files that may be compressed, told by their ending."""

import bz2
import gzip
import lzma
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, Literal

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def open_file(path: Path, mode: Literal["rb", "wb"] = "rb") -> IO[bytes]:
    file: IO[bytes] = _OPENERS.get(path.suffix.lower(), open)(path, mode)
    return file


def plain_name(path: Path) -> str:
    """The file's name in lower case, without the compression's ending."""
    return (path.stem if path.suffix.lower() in _OPENERS else path.name).lower()
