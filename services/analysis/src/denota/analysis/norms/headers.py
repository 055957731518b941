"""Norms whose header has two rows, such as `M` and `SD` under each attribute."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from denota.core.tables import Table
from denota.core.tables.table import is_missing, looks_numeric


def join_headers(table: Table) -> None:
    """Name such columns `Loud.M` and `Loud.SD`. Either row may have been taken for the header."""
    first = [table.rows[0][p] for p in range(len(table.columns))]
    if names := _joined(table.title, table.columns):
        rows = table.rows
    elif names := _joined(table.columns, first):
        rows = table.rows[1:]
    else:
        return
    if rows and not names[0] and not any(rows[0].cells[1:]):  # pandas names its index here.
        names[0], rows = rows[0][0], rows[1:]
    if rows:
        table.rename(names)
        table.rows = rows


def _joined(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """The names, if neither row tells the columns apart and together they do."""
    padded = [*upper, *[""] * len(lower)]
    spread: Iterable[str] = accumulate(padded, lambda left, cell: cell or left)
    pairs = list(zip(spread, lower, strict=False))
    names = [".".join(dict.fromkeys(filter(None, pair))) for pair in pairs]
    under = list(filter(None, lower))
    repeats = len(set(under)) < len(under) and len({above for above, _ in pairs}) < len(pairs)
    holds_ratings = any(looks_numeric(cell) or is_missing(cell) for cell in under)
    return names if repeats and len(set(names)) == len(names) and not holds_ratings else []
