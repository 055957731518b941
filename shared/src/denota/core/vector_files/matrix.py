"""A table with a key and then numbers in each row, such as vectors or voxels."""

from denota.core.errors import InputError
from denota.core.tables.columns import NUMBERING, measurements
from denota.core.tables.lists import WORD_COLUMNS
from denota.core.tables.table import Table, fold, looks_numeric
from denota.core.tables.totals import drop_summaries


def split_matrix(table: Table) -> tuple[int, list[int], list[int]]:
    """The columns of the keys, of numbers and of other text. Summary rows leave the table."""
    key = key_column(table)
    # Our export, saved again by another program, still has a vector in every row.
    if table.columns != ("key", *(f"d{n}" for n in range(len(table.columns) - 1))):
        drop_summaries(table, [key])
    others = [p for p in range(len(table.columns)) if p != key]
    texts = set(filter(table.is_text, others))
    if not (numbers := measurements(table, [p for p in others if p not in texts], key)):
        raise InputError(f"{table.name} should have a key and then its numbers in each row.")
    return key, numbers, sorted(texts)


def key_column(table: Table) -> int:
    """`key`; else text; else numbers under a usual name, or whole ones before decimals."""
    if "key" in table:
        return table.position("key")
    if (text := table.first_text(*WORD_COLUMNS)) is not None:
        return text
    named, title = table.first_of(*WORD_COLUMNS), fold(table.columns[0])
    first = [row[0] for row in table]
    ids = all(map(str.isdecimal, first)) and len(set(first)) == len(first)
    others = (cell for row in table.rows[:50] for cell in row.cells[1:] if looks_numeric(cell))
    keyed = ids and not all(cell.lstrip("-").isdecimal() for cell in others)
    # pandas and R give their index no name.
    if named or NUMBERING.fullmatch(title) or (not title if any(table.columns) else keyed):
        return table.position(named or 0)
    raise InputError(
        f"{table.name} seems to have no keys: its first column holds numbers. Add a column of keys "
        'or, if those are the keys, a header that names the column "key".'
    )
