"""A table with a key and then numbers in each row, such as vectors or voxels."""

from collections.abc import Sequence
from dataclasses import dataclass

from denota.core.errors import InputError
from denota.core.tables.choices import NO_CHOICES, Choices
from denota.core.tables.columns import NUMBERING, measurements
from denota.core.tables.frames import TableSource, contents_of
from denota.core.tables.lists import WORD_COLUMNS
from denota.core.tables.read import parse_table
from denota.core.tables.table import Numbers, Table, fold, looks_numeric
from denota.core.tables.totals import drop_summaries


@dataclass(frozen=True, eq=False)
class Matrix:
    """`values` is (keys, columns), with NaN where missing. `labels` are the other text columns."""

    name: str
    keys: list[str]
    columns: list[str]
    values: Numbers
    labels: dict[str, list[str]]
    notes: list[str]
    table: Table


def read_matrix(
    source: TableSource, choices: Choices = NO_CHOICES, labels: Sequence[str] = ()
) -> Matrix:
    """`labels` names columns that are read as text even if they hold numbers."""
    expect = (*WORD_COLUMNS, *labels)
    table = parse_table(*contents_of(source), expect, header=None, choices=choices)
    return matrix_of(table, labels)


def matrix_of(table: Table, labels: Sequence[str] = ()) -> Matrix:
    key, named = _key_column(table), [table.position(name) for name in labels]
    # Our export, saved again by another program, still has a vector in every row.
    if table.columns != ("key", *(f"d{n}" for n in range(len(table.columns) - 1))):
        drop_summaries(table, [key])
    if empty := next((row for row in table if not row[key]), None):
        raise empty.error("the key is empty", key)
    others = [p for p in range(len(table.columns)) if p != key]
    texts = {p for p in others if p in named or table.is_text(p)}
    if not (columns := measurements(table, [p for p in others if p not in texts], key)):
        raise InputError(f"{table.name} should have a key and then its numbers in each row.")
    cells = {table.name_of(p): [row[p] for row in table] for p in sorted(texts)}
    keys, names = [row[key] for row in table], list(map(table.name_of, columns))
    return Matrix(table.name, keys, names, table.numbers(columns), cells, table.notes, table)


def _key_column(table: Table) -> int:
    """`key`; else text under a usual name; else the first text; else whole numbers, as ids are."""
    if "key" in table:
        return table.position("key")
    named = [table.position(name) for name in WORD_COLUMNS if name in table]
    for position in filter(table.is_text, [*named, *range(len(table.columns))]):
        return position
    headed, title = any(table.columns), fold(table.columns[0])
    # pandas and R give their index no name.
    if named or NUMBERING.fullmatch(title) or (headed and not title):
        return named[0] if named else 0
    first = [row[0] for row in table]
    ids = all(map(str.isdecimal, first)) and len(set(first)) == len(first)
    others = (cell for row in table.rows[:50] for cell in row.cells[1:] if looks_numeric(cell))
    if ids and not headed and not all(cell.lstrip("-").isdecimal() for cell in others):
        return 0
    raise InputError(
        f"{table.name} seems to have no keys: its first column holds numbers. Add a column of keys "
        'or, if those are the keys, a header that names the column "key".'
    )
