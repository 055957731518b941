"""Finding the table in a file: its sheet, its header and its rows."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np

from denota.core.errors import InputError
from denota.core.tables.choices import NO_CHOICES, Choices
from denota.core.tables.grid import HEADER_WITHIN, Grid, is_workbook, text_grid, workbook_grids
from denota.core.tables.table import Table, fold, is_missing, looks_numeric
from denota.core.text import decode, read_bytes
from denota.core.wording import some

_ENDINGS = (".csv", ".tsv", ".tab", ".xlsx", ".xls", ".ods")
_BROKEN_NUMBER = re.compile(r"#\w+[!?]|[+-]?inf(inity)?|.*\d[.,]\d.*", re.IGNORECASE)


class NoRowsError(InputError):
    """The file is empty, or has only a header."""


def is_table(name: str) -> bool:
    """Whether a file's ending is that of a table."""
    return name.lower().endswith(_ENDINGS)


def read_table(path: str | Path, expect: Iterable[str] = (), header: bool | None = True) -> Table:
    """Read a CSV, TSV or Excel file. `expect` lists names that tell its header from a title.

    With `header=None`, it has a header only if a row holds one of those.
    """
    return parse_table(read_bytes(path), Path(path).name, expect, header=bool(header)).log_notes()


def parse_table(
    data: bytes,
    name: str,
    expect: Iterable[str] = (),
    *,
    header: bool | None = True,
    choices: Choices = NO_CHOICES,
    spaces: bool = True,
    uneven: bool = False,
) -> Table:
    """`read_table` for bytes. Here `header=None` tells a header from the numbers under it.

    `spaces` lets them part the cells, and `uneven` lets a row have more cells than the header.
    """
    expected = {fold(column) for column in expect}
    if is_workbook(data):
        sheet, *others = _likely_sheets(grids := workbook_grids(data, name), expected) or [""]
        grid, separator = grids.get(sheet, []), None
    else:
        (grid, separator), others = text_grid(decode(data), name, expected, spaces), []
    if not grid:
        raise NoRowsError(f"{name} is empty.")
    # A table need not start in column A.
    if margin := min(next(i for i, cell in enumerate(cells) if cell) for _, cells in grid):
        grid = [(line, cells[margin:]) for line, cells in grid]
    named = None if choices.header is False else _named_row(grid, expected)
    start = _first_full_row(grid) if named is None else named
    stated = named is not None or (header if choices.header is None else choices.header)
    headed = _is_header(grid[start:], expected, name) if stated is None else stated
    start = start if headed else _titles(grid, start)
    columns, title = (grid[start][1], grid[start - 1][1] if start else []) if headed else ([], [])
    # Tables that were pasted together repeat their header.
    grid = [row for row in grid[start + headed :] if row[1] != columns or len(columns) == 1]
    if not grid:
        raise NoRowsError(f"{name} has a header but no rows under it.")
    width = max(_width(columns), *(_width(cells) for _, cells in grid))
    if headed and separator and width > len(columns) and not uneven:
        line, cells = next(row for row in grid if any(row[1][len(columns) :]))
        raise InputError(
            f"{name}, row {line}: {_width(cells)} cells under {len(columns)} column names. Name "
            "every column (in R, `col.names = NA`), and quote any cell that holds the separator."
        )
    width = min(width, len(columns)) if headed and separator else width
    columns = (columns + [""] * width)[:width]
    table = Table(name, columns, grid, separator=separator, choices=choices)
    table.title = title
    if others:
        table.notes.append(f'{name}: the sheet "{sheet}" is read, and not {some(others)}.')
    return table


def _width(cells: list[str]) -> int:
    """Up to the last cell that is filled."""
    return next((n for n in range(len(cells), 0, -1) if cells[n - 1]), 0)


def _likely_sheets(grids: dict[str, Grid], expected: Collection[str]) -> list[str]:
    """Those with an expected column or, failing that, with several columns."""
    named = [sheet for sheet, grid in grids.items() if _named_row(grid, expected) is not None]
    return named or [s for s, grid in grids.items() if any(any(c[1:]) for _, c in grid)] or [*grids]


def _titles(grid: Grid, start: int) -> int:
    """With no header, a short first row is one with gaps, unless it is set apart or a sentence."""
    steps = np.diff([line for line, _ in grid[: start + 2]])
    titles = (n for n in range(start) if steps[n] > steps[-1] or grid[n][1][0].count(" ") > 1)
    return max(titles, default=-1) + 1


def _named_row(grid: Grid, expected: Collection[str]) -> int | None:
    """The row with the most expected names, among the title rows and the first full ones."""
    single = not any(any(cells[1:]) for _, cells in grid)
    scores, full = [], _first_full_row(grid)
    for index, (_, cells) in enumerate(grid[: HEADER_WITHIN if single else full + 3]):
        filled = [cell for cell in cells[:200] if cell]
        numbers = sum(looks_numeric(cell) or is_missing(cell) for cell in filled)
        # A row with numbers is data, even if its word is "word", unless it is first and has few.
        wordy = 2 * numbers < len(filled) if index <= full else not numbers
        names = filled if wordy and (single or filled[1:]) else []
        scores.append((sum(fold(cell) in expected for cell in names), len(filled) > 1))
    return scores.index(max(scores)) if max(scores)[0] else None


def _first_full_row(grid: Grid) -> int:
    """The first row with over half the usual number of cells."""
    filled = [len(cells) - cells.count("") for _, cells in grid[:200]]
    usual = Counter([count for count in filled if count > 1] or [1]).most_common(1)[0][0]
    for index, count in enumerate(filled[:HEADER_WITHIN]):
        # pandas and R leave the first header cell blank.
        if 2 * count > usual or (usual == 2 and _width(grid[index][1]) == 2):
            return index
    return 0


def _is_header(grid: Grid, expected: Collection[str], name: str) -> bool:
    """Whether the first row names the columns of numbers under it."""
    line, first = grid[0]
    under = [[c[p] for _, c in grid[1:50] if p < len(c) and c[p]] for p in range(len(first[:50]))]
    numeric = [p for p, c in enumerate(under) if 2 * sum(map(looks_numeric, c)) > len(c)]
    tops = [first[p] for p in numeric if not is_missing(first[p])]
    numbers = list(filter(looks_numeric, tops))
    # `#WERT!` and `about 4.5` are a row's bad numbers.
    names = [top for top in tops if top not in numbers and not _BROKEN_NUMBER.fullmatch(top)]
    if not numbers:
        return bool(names) or len(tops) > 2
    whole = list(map(float, numbers)) if all(map(str.isdecimal, numbers)) else []
    stands_out = bool(whole) and not all(cell.isdecimal() for p in numeric for cell in under[p])
    steps = set(np.diff(whole).tolist()) if len(whole) > 2 else set()
    if not first[0] or fold(first[0]) in expected:
        return stands_out or (steps == {1} and whole[0] < 2) or (not first[0] and whole[:1] == [0])
    unusual = len(whole) > 3 or all(c[0].islower() != first[0].islower() for _, c in grid[1:])
    if names or (len(steps) == 1 and min(steps) > 0 and (stands_out or (unusual and whole[0] < 2))):
        raise InputError(
            f'{name}, row {line}: "{", ".join(first[:4])}" could be a header or the first row of '
            "numbers. Say which (--header, --no-header)."
        )
    return False
