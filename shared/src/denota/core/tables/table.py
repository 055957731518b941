"""A table whose cells stay text until a caller asks for a number."""

from __future__ import annotations

import logging
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from denota.core.errors import InputError, suggest
from denota.core.tables.choices import NO_CHOICES, Choices

Numbers = NDArray[np.float64]

log = logging.getLogger("denota.tables")

_PLAIN = re.compile(r"[+-]?(\d++\.?\d*+|\.\d+)([eE][+-]?\d+)?")
# 1,234 or 1.234: a decimal in one country and a thousand in another.
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_WITH_DECIMAL = {
    ".": re.compile(r"[+-]?(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?([eE][+-]?\d+)?"),
    ",": re.compile(r"[+-]?(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?([eE][+-]?\d+)?"),
}
# The true minus, the full-width signs of East Asian keyboards, and spaces between thousands.
_SPELLINGS = str.maketrans("\u2212\uff0d\uff0b\uff0e\uff0c", "--+.,", "\u00a0\u202f")
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", ".", "-"}
_MISSING |= {"#null!", "#div/0!", "#value!", "#ref!", "#name?", "#num!"}  # As in a workbook.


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

    def filled(self, column: str | int) -> str:
        """The cell, which may not be empty."""
        if not (cell := self[column]):
            raise self.error("the cell is empty. Fill it in, or delete the row", column)
        return cell

    def path(self, column: str | int) -> str:
        """The cell as a path with forward slashes."""
        return self[column].replace("\\", "/")

    def number(self, column: str | int, *, often_whole: bool = False, cure: str = "") -> float:
        """The cell as a finite number, written with a decimal point or a decimal comma.

        In a column that is `often_whole`, such as pixels, `1.100` is not assumed to be a decimal.
        """
        found = self[column]
        text = found if found.isascii() else found.translate(_SPELLINGS)
        marks = self.table.decimal_mark(text, often_whole) if _EITHER.fullmatch(text) else ".,"
        if not marks:
            cure = "Write it without a mark" if often_whole else "Name the decimal mark (--decimal)"
            raise self.error(f'"{found}" could be a decimal or a thousand. {cure}', column)
        for mark in marks:
            if _WITH_DECIMAL[mark].fullmatch(text):
                plain = text.replace("," if mark == "." else ".", "").replace(",", ".")
                if _PLAIN.fullmatch(plain) and math.isfinite(value := float(plain)):
                    return value
        cure = "" if re.search(r"\d", found) else cure  # `5.9*` and `12%` hold a value.
        found = f'"{found}"' if found else "an empty cell"
        raise self.error(f"expected a number, found {found}{cure}", column)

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
    `notes` say what the reader left out, and `title` is the row above the header, if any.
    """

    def __init__(
        self,
        name: str,
        columns: Sequence[str],
        rows: Iterable[tuple[int, Sequence[str]]],
        *,
        separator: str | None = None,
        choices: Choices = NO_CHOICES,
    ) -> None:
        self.name = name
        self.rows = [Row(self, line, cells) for line, cells in rows]
        self.title: Sequence[str] = ()
        self.choices = choices
        self.notes: list[str] = []
        self._separator = separator
        self.rename(columns)

    def rename(self, columns: Sequence[str]) -> None:
        self.columns = tuple(columns)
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

    def first_text(self, *columns: str) -> int | None:
        """The first of these columns that holds text or, failing that, of all."""
        named = [self.position(column) for column in columns if column in self]
        return next(filter(self.is_text, [*named, *range(len(self.columns))]), None)

    def name_of(self, position: int) -> str:
        """A column's name or, if it has none, its place."""
        return self.columns[position] or f"column {position + 1}"

    def is_text(self, position: int) -> bool:
        """Whether at least half of a column's values are not numbers.

        Percentages are not text, so that they are refused when read and not passed over.
        """
        if all(_PLAIN.fullmatch(self.rows[n][position]) for n in (0, len(self) // 2, -1)):
            return False
        cells = [row[position] for row in self.rows[:2000] if not is_missing(row[position])]
        numbers = sum(looks_numeric(c.rstrip("% ")) or c in self.choices.missing for c in cells)
        return bool(cells) and 2 * numbers <= len(cells)

    def numbers(self, columns: Sequence[int], *, strict: bool = True) -> Numbers:
        """(rows, columns), with NaN for a missing number and, unless `strict`, for a bad one."""
        values, width = np.full((len(self), len(columns)), np.nan), max(columns, default=0) + 1
        mark = self.decimal_mark("1.234") or self.decimal_mark("1,234")
        for row, found in zip(self, values, strict=True):
            padded = [*row.cells, *[""] * (width - len(row.cells))]
            line = "\0".join(map(padded.__getitem__, columns))
            unread = ~np.isfinite(found)
            # NumPy converts a row at once. It would take 1_000, and knows nothing of thousands.
            if mark and "_" not in line and ".,".replace(mark, "") not in line:
                with suppress(ValueError):
                    cells = line.replace(",", ".").split("\0")
                    found[:] = ["nan" if cell in ("", "NA") else cell for cell in cells]
                    unread = np.isinf(found)
            for place in np.flatnonzero(unread).tolist():
                found[place], cell = np.nan, row[columns[place]]
                if not is_missing(cell) and cell not in self.choices.missing:
                    cure = f". If it marks a missing one, say so (--missing={cell!r})"
                    with suppress(*() if strict else [InputError]):
                        found[place] = row.number(columns[place], cure=cure)
        codes = [float(code) for code in self.choices.missing if _PLAIN.fullmatch(code)]
        return np.where(np.isin(values, codes), np.nan, values) if codes else values

    def position(self, column: str | int) -> int:
        if isinstance(column, int):
            return column
        if column not in self:
            names = ", ".join(filter(None, self.columns[:12])) or "unnamed"
            hint = f"Its columns are {names}.{suggest(column, self.columns)}"
            raise InputError(f'{self.name} has no column "{column}". {hint}')
        alike = self._positions[fold(column)]
        first, *others = [p for p in alike if self.columns[p] == column] or alike
        if others:
            raise InputError(f'{self.name} has {len(others) + 1} columns named "{column}".')
        return first

    def decimal_mark(self, number: str, often_whole: bool = False) -> str:
        """The decimal mark in a number such as `1,234`, or "" if the other cells do not tell."""
        if self.choices.decimal:
            return "." if self.choices.decimal == "point" else ","
        if self._marks:
            return self._marks if len(self._marks) == 1 else ""
        # Semicolons come from countries that write decimal commas, and points between thousands.
        usual = "," if self._separator == ";" else "."
        return usual if usual in number and not often_whole else ""

    @cached_property
    def _marks(self) -> str:
        """Those that some cell uses unmistakably as a decimal mark."""
        cells = {c for row in self.rows[:2000] for c in row.cells[:100] if c[-1:].isdigit()}
        point, comma = (set(filter(form.fullmatch, cells)) for form in _WITH_DECIMAL.values())
        return "." * bool(point - comma) + "," * bool(comma - point)
