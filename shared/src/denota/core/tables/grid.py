"""A file's cells, before any row is known to be the header."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import dropwhile

from denota.core.errors import InputError, LimitError
from denota.core.tables.table import fold, looks_numeric
from denota.core.tables.write import unguard
from denota.core.text import nfc, split_lines

Grid = list[tuple[int, list[str]]]
"""The rows that hold anything, each with its line number."""

HEADER_WITHIN = 30
MAX_WORKBOOK_BYTES = 1 << 30
_SEPARATORS = "\t;,|"
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_SPACED = re.compile(r"[^\t;|,]+ ([-+]?[\d.]+(e[-+]?\d+)?|nan?) *", re.IGNORECASE)


def _tidy(rows: Iterable[tuple[int, list[str]]]) -> Grid:
    guarded = ((n, map(unguard, cells) if "'" in "".join(cells) else cells) for n, cells in rows)
    stripped = ((line, list(map(str.strip, cells))) for line, cells in guarded)
    return [(line, cells) for line, cells in stripped if any(cells)]


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def workbook_grids(data: bytes, name: str) -> dict[str, Grid]:
    """The visible sheets of an Excel or OpenDocument workbook that hold anything, by name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(b"PK"):
            members = zipfile.ZipFile(io.BytesIO(data)).infolist()
            if sum(member.file_size for member in members) > MAX_WORKBOOK_BYTES:
                raise LimitError(f"{name} unpacks to more than 1 GiB. Save it as CSV.")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        grids = {}
        for sheet in workbook.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=True)
                rows = [list(map(_text, row)) for row in cells.to_python(skip_empty_area=False)]
                # A cell that is merged down a column holds for each of its rows.
                for (top, left), (bottom, right) in cells.merged_cell_ranges or []:
                    for row in rows[top + 1 : bottom + 1] if left == right else ():
                        row[left : left + 1] = rows[top][left : left + 1]
                grids[sheet.name] = _tidy(enumerate(rows, start=1))
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"{name} is not a readable workbook: {error}.") from None
    return {sheet: grid for sheet, grid in grids.items() if grid}


def _text(value: object) -> str:
    if isinstance(value, bool):  # Excel turns the typed word "true" into a Boolean.
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return nfc(str(value))


def text_grid(
    text: str, name: str, expected: Collection[str], spaces: bool
) -> tuple[Grid, str | None]:
    """The cells of delimited text, and their separator: `None` for a single column."""
    if "\0" in text:
        raise InputError(f"{name} is not a list, a table, or another file that Denota reads.")
    lines = split_lines(text)
    declared = re.fullmatch(r'"?sep=(.)"?', lines[0])  # Excel's own hint.
    separator = str(declared[1]) if declared else _separator(lines, expected, spaces)
    lines[0] = "" if declared else lines[0]
    if separator == " ":
        return _spaced_grid(lines, name), separator
    if separator in (",", ";"):
        return _tidy(_records(lines, separator, name)), separator
    # Excel quotes these cells too, but most such files are unquoted, and a stray quote is text.
    mark = separator or "\0"
    with suppress(InputError):
        records = list(_records(lines, mark, name))
        quoted = (cell for line, cells in records if '"' in lines[line - 1] for cell in cells)
        if not any("\n" in cell and mark in cell for cell in quoted):
            return _tidy(records), separator
    split = ([_unquote(cell) for cell in line.split(mark)] for line in lines)
    return _tidy(enumerate(split, start=1)), separator


def _unquote(cell: str) -> str:
    return quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(cell.strip())) else cell


def _records(lines: list[str], separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    ended = (line.rstrip(" ") + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    start = 1
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name}, row {start}: a quotation mark is unbalanced or a cell is too long "
            f'({error}). Inside a quoted cell, write a quotation mark as "".'
        ) from None


def _spaced_grid(lines: list[str], name: str) -> Grid:
    grid = _tidy(_records([line.strip() for line in lines], " ", name))
    width = Counter(len(cells) for _, cells in grid[::-1]).most_common(1)[0][0]
    top = next((n for n, (_, c) in enumerate(grid) if len(c) == width and looks_numeric(c[-1])), 0)
    for index, (line, cells) in enumerate(grid):
        named = index == top - 1 and len(cells) in (width, width - 1)
        if named and len(cells) < width:  # R's write.table gives the row names no name.
            cells.insert(0, "")
        elif index < top and not named and not looks_numeric(cells[-1]):
            cells[:] = [" ".join(cells)]
        elif len(cells) != width:
            raise InputError(
                f"{name}, row {line}: {len(cells)} cells, where most rows have {width}. "
                "Between spaces, write NA for a missing number and put a phrase in quotation marks."
            )
    return grid


def _separator(lines: list[str], expected: Collection[str], spaces: bool) -> str | None:
    """The separator that reveals the expected header or, failing that, the steadiest columns."""
    sample = [line for line in lines[:5000] if line.strip(_SEPARATORS + " ")][:200]
    sample = [
        _QUOTED.sub(lambda quoted: re.sub(r"[\s;,|]", "", quoted[1]), line) for line in sample
    ]

    def merit(mark: str) -> tuple[int, int]:
        rows = (line[:2000].split(mark) for line in sample[:HEADER_WITHIN] if mark in line)
        names = max((sum(fold(cell) in expected for cell in row) for row in rows), default=0)
        widths = Counter(line.count(mark) for line in sample if mark in line)
        # Commas also stand in sentences and decimals, so a tab or semicolon wins a near tie.
        return names, max(widths.values(), default=0) * (2 if mark in "\t;" else 1)

    if merit(best := max(_SEPARATORS, key=merit))[0]:
        return best
    if any(fold(line[:200]) in expected for line in sample[:HEADER_WITHIN]):
        return None
    ends = (re.sub(r"( [-+]?\d+),(?=\d)", r"\1.", row[:250] + row[250:][-250:]) for row in sample)
    if spaces and 2 * sum(bool(_SPACED.fullmatch(line)) for line in ends) > len(sample):
        return " "
    body = list(dropwhile(lambda line: best not in line, sample))  # Titles have no separator.
    if len(body) < len(sample) and (len(body) < 2 or all(map(looks_numeric, sample[1:]))):
        return None
    return best if 2 * sum(best in line for line in body) > len(body) else None
