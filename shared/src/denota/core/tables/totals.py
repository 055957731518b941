"""The rows and columns of totals, means and the like that people add to a table's own."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache
from itertools import takewhile

import numpy as np
from numpy.typing import ArrayLike, NDArray

from denota.core.errors import InputError
from denota.core.tables.table import Row, Table, fold, looks_numeric
from denota.core.wording import some

_Values = NDArray[np.float64]
_Statistic = Callable[[_Values], float]
_Statistics = dict[str, tuple[_Statistic, ...]]
_USUAL: _Statistics = {
    "total totals subtotal grandtotal all overall gesamt": (np.sum, np.mean, len),
    "sum summe somme suma": (np.sum,),
    "mean means average avg m mittelwert moyenne promedio gemiddelde": (np.mean,),
    "sd std stdev stddev standarddeviation": (lambda values: values.std(ddof=1), np.std),
}
_OTHERS: _Statistics = {
    "min minimum": (np.min,),
    "max maximum": (np.max,),
    "median mdn 50%": (np.median,),
    "25%": (lambda values: np.percentile(values, 25),),
    "75%": (lambda values: np.percentile(values, 75),),
    "range": (np.ptp,),
    "n count": (len,),
    "se sem stderror standarderror": (lambda values: values.std(ddof=1) / len(values) ** 0.5,),
    "var variance": (lambda values: values.var(ddof=1),),
}
_STATISTICS = {label: how for labels, how in (_USUAL | _OTHERS).items() for label in labels.split()}
_USUAL_LABELS = {label for labels in _USUAL for label in labels.split()}
_MOST_ROWS = 20
# How unlikely a coincidence must be. Few real words called "mean" stand first or last.
_CHANCE_AT_AN_END, _CHANCE_WITHIN = 0.05, 1e-4


def set_totals_aside(table: Table) -> None:
    """Drop such rows, with a note. "Mean" is a word too, so it is the numbers that decide."""
    rows, numbers, aside = table.rows, _Numbers(table), set[int]()
    labelled = _labelled_rows(rows)
    for index in labelled:
        if index not in aside:
            aside.update(_block_from(index, rows, labelled, aside, numbers))
    if aside:
        table.rows = [row for index, row in enumerate(rows) if index not in aside]
        labels = some(_first_cell(rows[index])[:30] for index in sorted(aside))
        table.notes.append(f"{table.name}: left out, as they sum up the other rows: {labels}.")


def sums_up_columns(table: Table, position: int, columns: Sequence[int]) -> bool:
    """Whether a column named `Total`, `Mean` or the like is that of the others in each row."""
    if not (statistics := _STATISTICS.get(_label(table.columns[position]))):
        return False
    others = [other for other in columns if _label(table.columns[other]) not in _STATISTICS]
    found = [
        (_number(row, position), _present([_number(row, other) for other in others]))
        for row in table.rows[:200]
    ]
    found = [(given, values) for given, values in found if len(values) > 1 and np.isfinite(given)]
    return bool(found) and any(
        all(_fits(given, how, values) for given, values in found) for how in statistics
    )


def _first_cell(row: Row) -> str:
    return next(cell for cell in row.cells if cell)


def _label(cell: str) -> str:
    """`Mean (all words)` and `Avg.:` give `mean` and `avg`."""
    return fold(cell.partition("(")[0]).replace(".", "").rstrip(":")


def _labelled_rows(rows: list[Row]) -> dict[int, str]:
    """A label that fills a column, as `N` does for nouns, is data."""
    labels = {
        index: label
        for index, row in enumerate(rows)
        if (label := _label(_first_cell(row))) in _STATISTICS and any(map(looks_numeric, row.cells))
    }
    counts, most = Counter(labels.values()), min(100, 3 + len(rows) // 4)
    return {index: label for index, label in labels.items() if counts[label] <= most}


def _number(row: Row, column: int) -> float:
    try:
        return row.number(column)
    except InputError:
        return np.nan


def _present(values: ArrayLike) -> _Values:
    return (found := np.asarray(values, float))[np.isfinite(found)]


def _rounding(given: float, how: _Statistic, values: _Values) -> float:
    own = 0.6 * 10.0 ** min(-1, int(Decimal(repr(given)).as_tuple().exponent))
    # The cells that were added may be rounded too.
    return float((own * len(values) ** 0.5 if how is np.sum else own) + 1e-5 * abs(given))


def _fits(given: float, how: _Statistic, values: _Values) -> bool:
    return bool(abs(given - how(values)) <= _rounding(given, how, values))


class _Numbers:
    """A table's columns as numbers, each read once and only if needed."""

    def __init__(self, table: Table) -> None:
        self._column = cache(lambda column: np.array([_number(row, column) for row in table]))

    def coincidence(self, row: Row, label: str, body: list[int]) -> float | None:
        """How likely a word's numbers are to fit as well as the row's. `None` if they don't fit."""
        chance = 1.0
        for column in (position for position, cell in enumerate(row.cells) if looks_numeric(cell)):
            given, values = _number(row, column), _present(self._column(column)[body])
            if len(values) < 2:  # Under a column of text, only a count makes sense.
                if given != len(body) or len not in _STATISTICS[label]:
                    return None
                chance *= _CHANCE_AT_AN_END
                continue
            fitting = (how for how in _STATISTICS[label] if _fits(given, how, values))
            if not np.isfinite(given) or not (how := next(fitting, None)):
                return None
            rounding = _rounding(given, how, values)
            # Rows numbered 1, 2 and 3 add up by chance, and a constant is its own mean.
            if (spread := float(np.ptp(values))) and (np.diff([*values, given]) != 1).any():
                alike = float(np.mean(abs(values - given) <= rounding))
                far = abs(given - values.mean()) > 2 * spread
                chance *= _CHANCE_WITHIN if far else min(1, max(alike, 2 * rounding / spread))
        return chance


