"""Reading the Binder workbook, or any table of words by ratings."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import TypeAdapter, ValidationError

from denota.analysis.coverage import plain
from denota.analysis.missing import read_ratings
from denota.analysis.norms import binder
from denota.analysis.norms.headers import join_headers
from denota.analysis.norms.long_form import is_long, pivot
from denota.analysis.norms.ratings import OVERALL, Norms
from denota.core.errors import InputError
from denota.core.tables import Choices, Row, Table, parse_table
from denota.core.tables.columns import measurements
from denota.core.tables.frames import TableSource, contents_of
from denota.core.tables.lists import WORD_COLUMNS, read_lookup
from denota.core.tables.table import looks_numeric
from denota.core.tables.totals import drop_summaries
from denota.core.text import decode, read_bytes
from denota.core.wording import some

NormsLike = Norms | TableSource
Domains = Mapping[str, Sequence[str]]

_PARTS_OF_A_NAME = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SPREADS_AND_COUNTS = re.compile(
    r"sds?|std(d?ev)?|sem?|deviation|var(iance)?|n|num|n?raters?|participants|respondents"
)


def as_norms(norms: NormsLike) -> Norms:
    return norms if isinstance(norms, Norms) else read_norms(norms)


def read_norms(
    source: TableSource, domains: Domains | str | Path | None = None, **choices: Any
) -> Norms:
    """A file or a pandas table, with a row for each word and a column for each rating.

    `domains` groups the columns, and leaves out those that it does not name. It may be a file:
    JSON, or a table with the columns `attribute` and `domain`. Binder's workbook brings its own.
    The keywords are the fields of `Choices`, which settle an ambiguous table.
    """
    grouping = _read_domains(Path(domains)) if isinstance(domains, str | Path) else domains
    named = [attribute for group in (grouping or {}).values() for attribute in group]
    expect = (*WORD_COLUMNS, *named)
    table = parse_table(*contents_of(source), expect, header=None, choices=Choices.of(choices))
    join_headers(table)
    if (word_column := table.first_text(*WORD_COLUMNS)) is None:
        raise InputError(f"{table.name} has no column of words with rows under it.")
    drop_summaries(table, [word_column])
    table.rows = [row for row in table if _holds_a_word(row, word_column)]
    _drop_footnotes(table, word_column)
    if is_long(table, word_column):
        table, word_column = pivot(table, word_column), 0
    is_binder, rows, notes = binder.is_binder(table), table.rows, table.notes
    words = [row[word_column] for row in rows]
    if is_binder:
        words = [binder.word_of(word) for word in words]
        if absent := [name for name in binder.ATTRIBUTES if name not in table]:
            notes.append(f"{table.name} lacks these of Binder's attributes: {some(absent)}.")
        present = {d: [a for a in group if a in table] for d, group in binder.DOMAINS.items()}
        if not grouping and not choices.get("columns"):
            grouping = {domain: group for domain, group in present.items() if group}
    elif repeated := [word for word, count in Counter(map(plain, words)).items() if count > 1]:
        notes.append(f"{table.name}: these words have several rows, all used: {some(repeated)}.")

    others = [p for p in range(len(table.columns)) if p != word_column]
    if grouping:
        grouping, columns = _grouped_columns(table, grouping)
    else:
        columns = _rating_columns(table, others, word_column)
    ratings = read_ratings(table, list(columns.values()))
    if is_binder:
        zeroed, names = 0, list(columns)
        for row, column in np.argwhere(np.isnan(ratings)):
            if binder.not_asked(rows[row], names[column]):
                ratings[row, column], zeroed = 0, zeroed + 1
        if zeroed:
            notes.append(f'{table.name}: {zeroed} cells are "na" (not asked), and count as 0.')
    if missing := int(np.isnan(ratings).sum()):
        notes.append(f"{table.name}: missing ratings: {missing:,}.")
    text = {_title(table, p): [row[p] for row in rows] for p in others if table.is_text(p)}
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
    last_named = max((p for p, name in enumerate(table.columns) if name), default=0)

    def is_a_remark(position: int) -> bool:
        """People jot things down beside a table, in columns that have no name."""
        return position > last_named > word_column and 2 * _filled(table, position) <= len(table)

    numeric = [p for p in others if not table.is_text(p) and not is_a_remark(p)]
    if not (rated := measurements(table, numeric, word_column)):
        hint = "" if others else " Part its cells with commas, semicolons or tabs."
        raise InputError(f"{table.name} has no column of numbers beside its words.{hint}")
    if unnamed := [p + 1 for p in rated if p < last_named and not table.columns[p]]:
        raise InputError(
            f"{table.name}: column {unnamed[0]} has numbers but no name. Name or delete it. "
            "If the header has two rows, join them into one."
        )
    columns = {_title(table, position): position for position in rated}
    spreads = list(filter(_is_a_spread_or_count, columns))
    if 0 < len(spreads) < len(columns) and not table.choices.columns:
        raise InputError(
            f"{table.name}: {some(spreads)} may be spreads or counts of raters, and not ratings. "
            f"Say which columns are the ratings (--columns), of {some(columns)}. "
            "A pattern such as '*.M' names several."
        )
    passed = [p for p in sorted(set(others) - set(rated)) if _filled(table, p)]
    unread = f" (not {some(map(table.name_of, passed))})" if passed else ""
    table.notes.append(f"{table.name}: the ratings are {some(list(columns))}{unread}.")
    return columns


def _filled(table: Table, position: int) -> int:
    return sum(bool(row[position]) for row in table)


def _is_a_spread_or_count(name: str) -> bool:
    parts = [*_PARTS_OF_A_NAME.findall(name), name.replace(".", "")]  # The last is for "S.D.".
    return any(_SPREADS_AND_COUNTS.fullmatch(part.lower()) for part in parts)


def _drop_footnotes(table: Table, word: int) -> None:
    """Under the last ratings, a lone cell of prose. It has more words than any that is rated."""
    rated = [n for n, row in enumerate(table) if sum(map(bool, row.cells)) > 1]
    longest = max((table.rows[n][word].count(" ") for n in rated), default=0)
    under = table.rows[rated[-1] + 1 :] if rated else []
    prose = {row.line: row[word] for row in under if row[word].count(" ") > longest + 1}
    prose |= {row.line: row[word] for row in under if ": " in row[word]}
    if prose:
        table.rows = [row for row in table if row.line not in prose]
        left = some(text[:30] for text in prose.values())
        table.notes.append(f"{table.name}: left out, as footnotes: {left}.")


def _holds_a_word(row: Row, column: int) -> bool:
    if not row[column] and any(map(looks_numeric, row.cells)):
        raise row.error("there are ratings but no word", column)
    return bool(row[column])
