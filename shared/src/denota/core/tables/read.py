"""Finding the table in a file: its sheet, its header and its rows."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import pairwise
from pathlib import Path

from denota.core.errors import InputError
from denota.core.tables.grid import HEADER_WITHIN, Grid, is_workbook, text_grid, workbook_grids
from denota.core.tables.table import Table, fold, is_missing, looks_numeric
from denota.core.tables.totals import set_totals_aside
from denota.core.text import decode, read_bytes
from denota.core.wording import some

_ENDINGS = (".csv", ".tsv", ".tab", ".xlsx", ".xls", ".ods")
_BROKEN_NUMBER = re.compile(r"#[A-Z/0]+[!?]|[+-]?inf(inity)?|.*\d[.,]\d.*", re.IGNORECASE)


class NoRowsError(InputError):
    """The file is empty, or has only a header."""


def is_table(name: str) -> bool:
    """Whether a file's ending is that of a table."""
    return name.lower().endswith(_ENDINGS)


def read_table(
    path: str | Path,
    expect: Iterable[str] = (),
    *,
    header: bool | None = True,
) -> Table:
    """Read a CSV, TSV or Excel file.

    `expect` lists column names that the header may hold; they tell it from a title above it.
    With `header=None` the file may lack a header: there is one if it has an expected name, or
    words over a column of numbers.
    """
    return parse_table(read_bytes(path), Path(path).name, expect, header=header).log_notes()


def parse_table(
    data: bytes,
    name: str,
    expect: Iterable[str] = (),
    *,
    header: bool | None = True,
) -> Table:
    """`read_table` for bytes. `name` is for messages. The caller passes on the notes."""
    expected = {fold(column) for column in expect}
    sheets: dict[str, Grid] = {}
    if is_workbook(data):
        sheets = _likely_sheets(workbook_grids(data, name), expected)
        grid, separator = next(iter(sheets.values()), []), None
    else:
        grid, separator = text_grid(decode(data), name, expected)
    if not grid:
        raise NoRowsError(f"{name} is empty.")
    # A table need not start in column A.
    if margin := min(next(i for i, cell in enumerate(cells) if cell) for _, cells in grid):
        grid = [(line, cells[margin:]) for line, cells in grid]

    named = _named_row(grid, expected) if header is not False else None
    start = _first_full_row(grid) if named is None else named
    title, grid = [cells for _, cells in grid[:start]], grid[start:]
    width = max(len(cells) for _, cells in grid)
    if header or named is not None or (header is None and _is_header(grid, expected, name)):
        columns = grid[0][1]
        # Tables that were pasted together repeat their header.
        grid = [row for row in grid[1:] if row[1] != columns or len(columns) == 1]
        if not grid:
            raise NoRowsError(f"{name} has a header but no rows under it.")
        if separator:
            _check_widths(grid, len(columns), name, separator)
    else:
        columns = []
    columns = columns + [""] * (width - len(columns))
    table = Table(name, columns, grid, title=title, separator=separator)
    if len(sheets) > 1:
        first, *others = sheets
        table.notes.append(f'{name}: the sheet "{first}" is read, and not {some(others)}.')
    set_totals_aside(table)
    return table


def _likely_sheets(grids: dict[str, Grid], expected: Collection[str]) -> dict[str, Grid]:
    """Those with an expected column or, failing that, with several columns."""
    named = {sheet: grid for sheet, grid in grids.items() if _named_row(grid, expected) is not None}
    wide = {sheet: grid for sheet, grid in grids.items() if any(len(c) > 1 for _, c in grid)}
    return named or wide or grids


def _named_row(grid: Grid, expected: Collection[str]) -> int | None:
    """The row with the most expected names, among the title rows and the first full one."""
    single = all(len(cells) == 1 for _, cells in grid)
    rows = grid[: HEADER_WITHIN if single else _first_full_row(grid) + 3]
    scores = [
        (sum(fold(cell) in expected for cell in cells), len(cells) > 1)
        # A row with numbers in it is data, even if one of its words is "word".
        if single or 2 * sum(map(looks_numeric, cells)) < len(cells) or _counts_up(cells)
        else (0, False)
        for _, cells in rows
    ]
    best = max(scores)
    return scores.index(best) if best[0] else None


def _first_full_row(grid: Grid) -> int:
    """The first row that is not a title: one with over half the usual number of cells."""
    filled = [sum(map(bool, cells)) for _, cells in grid[:200]]
    wide = [count for count in filled if count > 1]
    if not wide:
        return 0
    usual = Counter(wide).most_common(1)[0][0]
    for index, count in enumerate(filled[:HEADER_WITHIN]):
        # pandas and R leave the first header cell blank.
        if 2 * count > usual or (usual == 2 and len(grid[index][1]) == 2):
            return index
    return 0


def _counts_up(cells: list[str]) -> bool:
    """Whether the row's numbers run up from 0 or 1, as the names of a matrix's columns do."""
    numbers = list(filter(looks_numeric, cells))
    runs = ([str(start + n) for n in range(len(numbers))] for start in (0, 1))
    return len(numbers) > 2 and numbers in runs


def _is_header(grid: Grid, expected: Collection[str], name: str) -> bool:
    """Whether a first row that `_named_row` did not take is a header after all."""
    (line, first), body = grid[0], [cells for _, cells in grid[1:50]]
    numeric = [
        column
        for column in range(len(first))
        if 2 * sum(column < len(cells) and looks_numeric(cells[column]) for cells in body)
        > len(body)
    ]
    if numeric and all(_could_name(first[column]) for column in numeric[-2:]):
        return any(first[column] for column in numeric[-2:])
    if not first[0] and (first[1:2] == ["0"] or _counts_up(first)):  # As pandas writes it.
        return True
    below = (cell for cells in body for cell in cells[1:] if looks_numeric(cell))
    if not all(map(str.isdecimal, first[1:])) or all(map(str.isdecimal, below)):
        return False
    # Whole numbers over decimals.
    steps = {int(b) - int(a) for a, b in pairwise(first[1:])}
    if len(first) > 3 and len(steps) == 1 and min(steps) > 0 and fold(first[0]) not in expected:
        raise InputError(
            f'{name}, row {line}: "{", ".join(first[:4])}" could be a header or the first row of '
            'numbers. Give the table a header whose first name is "word".'
        )
    return fold(first[0]) in expected


def _could_name(cell: str) -> bool:
    """`NaN`, `#DIV/0!` and `about 4.5` are a row's bad numbers, and not names of columns."""
    return not cell or not (
        looks_numeric(cell) or is_missing(cell) or _BROKEN_NUMBER.fullmatch(cell)
    )


def _check_widths(grid: Grid, width: int, name: str, separator: str) -> None:
    for line, cells in grid:
        if len(cells) > width:
            mark = "tab" if separator == "\t" else f'"{separator}"'
            cure = f"Name every column, and put a cell that holds a {mark} in quotation marks."
            if separator != "," and all(len(other) == width + 1 for _, other in grid):
                cure += " R's write.table leaves out the first name unless `col.names = NA`."
            found = f"{len(cells)} cells under {width} column names"
            raise InputError(f"{name}, row {line}: {found}. {cure}")
