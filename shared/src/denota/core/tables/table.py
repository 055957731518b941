"""A table whose cells stay text until a caller asks for a number."""

from __future__ import annotations

import logging
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from denota.core.errors import InputError, suggest

log = logging.getLogger("denota.tables")

_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
# 1,234 or 1.234: a decimal in one country and a thousand in another.
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_WITH_DECIMAL = {
    ".": re.compile(r"[+-]?(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?([eE][+-]?\d+)?"),
    ",": re.compile(r"[+-]?(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?([eE][+-]?\d+)?"),
}
# The true minus, the full-width signs of East Asian keyboards, and spaces between thousands.
_SPELLINGS = str.maketrans("\u2212\uff0d\uff0b\uff0e\uff0c", "--+.,", "\u00a0\u202f")
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", ".", "-"}


def fold(name: str) -> str:
    """A column's name without its case, spaces, underscores and hyphens."""
    return re.sub(r"[\s_-]+", "", name).casefold()


def looks_numeric(cell: str) -> bool:
    return _PLAIN.fullmatch(cell.translate(_SPELLINGS).replace(",", ".")) is not None


def is_missing(cell: str) -> bool:
    """Whether a cell in a column of numbers says that there is none."""
    return cell.lower() in _MISSING


@dataclass(frozen=True, slots=True)
class Row:
    """One row. `row["Sentence A"]` finds the column `sentence_a` too; a position also works."""

    table: Table
    line: int
    cells: Sequence[str]

    def __getitem__(self, column: str | int) -> str:
        position = self.table.position(column)
        return self.cells[position] if position < len(self.cells) else ""

    def get(self, column: str) -> str:
        """The cell, or "" if the table has no such column."""
        return self[column] if column in self.table else ""

    def path(self, column: str | int) -> str:
        """The cell as a path with forward slashes."""
        return self[column].replace("\\", "/")

    def number(self, column: str | int, *, often_whole: bool = False) -> float:
        """The cell as a finite number, written with a decimal point or a decimal comma.

        In a column that is `often_whole`, such as pixels, `1.100` is not assumed to be a decimal.
        """
        found = self[column]
        text = found if found.isascii() else found.translate(_SPELLINGS)
        if _EITHER.fullmatch(text):
            marks = [self.table.decimal_mark(self.table.position(column), text, often_whole)]
        else:
            marks = [".", ","]
        for mark in marks:
            if mark is None:
                problem = (
                    f'"{found}" could be a decimal or a thousand. '
                    "Save the numbers with decimal points and no thousands separators"
                )
                raise self.error(problem, column)
            if _WITH_DECIMAL[mark].fullmatch(text):
                plain = text.replace("," if mark == "." else ".", "").replace(",", ".")
                if _PLAIN.fullmatch(plain) and math.isfinite(value := float(plain)):
                    return value
        found = f'"{found}"' if found else "an empty cell"
        raise self.error(f"expected a number, found {found}", column)

    def error(self, problem: str, column: str | int | None = None) -> InputError:
        """An error that names the file, this row and the column."""
        where = f"{self.table.name}, row {self.line}"
        if column is not None:
            position = self.table.position(column)
            title = self.table.columns[position]
            where += f', column "{title}"' if title else f", column {position + 1}"
        return InputError(f"{where}: {problem}.")


class Table:
    """The rows under a header, trimmed, without the empty ones.

    `columns` are the names as written, or empty strings where there is no header.
    `title` holds the rows that stood above the header. `notes` say what else the reader left out.
    """

    def __init__(
        self,
        name: str,
        columns: Sequence[str],
        rows: Iterable[tuple[int, Sequence[str]]],
        *,
        title: Sequence[Sequence[str]] = (),
        separator: str | None = None,
    ) -> None:
        self.name = name
        self.columns = tuple(columns)
        self.rows = [Row(self, line, cells) for line, cells in rows]
        self.title = title
        self.notes: list[str] = []
        self._separator = separator
        self._positions: dict[str, list[int]] = {}
        for position, column in enumerate(self.columns):
            self._positions.setdefault(fold(column), []).append(position)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __contains__(self, column: str) -> bool:
        return fold(column) in self._positions

    def log_notes(self) -> Table:
        """For a caller that has no notes of its own to add them to."""
        for note in self.notes:
            log.warning("%s", note)
        return self

    def first_of(self, *columns: str) -> str | None:
        """The first of these names that the table has."""
        return next((column for column in columns if column in self), None)

    def name_of(self, position: int) -> str:
        """A column's name or, if it has none, its place."""
        return self.columns[position] or f"column {position + 1}"

    def whole_numbers(self, position: int) -> list[int]:
        """A column's filled cells if all are whole numbers, and else none."""
        if not all(row[position].isdecimal() for row in self if row[position]):
            return []
        return [int(row[position]) for row in self if row[position]]

    def is_numeric(self, position: int) -> bool:
        """Whether most of a column's values are numbers.

        Percentages count, so that they are refused when read and not passed over as text.
        """
        cells = [row[position] for row in self.rows[:2000] if not is_missing(row[position])]
        return 2 * sum(looks_numeric(cell.rstrip("% ")) for cell in cells) > len(cells)

    def position(self, column: str | int) -> int:
        if isinstance(column, int):
            return column
        if column not in self:
            names = ", ".join(filter(None, self.columns[:12])) or "unnamed"
            hint = suggest(column, self.columns)
            raise InputError(
                f'{self.name} has no column "{column}". Its columns are {names}.{hint}'
            )
        first, *others = self._positions[fold(column)]
        if others:
            raise InputError(f'{self.name} has {len(others) + 1} columns named "{column}".')
        return first

    def decimal_mark(self, position: int, number: str, often_whole: bool) -> str | None:
        """The decimal mark in a number such as `1,234`, judged by the other cells."""
        marks = self._marks.get(position) or set().union(*self._marks.values())
        if marks:
            return next(iter(marks)) if len(marks) == 1 else None
        # Semicolons come from countries that write decimal commas, and points between thousands.
        continental = self._separator == ";"
        if "," in number:
            return "," if continental else None
        return None if often_whole or (continental and position in self._counting) else "."

    @cached_property
    def _counting(self) -> set[int]:
        """The columns that hold some whole number."""
        cells = (pair for row in self.rows[:2000] for pair in enumerate(row.cells))
        return {position for position, cell in cells if cell.isdecimal()}

    @cached_property
    def _marks(self) -> dict[int, set[str]]:
        """For each column, the marks that it uses unmistakably as a decimal."""
        marks: dict[int, set[str]] = {}
        for row in self.rows[:2000]:
            for position, cell in enumerate(row.cells):
                fits = [mark for mark, form in _WITH_DECIMAL.items() if form.fullmatch(cell)]
                if len(fits) == 1 and any(map(str.isdigit, cell)):
                    marks.setdefault(position, set()).update(fits)
        return marks
