"""Telling a table's measurements from the other numbers in it."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

import numpy as np

from denota.core.errors import InputError
from denota.core.tables.table import Table, fold
from denota.core.tables.totals import summary_columns
from denota.core.wording import some

NUMBERING = re.compile(r"(word|item)?id|no\.?|nr|#|index|row|unnamed:0")
_PERHAPS_NUMBERING = re.compile(r"(item|trial|stim|stimulus|word|row)?(no\.?|nr|num|number|id|#)?")
_MIN_ROWS_TO_COUNT_UP = 8
_EMPTY = "empty (a formula has no value until a spreadsheet program saves it)"


def measurements(table: Table, columns: Sequence[int], key: int) -> list[int]:
    """Those that the user chose, or else all that neither number the rows nor sum up the others."""
    if patterns := table.choices.columns:
        chosen = set[int]()
        for pattern in patterns:
            like = {p for p in columns if fnmatchcase(table.name_of(p).lower(), pattern.lower())}
            chosen |= like or {table.position(pattern)}
        return sorted(chosen)
    empty = {p for p in columns if not any(row[p] for row in table)}
    aside = {p for p in columns if p in empty or _numbers_the_rows(table, p, p < key)}
    aside.update(summary_columns(table, [p for p in columns if p not in aside]))
    for left, why in (aside - empty, "row numbers or totals"), (empty, _EMPTY):
        if names := [table.columns[p] for p in sorted(left) if table.columns[p]]:
            table.notes.append(f"{table.name}: left out, as {why}: {some(names)}.")
    return [position for position in columns if position not in aside]


def _numbers_the_rows(table: Table, position: int, before_the_keys: bool) -> bool:
    if not all(row[position].removesuffix(".0").isdecimal() for row in table if row[position]):
        return False
    numbers = [float(row[position]) for row in table if row[position]]
    name, distinct = fold(table.columns[position]), len(set(numbers)) == len(numbers)
    # R calls its old row numbers `X`. Behind the keys, that is a coordinate.
    named = before_the_keys if name in ("", "x") else _PERHAPS_NUMBERING.fullmatch(name)
    if NUMBERING.fullmatch(name) or (named and distinct):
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
