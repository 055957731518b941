"""Telling a table's measurements from the other numbers in it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from denota.core.tables.table import Table, fold
from denota.core.tables.totals import sums_up_columns

_NUMBERING = re.compile(r"(word|item)?id|no\.?|nr|#|index|row|unnamed:0")
_PERHAPS_NUMBERING = re.compile(
    r"(item|trial|stim|stimulus|word|row)?(no\.?|nr|num|number|id|index|order|#)?"
)
_FRACTION = re.compile(r"-?\d*[.,]\d*[1-9]\d*")
_EVEN_STEPS_FROM = 8


def measurements(table: Table, columns: Sequence[int], words: int) -> list[int]:
    """Those of these columns that neither number the rows nor sum up the others."""
    own = [p for p in columns if not _numbers_the_rows(table, p, p < words)]
    return [position for position in own if not sums_up_columns(table, position, own)]


def _numbers_the_rows(table: Table, position: int, before_the_words: bool) -> bool:
    name = fold(table.columns[position])
    if _NUMBERING.fullmatch(name):
        return not any(_FRACTION.fullmatch(row[position]) for row in table)
    numbers = table.whole_numbers(position)
    if not numbers and any(row[position] for row in table):
        return False
    if len(numbers) >= _EVEN_STEPS_FROM and all(a + 1 == b for a, b in pairwise(numbers)):
        return True
    # R calls its old row numbers `X`. Behind the words, that is a coordinate.
    named = before_the_words if name in ("", "x") else _PERHAPS_NUMBERING.fullmatch(name)
    return bool(named) and len(set(numbers)) == len(numbers)
