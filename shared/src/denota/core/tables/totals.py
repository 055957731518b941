"""The rows of totals, means and the like that people put above or below a table's own."""

from collections.abc import Callable
from decimal import Decimal
from itertools import product, takewhile

import numpy as np
from numpy.typing import NDArray

from denota.core.errors import InputError
from denota.core.tables.table import Row, Table, fold, looks_numeric
from denota.core.wording import some

_MOST_ROWS = 20
_Statistics = dict[str, Callable[[NDArray[np.float64]], float]]
_USUAL: _Statistics = {
    "total totals grandtotal sum": np.sum,
    "mean means average avg m": np.mean,
    "sd std stdev stddev standarddeviation": lambda values: values.std(ddof=1),
}
_OTHERS: _Statistics = {
    "min minimum": np.min,
    "max maximum": np.max,
    "median mdn 50%": np.median,
    "25%": lambda values: np.percentile(values, 25),
    "75%": lambda values: np.percentile(values, 75),
    "range": np.ptp,
    "n count": len,
    "se sem stderror standarderror": lambda values: values.std(ddof=1) / len(values) ** 0.5,
    "var variance": lambda values: values.var(ddof=1),
}
_STATISTICS = {label: how for labels, how in (_USUAL | _OTHERS).items() for label in labels.split()}
_USUAL_LABELS = {label for labels in _USUAL for label in labels.split()}


def set_totals_aside(table: Table) -> None:
    """Drop such rows, with a note. "Mean" is a word too, so it is the numbers that decide."""
    rows = table.rows
    above = list(takewhile(_is_labelled, rows[:_MOST_ROWS]))
    below = list(takewhile(_may_follow_totals, reversed(rows[len(above) :][-_MOST_ROWS:])))
    ends = [len(rows) - count for count, row in enumerate(below, 1) if _is_labelled(row)]
    # The most rows first, and then fewer: a real "total" may stand beside them.
    for top, end in product(range(len(above), -1, -1), [*reversed(ends), len(rows)]):
        blocks = [block for block in (rows[:top][::-1], rows[end:]) if block]
        if blocks and all(_sums_up(block, rows[top:end]) for block in blocks):
            table.rows = rows[top:end]
            labels = some(_first_cell(row)[:30] for row in rows[:top] + rows[end:])
            table.notes.append(f"{table.name}: left out, as they sum up the other rows: {labels}.")
            return
    for row in above[:1] + below:
        _refuse_stale(row)


def _first_cell(row: Row) -> str:
    return next(cell for cell in row.cells if cell)


def _label(row: Row) -> str:
    return fold(_first_cell(row)).replace(".", "").rstrip(":")


def _is_labelled(row: Row) -> bool:
    return _label(row) in _STATISTICS and any(map(looks_numeric, row.cells[1:]))


def _may_follow_totals(row: Row) -> bool:
    """More statistics, or a remark in a cell of its own."""
    return _is_labelled(row) or (len(row.table.columns) > 1 and sum(map(bool, row.cells)) == 1)


def _sums_up(block: list[Row], body: list[Row]) -> bool:
    """Whether the block's row next to the body does. One "min" may be the least by chance."""
    first = _agreeing(block[0], body)
    if first and _label(block[0]) not in _USUAL_LABELS:
        return first + sum(_agreeing(row, body) for row in block[1:]) > 1
    return first > 0


def _agreeing(row: Row, body: list[Row]) -> int:
    """How many of the row's numbers are what its label says, if all of them are."""
    statistic, count = _STATISTICS.get(_label(row)), 0
    for column in (position for position, cell in enumerate(row.cells) if looks_numeric(cell)):
        try:
            given = row.number(column)
            values = np.array([one.number(column) for one in body if looks_numeric(one[column])])
        except InputError:
            return 0
        if statistic is None or len(values) < 2:
            return 0
        rounding = 0.6 * 10.0 ** min(-1, int(Decimal(repr(given)).as_tuple().exponent))
        if statistic is np.sum:  # The cells above may be rounded too.
            rounding *= len(values) ** 0.5
        if not np.isclose(given, statistic(values), atol=rounding):
            return 0
        # Rows numbered 1, 2 and 3 add up by chance.
        count += not (np.diff([*values, given]) == 1).all()
    return count


def _refuse_stale(row: Row) -> None:
    """Its capital tells a "Mean" with outdated numbers from the lower-case words beside it."""
    label = _first_cell(row)
    if _is_labelled(row) and _label(row) in _USUAL_LABELS and label[1:] and not label.islower():
        words = [_first_cell(other) for other in row.table if not _may_follow_totals(other)]
        if len(words) > 2 and all(map(str.islower, words)):
            raise row.error(
                f'"{label}" seems to sum up the other rows, but its numbers are not theirs. '
                "Delete the row or, if it is a word, write it in lower case"
            )
