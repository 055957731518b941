"""word2vec's text and binary formats, and GloVe's, which is the text one without a header."""

import io
import re
from collections import Counter
from typing import IO

import numpy as np

from denota.core.errors import InputError
from denota.core.space import Space, Vectors
from denota.core.vector_files.arrays import Contents

_HEADER = re.compile(r"(\d+)[ \t]+(\d+)", re.ASCII)
_FROM_A_SPREADSHEET = "If a spreadsheet saved it, give it the ending .tsv."
_GAP = re.compile(r"[ \t]+")


def read_text(file: IO[bytes], name: str) -> Contents:
    try:
        return _read_lines(file, name)
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text. {_FROM_A_SPREADSHEET}") from None


def _read_lines(file: IO[bytes], name: str) -> Contents:
    keys: list[str] = []
    rows: list[Vectors] = []
    count = dims = None
    for number, raw in enumerate(io.TextIOWrapper(file, encoding="utf-8-sig"), start=1):
        if not (line := raw.strip(" \t\n")):
            continue
        if dims is None and (header := _HEADER.fullmatch(line)):
            count, dims = int(header[1]), int(header[2])
            continue
        fields = _GAP.split(line) if "\t" in line or "  " in line else line.split(" ")
        dims = dims or _trailing_numbers(fields)
        if not dims or _misfits(fields, dims):
            wanted = f"{dims} numbers." if dims else f"its numbers. {_FROM_A_SPREADSHEET}"
            raise InputError(f"{name}, line {number}: expected a word and {wanted}")
        try:
            rows.append(np.array(fields[-dims:], dtype=np.float32))
        except ValueError as error:
            raise InputError(f"{name}, line {number}: {error}.") from None
        keys.append(" ".join(fields[:-dims]))
    if count not in (None, len(keys)):
        raise InputError(
            f"{name} announces {count} vectors but holds {len(keys)}. Is it cut short?"
        )
    return Contents(keys, np.array(rows))


def _trailing_numbers(fields: list[str]) -> int:
    for count, field in enumerate(reversed(fields[1:])):
        try:
            float(field)
        except ValueError:
            return count
    return len(fields) - 1


def _misfits(fields: list[str], dims: int) -> bool:
    # Some of GloVe's own keys hold spaces, so extra fields are fine unless they are numbers.
    return len(fields) <= dims or (len(fields) > dims + 1 and _trailing_numbers(fields) > dims)


def read_binary(file: IO[bytes], name: str) -> Contents:
    header = _HEADER.fullmatch(file.readline(100).decode("latin-1").strip())
    if header is None:
        raise InputError(f"{name} does not start with word2vec's count and dimensions.")
    count, dims = int(header[1]), int(header[2])
    keys: list[str] = []
    values = bytearray()
    for _ in range(count):
        word = bytearray()
        while (byte := file.read(1)) not in (b" ", b""):
            word += byte
        vector = file.read(4 * min(dims, 1 << 24))
        if len(vector) < 4 * dims:
            raise InputError(f"{name} announces {count} vectors but ends after {len(keys)}.")
        # The original tool cuts long words in mid-character.
        keys.append(word.lstrip(b"\n").decode(errors="backslashreplace"))
        values += vector
    if file.read(16).strip():
        raise InputError(f"{name} goes on after its {count} vectors. Is it word2vec text?")
    return Contents(keys, np.frombuffer(values, dtype="<f4").reshape(count, dims))


def _tokens(space: Space) -> list[str]:
    """These formats end a key at white space, so phrases are joined with underscores."""
    tokens = [re.sub(r"[ \t\r\n]", "_", key) for key in space.keys]
    token, count = Counter(tokens).most_common(1)[0]
    if count > 1:
        raise InputError(
            f'This format has no spaces in keys, so {count} keys would all become "{token}". '
            "Export as npz, Parquet or CSV."
        )
    return tokens


def write_glove(file: IO[bytes], space: Space) -> None:
    for token, vector in zip(_tokens(space), space.vectors, strict=True):
        file.write(f"{token} {' '.join(map(str, vector))}\n".encode())


def write_text(file: IO[bytes], space: Space) -> None:
    file.write(f"{len(space)} {space.dims}\n".encode())
    write_glove(file, space)


def write_binary(file: IO[bytes], space: Space) -> None:
    file.write(f"{len(space)} {space.dims}\n".encode())
    for token, vector in zip(_tokens(space), space.vectors, strict=True):
        file.write(f"{token} ".encode() + vector.astype("<f4").tobytes() + b"\n")
