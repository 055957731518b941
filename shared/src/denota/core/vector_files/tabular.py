"""Vectors as a table: the key, then a column for each dimension."""

import io
from typing import IO

import numpy as np

from denota.core.errors import InputError
from denota.core.space import Space
from denota.core.tables import parse_table, unguard, write_table
from denota.core.vector_files.arrays import Contents


def read(file: IO[bytes], name: str) -> Contents:
    table = parse_table(file.read(), name, ["key", "word", "concept"], header=None)
    if len(table.columns) < 2:
        raise InputError(f"{name} should have a key and then its numbers in each row.")
    key = table.position(table.first_of("key", "word", "concept") or 0)
    # Unnamed columns before a named key are the row numbers that pandas and R write.
    dims = [i for i, title in enumerate(table.columns) if i > key or (i < key and title)]
    vectors = np.empty((len(table), len(dims)))
    for index, row in enumerate(table):
        if not row[key]:
            raise row.error("the key is empty", key)
        vectors[index] = [row.number(column) for column in dims]
    return [unguard(row[key]) for row in table], vectors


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
