"""Telling a table's keys and measurements from its other columns."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

import numpy as np

from denota.core.errors import InputError
from denota.core.tables.table import Table, fold, looks_numeric
from denota.core.tables.totals import summary_columns
from denota.core.wording import some

NUMBERING = re.compile(r"(word|item)?id|no\.?|nr|#|index|row|unnamed:0")
_PERHAPS_NUMBERING = re.compile(r"(item|trial|stim|stimulus|word|row)?(no\.?|nr|num|number|id|#)?")
_MIN_ROWS_TO_COUNT_UP = 8


def key_column(table: Table, names: Sequence[str]) -> int:
    """Text under one of these names; else the first text; else whole numbers, as ids are."""
    named = [table.position(name) for name in names if name in table]
    if (
        text := next(filter(table.is_text, [*named, *range(len(table.columns))]), None)
    ) is not None:
        return text
    first = [row[0] for row in table]
    ids = all(map(str.isdecimal, first)) and len(set(first)) == len(first)
    others = (cell for row in table.rows[:50] for cell in row.cells[1:] if looks_numeric(cell))
    unnamed = any(table.columns) and not table.columns[0]  # As pandas and R write their index.
    if named or unnamed or NUMBERING.fullmatch(fold(table.columns[0])):
        return named[0] if named else 0
    if ids and not any(table.columns) and not all(map(str.isdecimal, others)):
        return 0
    raise InputError(
        f"{table.name} seems to have no keys: its first column holds numbers. Add a column of keys "
        'or, if those are the keys, a header that names the column "key".'
    )


def measurements(table: Table, columns: Sequence[int], key: int) -> list[int]:
    """Those that the user chose, or else all that neither number the rows nor sum up the others."""
    if patterns := table.choices.columns:
        return sorted({p for pattern in patterns for p in _matching(table, columns, pattern)})
    aside = {p for p in columns if _numbers_the_rows(table, p, p < key)}
    aside.update(summary_columns(table, [p for p in columns if p not in aside]))
    if names := [table.columns[p] for p in sorted(aside) if table.columns[p]]:
        table.notes.append(f"{table.name}: left out, as row numbers or totals: {some(names)}.")
    return [position for position in columns if position not in aside]


def _matching(table: Table, columns: Sequence[int], pattern: str) -> list[int]:
    if pattern in table:
        return [table.position(pattern)]
    found = [p for p in columns if fnmatchcase(table.name_of(p).casefold(), pattern.casefold())]
    return found or [table.position(pattern)]  # The error lists the columns.


def _numbers_the_rows(table: Table, position: int, before_the_keys: bool) -> bool:
    if not all(row[position].removesuffix(".0").isdecimal() for row in table if row[position]):
        return False
    numbers = [float(row[position]) for row in table if row[position]]
    name, distinct = fold(table.columns[position]), len(set(numbers)) == len(numbers)
    # R calls its old row numbers `X`. Behind the keys, that is a coordinate.
    named = before_the_keys if name in ("", "x") else _PERHAPS_NUMBERING.fullmatch(name)
    if not numbers or NUMBERING.fullmatch(name) or (named and distinct):
        return True
    if len(numbers) < _MIN_ROWS_TO_COUNT_UP or not distinct:
        return False
    counts_up = bool((np.diff(numbers) == 1).all())
    shuffled_or_rising = np.ptp(numbers) < len(numbers) or numbers == sorted(numbers)
    if name and (shuffled_or_rising and not counts_up if before_the_keys else counts_up):
        raise InputError(
            f'{table.name}: "{table.name_of(position)}" could number the rows or be a measurement. '
            "Name it \"id\", or choose the columns to read (--columns '*' reads all)."
        )
    return before_the_keys and counts_up
