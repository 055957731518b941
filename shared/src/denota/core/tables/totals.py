"""The rows of totals and means that people put under a table."""

from decimal import Decimal
from itertools import takewhile

import numpy as np

from denota.core.errors import InputError
from denota.core.tables.table import Row, Table, fold, looks_numeric

_SUMS = {"total", "totals", "grandtotal", "sum"}
_MEANS = {"mean", "average"}
_SPREADS = {"sd", "std", "stdev"}


def set_totals_aside(table: Table) -> None:
    """Move such rows from `rows` to `totals`. "Mean" is a word too, so the numbers decide."""
    labels = _SUMS | _MEANS | _SPREADS
    labelled = list(takewhile(lambda row: _label(row) in labels, reversed(table.rows[2:])))
    for count in range(len(labelled), 0, -1):
        body, last = table.rows[:-count], table.rows[-count:]
        if all(_sums_up(row, body) for row in last):
            table.rows, table.totals = body, last
            return


def _label(row: Row) -> str:
    return fold(next(cell for cell in row.cells if cell)).rstrip(":")


def _sums_up(last: Row, body: list[Row]) -> bool:
    label, telling = _label(last), False
    for column in (position for position, cell in enumerate(last.cells) if looks_numeric(cell)):
        try:
            given = last.number(column)
            above = np.array([row.number(column) for row in body if looks_numeric(row[column])])
        except InputError:
            return False
        if len(above) < 2:
            return False
        rounding = 0.6 * 10.0 ** min(-1, int(Decimal(repr(given)).as_tuple().exponent))
        if label in _SUMS:
            expected, rounding = above.sum(), rounding * np.sqrt(len(above))
        else:
            expected = above.mean() if label in _MEANS else above.std(ddof=1)
        if not np.isclose(given, expected, atol=rounding):
            return False
        # Rows numbered 1, 2 and 3 add up by chance.
        telling |= not (np.diff([*above, given]) == 1).all()
    return telling
