"""Vectors as a table: the key, then a column for each dimension."""

import io
from collections.abc import Sequence
from typing import IO

import numpy as np

from denota.core.errors import InputError
from denota.core.space import Space
from denota.core.tables import Table, parse_table, unguard, write_table
from denota.core.tables.table import fold, looks_numeric
from denota.core.vector_files.arrays import Contents

_KEYS = ("key", "word", "concept")


def _whole(cells: Sequence[str]) -> bool:
    return all(cell.isdecimal() for cell in cells)


def _starts_with_numbered_header(table: Table) -> bool:
    """Whether a row such as `word,100,200` stands over rows of decimals."""
    first, *body = table.rows[:50]
    decimals = not all(_whole(row.cells[1:]) for row in body)
    return fold(first[0]) in _KEYS and _whole(first.cells[1:]) and decimals


def read(file: IO[bytes], name: str) -> Contents:
    data = file.read()
    table = parse_table(data, name, _KEYS, header=None)
    if not any(table.columns) and _starts_with_numbered_header(table):
        table = parse_table(data, name, _KEYS, header=True)
    if len(table.columns) < 2:
        raise InputError(f"{name} should have a key and then its numbers in each row.")
    key = table.position(table.first_of(*_KEYS) or 0)
    keys = [row[key] for row in table]
    if not table.first_of(*_KEYS) and all(map(looks_numeric, keys)) and not _whole(keys):
        raise InputError(
            f"{name} seems to have no keys: its first column holds decimals. Add a column of keys "
            'or, if those are the keys, a header that names the column "key".'
        )
    # Unnamed columns before a named key are the row numbers that pandas and R write.
    dims = [i for i, title in enumerate(table.columns) if i > key or (i < key and title)]
    vectors = np.empty((len(table), len(dims)))
    for index, row in enumerate(table):
        if not row[key]:
            raise row.error("the key is empty", key)
        vectors[index] = [row.number(column) for column in dims]
    return list(map(unguard, keys)), vectors


def _write(file: IO[bytes], space: Space, separator: str) -> None:
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    columns = ["key", *(f"d{n}" for n in range(space.dims))]
    rows = ((key, *vector) for key, vector in zip(space.keys, space.vectors, strict=True))
    write_table(text, columns, rows, separator)
    text.detach()


def write_csv(file: IO[bytes], space: Space) -> None:
    _write(file, space, ",")


def write_tsv(file: IO[bytes], space: Space) -> None:
    _write(file, space, "\t")
