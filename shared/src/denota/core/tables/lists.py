"""Lists, typed an entry a line or saved as a column of a table."""

import csv
from collections.abc import Sequence
from pathlib import Path

from denota.core.errors import InputError
from denota.core.tables.grid import HEADER_WITHIN, is_workbook
from denota.core.tables.media import PATH
from denota.core.tables.read import NoRowsError, is_table, parse_table, read_table
from denota.core.tables.table import Table, fold
from denota.core.text import decode, read_bytes, split_lines

WORD_COLUMNS = ("word", "words", "key", "concept", "item", "text", "phrase", "term", "lemma")
# Alone on a list's first line, "key" or "text" is far more likely one of the words.
_HEADINGS = ("word", "words", "phrase", "phrases")


def read_words(path: str | Path, columns: Sequence[str] = (*WORD_COLUMNS, "path")) -> list[str]:
    """A list's entries in order or, of a wider table, the first of these columns that it has."""
    table = parse_list(read_bytes(path), Path(path).name, columns, _HEADINGS).log_notes()
    column = table.first_of(*columns) or 0
    entries = [row[column] for row in table if row[column]]
    # A plain list has no header, so only `Word` over lower-case entries is one.
    heading = entries and fold(entries[0]) in _HEADINGS and not entries[0].islower()
    if heading and not any(table.columns) and all(map(str.islower, entries[1:])):
        del entries[0]
    if not entries:
        raise NoRowsError(f"{table.name} lists nothing.")
    return entries


def read_lookup(
    path: str | Path, first: Sequence[str], second: Sequence[str]
) -> list[tuple[str, str]]:
    """Two columns, each found by one of its names."""
    table = read_table(path, (*first, *second))
    left, right = (table.position(table.first_of(*names) or names[0]) for names in (first, second))
    for row in table:
        for column in (left, right):
            if not row[column] and (row[left] or row[right]):
                raise row.error("the cell is empty. Fill it in, or delete the row", column)
    return [(row[left], row[right]) for row in table if row[left]]


def parse_list(data: bytes, name: str, columns: Sequence[str], headings: Sequence[str]) -> Table:
    """A table that has one of the `columns`, or just one column.

    A file that is not named as a table is a plain list, unless it has a header of several cells.
    `headings` are the names that may stand over a lone column.
    """
    if not (is_table(name) or is_workbook(data)):
        text = decode(data)
        if "\0" in text:
            raise InputError(f"{name} is not a list, a table, or another file that Denota reads.")
        lines = [(n, line.strip()) for n, line in enumerate(split_lines(text), 1) if line.strip()]
        if lines and not _has_header([line for _, line in lines[:HEADER_WITHIN]], columns):
            return Table(name, [""], [(number, [line]) for number, line in lines])
    table = parse_table(data, name, columns, header=None, spaces=False)
    if len(table.columns) > 1 and not table.first_of(*columns):
        raise InputError(
            f"{name} needs a column named {' or '.join(columns)}. "
            "For a plain list with one entry a line, give the file the ending .txt."
        )
    if len(table.columns) > 1:
        return table
    table = parse_table(data, name, headings, header=None, spaces=False)
    files = fold(table.columns[0]) in PATH and "." in table.rows[0][0]
    if table.titled and not files:
        raise InputError(
            f'{name}: "{table.columns[0]}" could be a header under a title, or one of the entries. '
            'Make "word" the first row.'
        )
    return table


def _has_header(lines: list[str], columns: Sequence[str]) -> bool:
    rows = [line.split("\t") for line in lines]
    # Commas also stand in sentences, so they count only between single words, over as many cells.
    for mark in ",;":
        first, *second = csv.reader((line[:10_000] for line in lines[:2]), delimiter=mark)
        if second and len(second[0]) == len(first) and not any(" " in cell for cell in first):
            rows.append(first)
    return any(fold(cell.strip('"')) in columns for row in rows if len(row) > 1 for cell in row)
