"""Reading the Binder workbook, or any table of words by ratings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter, ValidationError

from denota.analysis.coverage import MIN_WORDS, plain
from denota.analysis.missing import read_column
from denota.analysis.norms import binder
from denota.analysis.norms.ratings import OVERALL, Norms
from denota.core.errors import InputError
from denota.core.tables import Row, Table, parse_table
from denota.core.tables.columns import measurements
from denota.core.tables.frames import TableSource, contents_of
from denota.core.tables.lists import WORD_COLUMNS, read_lookup
from denota.core.tables.table import looks_numeric
from denota.core.text import decode, read_bytes
from denota.core.wording import some

NormsLike = Norms | TableSource
Domains = Mapping[str, Sequence[str]]


def as_norms(norms: NormsLike) -> Norms:
    return norms if isinstance(norms, Norms) else read_norms(norms)


def read_norms(source: TableSource, domains: Domains | str | Path | None = None) -> Norms:
    """A file or a pandas table, with a row for each word and a column for each rating.

    `domains` groups the columns, and leaves out those that it does not name. It may be a file:
    JSON, or a table with the columns `attribute` and `domain`. Binder's workbook brings its own.
    """
    grouping = _read_domains(Path(domains)) if isinstance(domains, str | Path) else domains
    named = [attribute for group in (grouping or {}).values() for attribute in group]
    table = parse_table(*contents_of(source), (*WORD_COLUMNS, *named), header=None)
    is_binder, word_column, notes = binder.is_binder(table), _word_column(table), table.notes
    if not (rows := [row for row in table if _holds_a_word(row, word_column)]):
        raise InputError(f"{table.name} has no rows of ratings.")
    words = [row[word_column] for row in rows]
    if is_binder:
        words = [binder.word_of(word) for word in words]
        if absent := [name for name in binder.ATTRIBUTES if name not in table]:
            notes.append(f"{table.name} lacks these of Binder's attributes: {some(absent)}.")
        present = {d: [a for a in group if a in table] for d, group in binder.DOMAINS.items()}
        grouping = grouping or {domain: group for domain, group in present.items() if group}
    elif all(word == word.upper() for word in words):
        words = [word.lower() for word in words]
    if (repeated := _repeated_words(table, word_column, words)) and not is_binder:
        notes.append(f"{table.name}: these words have several rows, all used: {some(repeated)}.")

    others = [p for p in range(len(table.columns)) if p != word_column]
    if grouping:
        grouping, columns = _grouped_columns(table, grouping)
    else:
        columns = _rating_columns(table, others, word_column)
    ratings = np.column_stack([read_column(rows, p) for p in columns.values()])
    if is_binder:
        zeroed, names = 0, list(columns)
        for row, column in np.argwhere(np.isnan(ratings)):
            if binder.not_asked(rows[row], names[column]):
                ratings[row, column], zeroed = 0, zeroed + 1
        if zeroed:
            notes.append(f'{table.name}: {zeroed} cells are "na" (not asked), and count as 0.')
    if missing := int(np.isnan(ratings).sum()):
        notes.append(f"{table.name}: missing ratings: {missing:,}.")
    text = {_title(table, p): [row[p] for row in rows] for p in others if not table.is_numeric(p)}
    labels = binder.labels(rows) if is_binder else text
    return Norms(table.name, words, list(columns), ratings, grouping or {}, labels, notes)


def _read_domains(path: Path) -> Domains:
    if not (text := decode(read_bytes(path))).lstrip().startswith("{"):
        domains: dict[str, list[str]] = {}
        for attribute, domain in read_lookup(path, ("attribute", "column"), ("domain", "group")):
            domains.setdefault(domain.lower(), []).append(attribute)
        return domains
    try:
        return TypeAdapter(dict[str, list[str]]).validate_json(text)
    except ValidationError:
        raise InputError(f'{path.name} should be like {{"vision": ["Bright", "Dark"]}}.') from None


def _grouped_columns(table: Table, grouping: Domains) -> tuple[Domains, dict[str, int]]:
    """The domains and their columns, with each attribute under one spelling."""
    spelled: dict[int, str] = {}
    domains = {
        domain.lower(): [spelled.setdefault(table.position(name), name) for name in group]
        for domain, group in grouping.items()
    }
    if OVERALL in domains or len(domains) < len(grouping) or not all(domains.values()):
        raise InputError(
            f'Each domain needs columns, and a name of its own that is not "{OVERALL}".'
        )
    return domains, {name: position for position, name in spelled.items()}


def _title(table: Table, position: int) -> str:
    if name := table.columns[position]:
        table.position(name)  # Refuses two columns of one name.
    return table.name_of(position)


def _rating_columns(table: Table, others: list[int], word_column: int) -> dict[str, int]:
    numeric = measurements(table, list(filter(table.is_numeric, others)), word_column)
    rated = [p for p in numeric if p > word_column or not _numbers_the_items(table, p)]
    if not rated:
        hint = "" if others else " Part its cells with commas, semicolons or tabs."
        raise InputError(f"{table.name} has no column of numbers beside its words.{hint}")
    if any(table.columns) and (unnamed := [p + 1 for p in rated if not table.columns[p]]):
        raise InputError(
            f"{table.name}: column {unnamed[0]} has numbers but no name. Name or delete it. "
            "If the header has two rows, join them into one."
        )
    columns = {_title(table, position): position for position in rated}
    passed = [table.columns[p] for p in others if p not in rated and table.columns[p]]
    unread = f" (not {some(passed)})" if passed else ""
    table.notes.append(f"{table.name}: the ratings are {some(list(columns))}{unread}.")
    return columns


def _numbers_the_items(table: Table, position: int) -> bool:
    """For a column before the words whose name does not tell."""
    numbers = table.whole_numbers(position)
    if not MIN_WORDS <= len(set(numbers)) == len(numbers):
        return False
    if max(numbers) - min(numbers) < len(numbers) or len(set(np.diff(numbers))) == 1:
        return True
    if numbers == sorted(numbers):
        raise InputError(
            f'{table.name}: "{_title(table, position)}" rises from row to row, so it could number '
            'the items or be a rating. Name it "id", or move it behind the words.'
        )
    return False


def _word_column(table: Table) -> int:
    named = (table.position(name) for name in WORD_COLUMNS if name in table)
    filled = (p for p in range(len(table.columns)) if any(row[p] for row in table))
    for position in (*named, *filled) if table.rows else ():
        if not table.is_numeric(position):
            return position
    raise InputError(f"{table.name} has no column of words with rows under it.")


def _holds_a_word(row: Row, column: int) -> bool:
    if not row[column] and any(map(looks_numeric, row.cells)):
        raise row.error("there are ratings but no word", column)
    return bool(row[column])


def _repeated_words(table: Table, column: int, words: list[str]) -> list[str]:
    """A few words may have a row for each sense. Many mean that the table has another shape."""
    counts = Counter(map(plain, words))
    if 3 * len(counts) < 2 * len(words):
        word, count = counts.most_common(1)[0]
        raise InputError(
            f'{table.name} has {len(words):,} rows for {len(counts):,} words ("{word}" has '
            f"{count}), so it seems to be in long form. Pivot it to one row for each word. "
            f'If the words are not in "{_title(table, column)}", name their column "word".'
        )
    return [word for word, count in counts.items() if count > 1]
