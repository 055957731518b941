"""Small files that go with an analysis: lists of words, and two-column look-ups."""

from collections.abc import Sequence
from pathlib import Path

from denota.core.errors import InputError
from denota.core.tables import read_table, unguard

WORD_COLUMNS = ("word", "words", "key", "concept", "item", "text", "phrase", "term", "lemma")


def read_list(path: str | Path) -> list[str]:
    """One entry a row, in order: the only column, or the one named `word`, `key` or the like."""
    table = read_table(path, (*WORD_COLUMNS, "path"), header=None)
    if len(table.columns) == 1:  # Here "key" or "text" is far more likely one of the words.
        table = read_table(path, ("word", "words"), header=None)
    column = table.first_of(*WORD_COLUMNS, "path")
    if len(table.columns) > 1 and column is None:
        raise InputError(f'{table.name} has several columns. Name the one to read "word".')
    entries = [unguard(row[column or 0]) for row in table if row[column or 0]]
    if len(table.columns) == 1 and table.title:
        raise InputError(
            f'{table.name}: "{table.columns[0]}" could be a header under a title, or one of the '
            'entries. Make "word" the first row.'
        )
    return entries


def read_pairs(
    path: str | Path, first: Sequence[str], second: Sequence[str]
) -> list[tuple[str, str]]:
    """Two columns, each found by one of its names. Rows that lack either are passed over."""
    table = read_table(path, (*first, *second))
    left, right = table.first_of(*first) or first[0], table.first_of(*second) or second[0]
    table.position(left), table.position(right)
    return [(unguard(row[left]), row[right]) for row in table if row[left] and row[right]]
