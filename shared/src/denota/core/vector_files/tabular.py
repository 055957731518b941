"""Vectors as a table: the key, then a column for each dimension."""

import csv
import io
from contextlib import suppress
from typing import IO

import numpy as np

from denota.core.space import Space
from denota.core.tables import parse_table
from denota.core.tables.lists import WORD_COLUMNS
from denota.core.tables.write import unguard, write_table
from denota.core.vector_files.contents import Contents, Source
from denota.core.vector_files.matrix import split_matrix
from denota.core.wording import some

_OUR_START = '"key"'.encode("utf-8-sig")
# A table's cells take some thirty times their size in memory.
_ALWAYS_ALLOWED_BYTES = 8 << 20


def read(source: Source) -> Contents:
    data = source.file.read()
    source.check_rows(data.count(b"\n") - 1)
    if data.startswith(_OUR_START) and not any(dict(source.choices).values()):
        with suppress(ValueError, csv.Error):  # It has been edited since.
            return _read_export(data)
    source.expansion.check(len(data), _ALWAYS_ALLOWED_BYTES)
    table = parse_table(data, source.name, WORD_COLUMNS, header=None, choices=source.choices)
    key, columns, texts = split_matrix(table)
    values = table.numbers(columns)
    for row, column in np.argwhere(np.isnan(values))[:1].tolist():
        raise table.rows[row].error(f'the number for "{table.name_of(columns[column])}" is missing')
    if texts:
        left = some(map(table.name_of, texts))
        table.notes.append(f"{source.name}: left out, as they hold text: {left}.")
    return Contents([row[key] for row in table], values, table.notes)


def _read_export(data: bytes) -> Contents:
    """Our own file needs no interpreting, so every key comes back exactly."""
    text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig", newline="")
    separator = "\t" if data.startswith(_OUR_START + b"\t") else ","
    rows = csv.reader(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC, strict=True)
    width, keys, values = len(next(rows)), [], bytearray()
    for row in rows:
        if len(row) != width or not isinstance(row[0], str):
            raise ValueError
        keys.append(unguard(row[0]))
        values += np.array(row[1:], np.float32).data
    return Contents(keys, np.frombuffer(values, np.float32).reshape(len(keys), width - 1))


def _write(file: IO[bytes], space: Space, separator: str) -> None:
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    columns = ["key", *(space.record.get("attributes") or (f"d{n}" for n in range(space.dims)))]
    rows = ((key, *vector) for key, vector in zip(space.keys, space.vectors, strict=True))
    write_table(text, columns, rows, separator)
    text.detach()


def write_csv(file: IO[bytes], space: Space) -> None:
    _write(file, space, ",")


def write_tsv(file: IO[bytes], space: Space) -> None:
    _write(file, space, "\t")
