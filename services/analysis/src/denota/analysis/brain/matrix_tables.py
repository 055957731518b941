"""A dissimilarity matrix as a table: whole or one triangle, with or without its items' names."""

from collections.abc import Sequence

import numpy as np

from denota.analysis.arrays import Floats
from denota.analysis.brain.matrix_labels import keys_of
from denota.analysis.brain.subjects import suits
from denota.core.errors import InputError
from denota.core.tables import Table
from denota.core.tables.grid import Grid
from denota.core.tables.table import is_missing, looks_numeric
from denota.core.wording import some


def has_numbers(grid: Grid) -> bool:
    return any(looks_numeric(cell) for _, cells in grid for cell in cells)


def matrix_in(
    grid: Grid, name: str, items: Sequence[str] | None, separator: str | None = None
) -> tuple[Floats, Sequence[str] | None]:
    """A grid's numbers, and the items that its own labels or else `items` name."""
    if not has_numbers(grid):
        raise InputError(f"{name} holds no numbers.")
    grid = [(line, cells[: max(n for n, c in enumerate(cells) if c) + 1]) for line, cells in grid]
    header, body = _header_and_body(grid)
    margin = min(next(n for n, cell in enumerate(cells) if cell) for _, cells in body)
    if any(_is_text(cells[margin]) for _, cells in body) or _repeats(header, body, margin):
        rows, start = [cells[margin] for _, cells in body], margin + 1
    else:
        rows, start = [], 0 if not header else next(n for n, c in enumerate(header) if c)
    columns = list(filter(None, header))
    if rows and len(columns) == len(rows) + 1:
        del columns[0]  # The corner's title.
    width = max(start + len(columns), *(len(cells) for _, cells in body))
    values = np.array(
        [
            [np.nan if is_missing(row[n]) else row.number(n) for n in range(start, width)]
            for row in Table(name, [""] * width, body, separator=separator)
        ]
    )
    # A triangle as R prints it: its rows lack the first item, and its columns the last.
    if rows[1:] and rows[:-1] == columns[1:]:
        rows, columns = [columns[0], *rows], [*columns, rows[-1]]
    elif rows[1:] and rows[1:] == columns[:-1]:
        rows, columns = [*rows, columns[-1]], [rows[0], *columns]
    if rows and not columns and np.isnan(values[0, 1:]).all() and values[0, 0] not in (0, 1):
        raise InputError(f"{name} is a triangle without its diagonal, so it needs a header row.")
    if (
        (labels := rows or columns)
        and len(labels) - values.shape[1] in (0, 1)
        and (len(labels) - len(values) in (0, 1))
    ):
        values = _squared(values, len(labels))
        if rows and sorted(rows) == sorted(columns) and values.shape[1] == len(rows):
            values = values[:, [columns.index(row) for row in rows]]
        elif rows and columns and len(rows) != len(columns):
            odd = some(sorted({*rows} ^ {*columns}), 6) or "the rows' names"
            raise InputError(
                f"{name} has {len(rows)} rows but {len(columns)} columns. Check {odd}."
            )
        return values, keys_of(labels, items, name)
    if (
        rows
        and columns
        and {*rows}.isdisjoint(columns)
        and not suits(values.shape, len(items or rows))
    ):
        raise InputError(
            f"{name} has {len(rows):,} rows and {len(columns):,} columns of other names, so is not "
            "a matrix of dissimilarities. If it holds items by voxels, give it as --responses."
        )
    return (_squared(values, len(items)) if items else values), items


def _is_text(cell: str) -> bool:
    return not (looks_numeric(cell) or is_missing(cell))


def _repeats(header: list[str], body: Grid, margin: int) -> bool:
    """Whether the rows start with the header's names, which may be numbers."""
    return sorted(cells[margin] for _, cells in body) == sorted(header[-len(body) :])


def _header_and_body(grid: Grid) -> tuple[list[str], Grid]:
    """Rows of one text, above the rest, are titles."""
    filled = [list(filter(None, cells)) for _, cells in grid]
    top = next((n for n, cells in enumerate(filled) if cells[1:] or not _is_text(cells[0])), 0)
    first, below = filled[top], grid[top + 1 :]
    named = all(map(_is_text, first[1:])) and len(first) > 1
    numbered = len(first) >= len(below) > 2 and all(map(str.isdecimal, first[-len(below) :]))
    numbered = numbered and len(set(first)) == len(first)
    if named or (numbered and (len(first) == len(below) or _is_text(first[0]))):
        return grid[top][1], below
    return [], grid[top:]


def _squared(values: Floats, size: int) -> Floats:
    """A triangle saved without its diagonal lacks an empty row, an empty column or both."""
    if not all(size - 1 <= side <= size for side in values.shape) or values.shape == (size, size):
        return values
    upper = bool(np.isnan(values[np.tril_indices(len(values), -1, values.shape[1])]).all())
    lower = bool(np.isnan(values[np.triu_indices(len(values), 1, values.shape[1])]).all())
    rows, columns = (size - side for side in values.shape)
    if lower:
        return np.pad(values, ((rows, 0), (0, columns)), constant_values=np.nan)
    if upper:
        return np.pad(values, ((0, rows), (columns, 0)), constant_values=np.nan)
    return values
