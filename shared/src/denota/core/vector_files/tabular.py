"""Vectors as a table: the key, then a column for each dimension."""

import csv
import io
import re
from contextlib import suppress
from typing import IO

import numpy as np
from numpy.typing import NDArray

from denota.core.errors import InputError
from denota.core.space import Space
from denota.core.tables import Table, parse_table
from denota.core.tables.lists import WORD_COLUMNS
from denota.core.tables.table import is_missing
from denota.core.tables.write import unguard, write_table
from denota.core.vector_files.contents import Contents, Source
from denota.core.vector_files.dimensions import check_dimensions
from denota.core.vector_files.matrix import key_column, split_matrix
from denota.core.wording import some

_OUR_START = '"key"'.encode("utf-8-sig")
_LIST = re.compile(r"\[\s*+[-+.\de]++[,\s][-+.,\de\s]++\]", re.IGNORECASE)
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
    ends = (table.rows[len(table) // 2], table.rows[-1])
    lists = [p for p in range(len(table.columns)) if all(_LIST.fullmatch(row[p]) for row in ends)]
    if lists and "key" not in map(table.name_of, lists):
        return _read_lists(table, lists)
    key, columns, texts = split_matrix(table)
    values = table.numbers(columns, strict=False)
    for row, column in np.argwhere(np.isnan(values))[:1].tolist():
        if not is_missing(table.rows[row][columns[column]]):
            table.rows[row].number(columns[column])  # This raises, with the cause.
        raise table.rows[row].error(f'the number for "{table.name_of(columns[column])}" is missing')
    if not source.choices.columns:
        check_dimensions(source.name, [table.columns[p] for p in columns], values)
    if texts:
        left = some(map(table.name_of, texts))
        table.notes.append(f"{source.name}: left out, as they hold text: {left}.")
    return Contents([row[key] for row in table], values, table.notes)


def _read_lists(table: Table, lists: list[int]) -> Contents:
    """Each vector in one cell, as pandas writes a column of lists or arrays."""
    if len(lists) > 1:
        names = some(map(table.name_of, lists))
        raise InputError(f"{table.name} has several columns of lists ({names}). Keep one.")
    (column,), rows, columns = lists, table.rows, table.columns
    # With no column of numbers under it, a header is known only by holding no list.
    if not any(columns) and table.choices.header is None and "[" not in rows[0][column]:
        columns, rows = tuple(rows[0][p] for p in range(len(columns))), rows[1:]
    vectors: list[NDArray[np.float32]] = []
    for row in rows:
        try:
            cells = row[column].removeprefix("[").removesuffix("]").replace(",", " ").split()
            vectors.append(np.array(cells, np.float32))
        except ValueError:
            raise row.error('expected a whole list of numbers, with no "..."', column) from None
        if len(cells) != len(vectors[0]):
            raise row.error(f"{len(cells)} numbers, after lists of {len(vectors[0])}", column)
    others = [p for p in range(len(columns)) if p != column]
    if not others:
        raise InputError(f"{table.name} has no keys. Add a column of them.")
    cut = [(row.line, [row[p] for p in others]) for row in rows]
    rest = Table(table.name, [columns[p] for p in others], cut)
    key = key_column(rest)
    if left := [name for p, name in enumerate(rest.columns) if name and p != key]:
        table.notes.append(f"{table.name}: left out, beside the keys and lists: {some(left)}.")
    return Contents([row[key] for row in rest], np.array(vectors), table.notes)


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
