"""Vectors as a table: the key, then a column for each dimension."""

import csv
import io
from contextlib import suppress
from typing import IO

import numpy as np

from denota.core.errors import InputError
from denota.core.space import Space
from denota.core.tables import parse_table, write_table
from denota.core.tables.columns import key_column, measurements
from denota.core.tables.lists import WORD_COLUMNS
from denota.core.tables.totals import drop_summaries
from denota.core.tables.write import unguard
from denota.core.vector_files.contents import Contents, Source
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
    key = table.position("key") if "key" in table else key_column(table, WORD_COLUMNS)
    others = [p for p in range(len(table.columns)) if p != key]
    if [table.columns[p] for p in others] == [f"d{n}" for n in range(len(others))]:
        dims = others  # Our export, saved again: every row is a vector.
    else:
        drop_summaries(table, [key])
        if texts := [p for p in others if table.is_text(p)]:
            names = some(map(table.name_of, texts))
            table.notes.append(f"{source.name}: left out, as they hold text: {names}.")
        dims = measurements(table, [p for p in others if p not in texts], key)
    if not dims:
        raise InputError(f"{source.name} should have a key and then its numbers in each row.")
    vectors = table.numbers(dims)
    for row, vector in zip(table, vectors, strict=True):
        if not row[key]:
            raise row.error("the key is empty", key)
        if np.isnan(vector).any():
            raise row.error("the number is missing", dims[np.isnan(vector).argmax()])
    return Contents([row[key] for row in table], vectors, table.notes)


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
