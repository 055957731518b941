"""Lists, typed an entry a line or saved as a column of a table."""

import re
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
    if not (entries := [row[column] for row in table if row[column]]):
        raise NoRowsError(f"{table.name} lists nothing.")
    return entries


def read_lookup(
    path: str | Path, first: Sequence[str], second: Sequence[str]
) -> list[tuple[str, str]]:
    """Two columns, each found by one of its names."""
    table = read_table(path, (*first, *second))
    left, right = (table.first_of(*names) or names[0] for names in (first, second))
    return [(row.filled(left), row.filled(right)) for row in table if row[left] or row[right]]


def parse_list(data: bytes, name: str, columns: Sequence[str], headings: Sequence[str]) -> Table:
    """A table that has one of the `columns`, or just one column.

    A file that is not named as a table is a plain list, unless it has a header of several cells.
    `headings` are the names that may stand over a lone column.
    """
    if not (is_table(name) or is_workbook(data) or "\0" in (text := decode(data))):
        lines = [(n, line.strip()) for n, line in enumerate(split_lines(text), 1) if line.strip()]
        if lines and not _has_header([line for _, line in lines[:HEADER_WITHIN]], columns):
            return Table(name, [""], [(number, [line]) for number, line in lines])
    table = parse_table(data, name, columns, header=False, spaces=False)
    if len(table.columns) > 1:
        if table.first_of(*columns):
            return table
        raise InputError(
            f"{name} needs a column named {' or '.join(columns)}. "
            "For a plain list with one entry a line, give the file the ending .txt."
        )
    table = parse_table(data, name, headings, header=False, spaces=False)
    files = fold(table.columns[0]) in PATH and "." in table.rows[0][0]
    if table.title and not files:
        raise InputError(
            f'{name}: "{table.columns[0]}" could be a header under a title, or one of the entries. '
            'Make "word" the first row.'
        )
    return table


def _has_header(lines: list[str], columns: Sequence[str]) -> bool:
    rows = [line.split("\t") for line in lines]
    # Commas also stand in sentences, so they count only in a first line that has no spaces.
    rows.append([] if " " in lines[0] else re.split("[,;]", lines[0]))
    return any(fold(cell.strip('"')) in columns for row in rows if len(row) > 1 for cell in row)
