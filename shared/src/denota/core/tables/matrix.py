"""A table with a key and then numbers in each row, such as vectors or voxels."""

from collections.abc import Sequence
from dataclasses import dataclass

from denota.core.errors import InputError
from denota.core.tables.choices import NO_CHOICES, Choices
from denota.core.tables.columns import key_column, measurements
from denota.core.tables.frames import TableSource, contents_of
from denota.core.tables.lists import WORD_COLUMNS
from denota.core.tables.read import parse_table
from denota.core.tables.table import Numbers, Table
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
    key, named = key_column(table, WORD_COLUMNS), [table.position(name) for name in labels]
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
