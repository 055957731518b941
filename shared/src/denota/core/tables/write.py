"""Tables that a spreadsheet opens without running anything."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import IO

_RUNS = re.compile(r"'*\s*[=+\-@\t\r]")


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return f"'{text}" if _RUNS.match(text) else text


def unguard(text: str) -> str:
    """Undo `guard`. The reader does this to every cell."""
    return text[1:] if text.startswith("'") and _RUNS.match(text) else text


def write_table(
    file: IO[str], columns: Sequence[str], rows: Iterable[Iterable[object]], separator: str = ","
) -> None:
    """Write to a file opened with `newline=""`; `encoding="utf-8-sig"` suits Excel.

    Text is quoted, so it stays in its cell whichever separator the spreadsheet assumes.
    """
    writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(guard, columns))
    writer.writerows([guard(c) if isinstance(c, str) else c for c in row] for row in rows)


def table_bytes(
    columns: Sequence[str], rows: Iterable[Iterable[object]], separator: str = ","
) -> bytes:
    """A whole file, which both Excel and `read_table` read as it was meant."""
    text = io.StringIO(newline="")
    write_table(text, columns, rows, separator)
    return text.getvalue().encode("utf-8-sig", errors="replace")
