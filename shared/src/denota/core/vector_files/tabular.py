"""Vectors as a table: the key, then a column for each dimension."""

import io
from typing import IO

import numpy as np

from denota.core.errors import InputError
from denota.core.space import Space
from denota.core.tables import parse_table, write_table
from denota.core.tables.columns import measurements
from denota.core.tables.table import looks_numeric
from denota.core.vector_files.arrays import Contents
from denota.core.wording import some

_KEYS = ("key", "word", "concept")


def read(file: IO[bytes], name: str) -> Contents:
    table = parse_table(file.read(), name, _KEYS, header=None)
    if len(table.columns) < 2:
        raise InputError(f"{name} should have a key and then its numbers in each row.")
    key = table.position(table.first_of(*_KEYS) or 0)
    keys = [row[key] for row in table]
    decimals = all(map(looks_numeric, keys)) and not all(map(str.isdecimal, keys))
    if decimals and not table.first_of(*_KEYS):
        raise InputError(
            f"{name} seems to have no keys: its first column holds decimals. Add a column of keys "
            'or, if those are the keys, a header that names the column "key".'
        )
    # Unnamed columns before a named key are the row numbers that pandas and R write.
    others = [p for p, title in enumerate(table.columns) if p > key or (p < key and title)]
    dims = measurements(table, others, key)
    if aside := [table.name_of(p) for p in others if p not in dims]:
        table.notes.append(f"{name}: left out, as row numbers or totals: {some(aside)}.")
    vectors = np.empty((len(table), len(dims)))
    for index, row in enumerate(table):
        if not row[key]:
            raise row.error("the key is empty", key)
        vectors[index] = [row.number(column) for column in dims]
    return Contents(keys, vectors, table.notes)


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
