"""The rows and columns of totals, means and the like that people add to a table's own."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from denota.core.tables.table import Numbers, Table, fold, looks_numeric
from denota.core.wording import some

_NAMES: dict[str, tuple[Callable[..., Any], ...]] = {
    "total totals subtotal grandtotal all overall gesamt": (np.ma.sum, np.ma.mean, np.ma.count),
    "sum summe somme suma": (np.ma.sum,),
    "mean means average avg m mittelwert moyenne promedio gemiddelde": (np.ma.mean,),
    "sd std stdev stddev standarddeviation": (partial(np.ma.std, ddof=1), np.ma.std),
    "min minimum": (np.ma.min,),
    "max maximum": (np.ma.max,),
    "median mdn": (np.ma.median,),
    "n count": (np.ma.count,),
}
_STATISTICS = {label: how for labels, how in _NAMES.items() for label in labels.split()}
_OFTEN_FIT_BY_CHANCE = ("m", "n", "count", "min", "minimum", "max", "maximum", "median", "mdn")
_FOOTER_ROWS = 10
_SAMPLED_COLUMNS = 8
_MIN_ROWS_FOR_A_SUM = 5
_DIGITS_BEYOND_DOUBT = 6


def drop_summaries(table: Table, keys: Sequence[int]) -> None:
    """Leave out a row named for a statistic that it holds, if it cannot be one of the words.

    It cannot if it is written unlike them or agrees in many digits. A doubtful row is an error.
    """
    rows, choice = table.rows, table.choices.summary_rows
    names = [" ".join(filter(None, (row[k] for k in keys))) or max(row.cells) for row in rows]
    numbered = [any(map(looks_numeric, row.cells)) for row in rows]
    labels = {i: _label(name) for i, name in enumerate(names) if numbered[i]}
    words = [i for i, label in labels.items() if label not in _STATISTICS]
    unknown = {} if choice == "keep" else _unknown_summaries(table, keys, words)
    words = [i for i in words if i not in unknown]
    named = sorted(labels.keys() - set(words))
    if choice == "keep" or not named or len(words) < 2:
        return
    # What stands under the last of them may be remarks.
    cases = {_case(names[i]) for i in [i for i in words if i < named[-1]] or words}
    values = table.numbers(range(len(table.columns)), strict=False)
    aside: dict[int, bool] = {}  # Each row, and whether it is beyond doubt.

    def unlike(i: int) -> bool:
        return _case(names[i]) not in cases or ":" in names[i] or not all(rows[i][k] for k in keys)

    for i in named:
        label, last = unknown.get(i, labels[i]), i > words[-1]
        above = [j for j in range(i) if j not in aside]
        start = max((j for j in aside if j + 1 not in aside and j + 1 < i), default=-1)
        group = [j for j in above if j > start]
        fits = any(_fits(values[i], label, values[body]) for body in (above, group, words))
        telling = label not in _OFTEN_FIT_BY_CHANCE
        proven = telling and (unlike(i) or _digits(values[i]) >= _DIGITS_BEYOND_DOUBT)
        certain = fits and (proven or i - 1 in aside)
        placed = last or i < words[0] or "total" in label or unlike(i)
        outdated = telling and (unlike(i) or (last and not names[i].islower()))
        if i in unknown:  # With a name, it may be meant as a row, as `<unk>` is.
            nameless = not any(rows[i][k] for k in keys)
            aside |= {i: nameless and _digits(values[i]) >= _DIGITS_BEYOND_DOUBT} if fits else {}
        elif certain or (fits and placed) or outdated or (last and i - 1 in aside):
            aside[i] = certain
    remarks = range(max(aside, default=len(rows)) + 1, len(rows))  # Such as "Scale: 1 to 7".
    if all(unlike(i) or not numbered[i] for i in remarks):
        aside |= {i: not numbered[i] for i in remarks}
    if doubtful := [i for i, certain in aside.items() if not (certain or choice)]:
        raise rows[doubtful[0]].error(
            f'"{names[doubtful[0]]}" could sum up other rows or be one of them. '
            "Say whether to drop it (--summary-rows drop) or keep it (--summary-rows keep)"
        )
    if aside:
        table.rows = [row for i, row in enumerate(rows) if i not in aside]
        left = some(names[i][:30] for i in aside)
        table.notes.append(f"{table.name}: left out, as they sum up the other rows: {left}.")


def _unknown_summaries(table: Table, keys: Sequence[int], rows: list[int]) -> dict[int, str]:
    """Whatever its name, each row at either end that holds a statistic too well for chance."""
    numeric = (p for p in range(len(table.columns)) if p not in keys and not table.is_text(p))
    values = table.numbers(list(islice(numeric, _SAMPLED_COLUMNS)), strict=False)
    cases = [_case(row[keys[0]]) for row in table]
    found: dict[int, str] = {}
    for i in [*rows[2:][-_FOOTER_ROWS:], *rows[:1]]:
        body = values[[j for j in rows if j not in found and (j < i or j > i == rows[0])]]
        digits = _digits(values[i])
        odd = cases.count(cases[i]) <= 2 < len(body) or not all(table.rows[i][k] for k in keys)
        has_a_twin = np.isclose(body, values[i], equal_nan=True).all(axis=1).any()
        exact = digits >= _DIGITS_BEYOND_DOUBT and not has_a_twin
        towers = len(body) >= _MIN_ROWS_FOR_A_SUM and not (2 * abs(body) >= values[i]).any()
        for label in ("sd", "mean", "sum"):
            if (exact or towers or (odd and digits > 2)) and _fits(values[i], label, body):
                found[i] = label
    return found


def summary_columns(table: Table, columns: Sequence[int]) -> list[int]:
    """Those named `Total`, `Mean` or the like that are that of the others in every row."""
    named = [p for p in columns if _label(table.columns[p]) in _STATISTICS]
    others = table.numbers([p for p in columns if named and p not in named], strict=False).T
    given = zip(named, table.numbers(named, strict=False).T, strict=True)
    return [p for p, values in given if _fits(values, _label(table.columns[p]), others)]


def _label(cell: str) -> str:
    """`Mean (all words)` and `Avg.:` give `mean` and `avg`. Percentiles go with the median."""
    return re.sub(r"^\d+%$", "median", fold(cell.partition("(")[0]).replace(".", "").rstrip(":"))


def _digits(values: Numbers) -> int:
    return sum(len(f"{abs(v):g}".replace(".", "").strip("0")) for v in values if v == v)


def _case(name: str) -> tuple[bool, bool]:
    return name[:1].isupper(), name.isupper()


def _fits(given: Numbers, label: str, body: Numbers) -> bool:
    """Whether each number given is a statistic of the column under it, to the digits shown."""
    shown = np.isfinite(given)
    if len(body) < 2 or not shown.any():
        return False
    given, columns = given[shown], np.ma.masked_invalid(body[:, shown])
    places = [len(np.format_float_positional(value).partition(".")[2]) for value in given]
    rounding = 0.6 * 10.0 ** -np.maximum(places, 1) + 1e-5 * abs(given)
    fitting = (columns.count(axis=0) == 0) & (given == len(body))  # A count under text.
    for how in _STATISTICS[label]:
        # The cells that were added may be rounded too.
        allowed = rounding * len(body) ** 0.5 if how is np.ma.sum else rounding
        fitting |= np.ma.filled(abs(how(columns, axis=0) - given) <= allowed, False)
    return bool(fitting.all())
