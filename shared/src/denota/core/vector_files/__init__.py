"""Spaces to and from the files that other tools use."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np

from denota.core.compression import (
    DAMAGE,
    Expansion,
    open_file,
    open_limited,
    open_zipped,
    plain_name,
)
from denota.core.errors import DenotaError, InputError, LimitError, NotFoundError
from denota.core.settings import Settings
from denota.core.space import Space
from denota.core.tables import Choices
from denota.core.tables.table import log
from denota.core.text import nfc
from denota.core.vector_files import arrays, tabular, word2vec, word2vec_binary
from denota.core.vector_files.contents import Contents, Source


@dataclass(frozen=True)
class Format:
    endings: tuple[str, ...]
    read: Callable[[Source], Contents]
    write: Callable[[IO[bytes], Space], None]


FORMATS = {
    "npz": Format((".npz",), arrays.read_npz, arrays.write_npz),
    "mat": Format((".mat",), arrays.read_mat, arrays.write_mat),
    "parquet": Format((".parquet", ".pq"), arrays.read_parquet, arrays.write_parquet),
    "csv": Format((".csv",), tabular.read, tabular.write_csv),
    "tsv": Format((".tsv",), tabular.read, tabular.write_tsv),
    "glove": Format((".glove", ".glove.txt"), word2vec.read, word2vec.write_glove),
    "word2vec": Format((".txt", ".vec", ".w2v"), word2vec.read, word2vec.write_text),
    "word2vec-binary": Format((".bin",), word2vec_binary.read, word2vec_binary.write),
}
_WORKBOOKS = (".xlsx", ".xls", ".ods")


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise InputError(f'There is no format "{name}". Use one of {", ".join(FORMATS)}.')
    return FORMATS[name]


def format_of(path: Path, chosen: str | None = None) -> Format:
    """The format that was asked for, or else the one that the file's ending stands for."""
    if chosen is not None:
        return format_named(chosen)
    for candidate in FORMATS.values():
        if plain_name(path).endswith(candidate.endings):
            return candidate
    endings = " ".join(ending for known in FORMATS.values() for ending in known.endings)
    raise InputError(
        f"Cannot tell the format of {path.name}. Name the format (--format), or use one of the "
        f"endings {endings}. Excel and zip files are only read."
    )


def read_vectors(
    path: str | Path, format: str | None = None, *, keep_first: bool = False, **choices: Any
) -> Space:
    """A vector file as a space. `keep_first` keeps the first row of a repeated key.

    The other keywords are the fields of `Choices`, which settle an ambiguous table.
    """
    path, settings, chosen = Path(path), Settings(), Choices.of(choices)
    if not path.is_file():
        raise NotFoundError(f"There is no file {path}.")
    expansion = Expansion(path.name, path.stat().st_size, settings)
    try:
        with ExitStack() as stack:
            if path.suffix.lower() == ".zip" and format != "npz":
                inner, file = stack.enter_context(open_zipped(path, expansion))
            else:
                inner, file = path, stack.enter_context(open_limited(path, expansion))
            kind = format_of(inner, "csv" if inner.suffix.lower() in _WORKBOOKS else format)
            is_glove = kind is FORMATS["glove"]
            source = Source(file, path.name, expansion, settings.max_items, chosen, is_glove)
            keys, vectors, notes = kind.read(source)
    except DenotaError as error:
        # Other commands read a vector file in place of a space, and have no options for it.
        if "(--" in str(error):
            raise type(error)(f"{error} That is an option of `denota import`.") from None
        raise
    except MemoryError:
        raise LimitError(f"{path.name} needs more memory than there is.") from None
    except (*DAMAGE, ValueError, NotImplementedError) as error:
        raise InputError(f"Cannot read {path.name}: {error}") from None
    if keep_first and len(keys) == len(vectors):
        rows = sorted({nfc(key): row for row, key in reversed(list(enumerate(keys)))}.values())
        keys, vectors = [keys[row] for row in rows], np.asarray(vectors)[rows]
    vectors.flags.writeable = False
    for note in notes:
        log.warning("%s", note)
    record = {"method": "import", "inputs": [path.name]} | ({"notes": list(notes)} if notes else {})
    return Space(path.name, keys, vectors, record)


def write_vectors(space: Space, path: str | Path, format: str | None = None) -> None:
    """Write a space, compressed if the name ends in .gz, .bz2 or .xz. The file appears whole."""
    path = Path(path)
    write = format_of(path, format).write
    partial = path.with_name(f".{secrets.token_hex(4)}{path.suffix}")
    try:
        with open_file(partial, "wb") as file:
            write(file, space)
        partial.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        partial.unlink(missing_ok=True)
