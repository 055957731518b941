"""Norms with a row for each word and attribute, as McRae's have."""

from denota.analysis.coverage import plain
from denota.analysis.missing import read_ratings
from denota.core.errors import InputError
from denota.core.tables import Choices, Table
from denota.core.tables.columns import measurements
from denota.core.tables.table import fold
from denota.core.wording import some

_LISTED = ("feature", "property")
"""People list these freely, so a word that has no row for one was never given it."""
_ATTRIBUTES = (*_LISTED, "attribute", "dimension", "variable", "name", "measure", "modality")
_COUNTS = ("prodfreq", "productionfrequency")
"""Two rows of these for one word and feature add up. McRae has two such pairs."""
_VALUES = (*_COUNTS, "value", "rating", "score")


def is_long(table: Table, word: int) -> bool:
    """Whether many rows repeat a word, or any does in a table whose names are those of the form."""
    words = len({plain(row[word]) for row in table})
    named = table.first_of(*_LISTED, "attribute") and table.first_of(*_VALUES)
    return bool(table.choices.attributes) or words < len(table) * (1 if named else 2 / 3)


def pivot(table: Table, word: int) -> Table:
    """The table with a row for each word. Text that is the same in all of a word's rows is kept."""
    choices, attribute = table.choices, _attribute_column(table, word)
    others = [p for p in range(len(table.columns)) if p not in (word, attribute)]
    value = _value_column(table, [p for p in others if not table.is_text(p)], word)
    cells: dict[str, dict[str, float]] = {}
    spellings: dict[str, str] = {}
    for row, number in zip(table, read_ratings(table, [value])[:, 0].tolist(), strict=True):
        name = row.filled(attribute)
        if (first := spellings.setdefault(name.casefold(), name)) != name:
            raise row.error(f'"{name}" is "{first}" in an earlier row. Spell both alike', attribute)
        if name in (given := cells.setdefault(row[word], {})):
            twice = f'"{row[word]}" has a second row for "{name}"'
            if fold(table.columns[value]) not in _COUNTS:
                raise row.error(f"{twice}. Keep one, or their mean")
            table.notes.append(f"{table.name}: {twice}, and their counts are added.")
        given[name] = given.get(name, 0) + number
    names = list(spellings.values())
    absent = choices.absent or ("zero" if table.first_of(*_LISTED) else None)
    if not absent and 2 * len(table) < len(cells) * len(names):
        raise InputError(
            f"{table.name} has no row for most words and attributes. Say whether those count as 0 "
            "(--absent zero) or are missing (--absent missing)."
        )
    firsts = {row[word]: row for row in reversed(table.rows)}
    texts = filter(table.is_text, others)
    labels = [p for p in texts if all(row[p] == firsts[row[word]][p] for row in table)]
    fill, rows = "0" if absent == "zero" else "", []
    for key, given in cells.items():
        numbers = [repr(given[name]) if name in given else fill for name in names]
        rows.append((firsts[key].line, [key, *(firsts[key][p] for p in labels), *numbers]))
    columns = [table.name_of(p) for p in (word, *labels)] + names
    settled = Choices(decimal="point", missing=("none",), columns=("*",))
    wide = Table(table.name, columns, rows, choices=settled)
    wide.notes += table.notes
    wide.notes.append(
        f'{table.name} is in long form: each "{table.name_of(attribute)}" is an attribute, rated '
        f'by "{table.name_of(value)}", and {"0" if fill else "missing"} where a word has no row.'
    )
    return wide


def _attribute_column(table: Table, word: int) -> int:
    if name := table.choices.attributes or table.first_of(*_ATTRIBUTES):
        return table.position(name)
    raise InputError(
        f"{table.name} has {len(table):,} rows for {len({row[word] for row in table}):,} words. "
        "If it has a row for each participant, give each word one row, with their means. "
        "If it has a row for each attribute, name the column of attributes (--attributes). "
        f'If the words are not in "{table.name_of(word)}", name their column "word".'
    )


def _value_column(table: Table, numeric: list[int], word: int) -> int:
    if not table.choices.columns and (name := table.first_of(*_VALUES)):
        return table.position(name)
    if len(found := measurements(table, numeric, word)) != 1:
        raise InputError(
            f"{table.name} is in long form, so it needs one column of ratings (--columns). "
            f"Its columns of numbers are: {some(map(table.name_of, numeric)) or 'none'}."
        )
    return found[0]