def _block_from(
    start: int, rows: list[Row], labelled: dict[int, str], aside: set[int], numbers: _Numbers
) -> list[int]:
    """The rows from this one on that sum up the table or a group in it, with any last remarks."""
    run = list(takewhile(labelled.__contains__, range(start, start + _MOST_ROWS)))
    above = [index for index in range(start) if index not in aside]
    group = list(range(max(aside, default=-1) + 1, start))
    below = list(range(run[-1] + 1, len(rows)))
    unlabelled = [index for index in above + below if index not in labelled]
    words = [rows[index] for index in (above if len(above) > 1 else unlabelled)]
    last = len(below) <= _MOST_ROWS and all(_is_remark(rows[index], words) for index in below)
    plain = labelled[start] in _USUAL_LABELS and _stands_out(rows[start], words)
    limit = 1 if plain else _CHANCE_AT_AN_END if last or not above else _CHANCE_WITHIN
    for body in (above or below, group, unlabelled):
        if len(body) > 1 and numbers.coincidence(rows[start], labelled[start], body) is not None:
            chances = {i: numbers.coincidence(rows[i], labelled[i], body) for i in run}
            if math.prod(chance for chance in chances.values() if chance is not None) <= limit:
                block = [i for i in run if chances[i] is not None or _stands_out(rows[i], words)]
                return block + below if last and above else block
    label = _first_cell(rows[start])
    words = words if last else [rows[index] for index in unlabelled]
    if plain and label[1:] and len(words) > 2 and _stands_out(rows[start], words):
        raise rows[start].error(
            f'"{label}" seems to sum up other rows, but its numbers do not bear that out. '
            "Delete the row or, if it is a word, write it in lower case"
        )
    return []


def _stands_out(row: Row, words: list[Row]) -> bool:
    """Whether it starts with a capital among lower-case words."""
    return not _first_cell(row).islower() and all(_first_cell(word).islower() for word in words)


def _is_remark(row: Row, words: list[Row]) -> bool:
    """A row under the totals that is unlike the table's own, such as `Skewness` or `Raters: 20`."""
    fewest = min((sum(map(bool, word.cells)) for word in words[:200]), default=0)
    return sum(map(bool, row.cells)) < fewest or _stands_out(row, words)
