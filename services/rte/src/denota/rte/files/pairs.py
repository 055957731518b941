"""Files of problems: SICK's table, FraCaS's and RTE's XML, JSON Lines, Parquet and plain tables."""

import ast
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from denota.core import parquet
from denota.core.compression import Expansion
from denota.core.errors import InputError
from denota.core.tables import Table, parse_table
from denota.core.tables.frames import TableSource, contents_of
from denota.core.tables.grid import is_workbook
from denota.core.tables.table import fold
from denota.core.text import decode, split_lines
from denota.core.wording import some
from denota.rte.files.labels import NOT_ENTAILMENT, Gold, golds, is_label, named_labels
from denota.rte.problem import MAX_PREMISES, Problem

__all__ = ["NOT_ENTAILMENT", "Gold", "Pair", "read_pairs"]

_PREMISE = ("premises", "premise", "sentence_A", "sentence1", "context")
_NUMBERED = tuple(f"premise {n}" for n in range(MAX_PREMISES + 2))
"""One more than a problem may have, so that too many are refused and not cut off."""
_HYPOTHESIS = ("hypothesis", "sentence_B", "sentence2")
_ID = ("id", "pair_ID", "uid")
_GOLD = ("gold_label", "entailment_judgment", "entailment_label", "label", "gold")
_KNOWN = (*_PREMISE, *_NUMBERED, *_HYPOTHESIS, *_ID, *_GOLD)
_UNNAMED = ("premise", "hypothesis", "label")
"""The columns of a table that has no header, such as SciTail's."""
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")
_LIST = re.compile(rf"(?:\[|c?\()\s*+(?:(?:{_QUOTED.pattern})[\s,]*+)*+[\])]")

Records = Iterator[tuple[str, object]]
"""Each entry's place in the file, and its fields or its error."""


@dataclass(frozen=True)
class Pair:
    """One entry of a file. A bad entry holds its error in place of a problem.

    `two_way` says that the file's labels do not tell neutral from contradiction.
    """

    id: str
    problem: Problem | InputError
    gold: Gold | None = None
    two_way: bool = False


def read_pairs(
    path: TableSource, labels: str | Sequence[str] | None = None, *, scored: bool = False
) -> list[Pair]:
    """Every entry, in order. One without an id gets its number, counted from 1.

    `labels` names the labels 0, 1 and 2, or has entries such as `1=entailment`. With `scored`,
    a label that is not understood is an error; otherwise its pair has no `gold`.
    """
    data, name = contents_of(path)
    named = named_labels(labels) if labels else {}
    is_parquet = data.startswith(parquet.SIGNATURE) and data.endswith(parquet.SIGNATURE)
    text = "" if is_parquet or is_workbook(data) else decode(data).lstrip()
    if is_parquet:
        records, classes = _parquet(data, name)
        named = named or (named_labels(classes) if all(map(is_label, classes)) else {})
    elif text.startswith("<"):
        records, no = _xml(text, name)
        named = {"no": no, **named}
    elif re.match(r"(\[\s*)?\{", text):
        records = _json(text, name)
    else:
        records = _table(data, name)
    entries = [
        _entry(record, str(number), f"{name}, {where}")
        for number, (where, record) in enumerate(records, 1)
    ]
    if not entries:
        raise InputError(f"{name} holds no pairs.")
    keys, problems, written = zip(*entries, strict=True)
    found = golds(written, named, name, scored)
    two_way = NOT_ENTAILMENT in found
    return [Pair(*pair, two_way) for pair in zip(keys, problems, found, strict=True)]


def _entry(record: object, number: str, where: str) -> tuple[str, Problem | InputError, object]:
    """The id, the problem and the label as written."""
    if not isinstance(record, Mapping):
        cause = record if isinstance(record, InputError) else "expected a JSON object."
        return number, InputError(f"{where}: {cause}"), ""
    fields = {fold(key): value for key, value in record.items() if value not in (None, "")}
    premises, hypothesis, key, gold = (
        next((fields[fold(name)] for name in names if fold(name) in fields), "")
        for names in (_PREMISE, _HYPOTHESIS, _ID, _GOLD)
    )
    numbered = [fields[fold(name)] for name in _NUMBERED if fold(name) in fields]
    # A spreadsheet may write 12 as 12.0.
    key = re.sub(r"^(\d+)\.0$", r"\1", str(key)) or number
    try:
        premises = [*([] if numbered and premises == "" else _listed(premises)), *numbered]
        if not all(isinstance(text, str) for text in (*premises, hypothesis)):
            raise InputError("Premises and the hypothesis must be text.")
        return key, Problem.of(map(str.strip, premises), hypothesis.strip()), gold
    except InputError as error:
        return key, type(error)(f"{where}: {error}"), gold


def _listed(cell: object) -> list[Any]:
    """A cell's premises. It may hold a list as Python, NumPy, JSON or R writes one."""
    if not isinstance(cell, str):
        return cell if isinstance(cell, list) else [cell]
    if _LIST.fullmatch(text := cell.strip()):
        with suppress(SyntaxError, ValueError):
            return [_loads(one) or ast.literal_eval(one) for one in _QUOTED.findall(text)]
    elif not (re.match(r"""\[\s*['"]""", text) and text.endswith("]")):
        return [cell]
    raise InputError("The premises look like a list, but not one of quoted sentences.")


def _known_columns(columns: Sequence[str], name: str) -> list[str]:
    """Of the names for a field, only the first that the table has, so no other stands in."""
    have = {fold(column): column for column in columns}
    premise, hypothesis, *others = (
        [have[fold(one)] for one in names if fold(one) in have][:1]
        for names in (_PREMISE, _HYPOTHESIS, _ID, _GOLD)
    )
    premise += [have[fold(one)] for one in _NUMBERED if fold(one) in have]
    if not (premise and hypothesis):
        raise _no_columns(columns, name)
    return [*premise, *hypothesis, *others[0], *others[1]]


def _no_columns(found: Sequence[str], name: str) -> InputError:
    return InputError(
        f'{name} needs the columns "premise" and "hypothesis", or "sentence_A" and '
        f'"sentence_B". Its columns are {some(found)}.'
    )


def _table(data: bytes, name: str) -> Records:
    table = parse_table(data, name, _KNOWN, header=False, uneven=True, spaces=False).log_notes()
    if not any(table.columns):
        first = table.rows[0].cells
        if len(first) != len(_UNNAMED) or not is_label(first[-1]):
            raise _no_columns(first, name)
        table = Table(name, _UNNAMED, [(row.line, row.cells) for row in table])
    columns, width = _known_columns(table.columns, name), len(table.columns)
    gold = table.position(column) if (column := table.first_of(*_GOLD)) else -1
    for row in table:
        # A row may end before its label, but not with its label in another column.
        shifted = len(row.cells) <= gold and is_label(row.cells[-1])
        if shifted or any(row.cells[width:]):
            yield f"row {row.line}", InputError(f"{len(row.cells)} cells under {width} names.")
        else:
            yield f"row {row.line}", {column: row[column] for column in columns}


def _parquet(data: bytes, name: str) -> tuple[Records, list[str]]:
    """The rows, and the names of numbered labels, which Hugging Face records in the file."""
    try:
        table = parquet.read_arrow(io.BytesIO(data), Expansion(name, len(data)))
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"{name} is not readable Parquet: {error}") from None
    columns, classes = _known_columns(table.column_names, name), []
    with suppress(LookupError, TypeError, ValueError):
        features = json.loads(table.schema.metadata[b"huggingface"])["info"]["features"]
        classes = list(map(str, features[columns[-1]]["names"]))
    rows = zip(*(parquet.cells_of(table[column]) for column in columns), strict=True)
    records = (dict(zip(columns, row, strict=True)) for row in rows)
    return ((f"row {number}", record) for number, record in enumerate(records, 1)), classes


def _json(text: str, name: str) -> Records:
    whole = _loads(text)
    if text.startswith("[") and whole is None:
        raise InputError(f"{name} is not valid JSON.")
    if whole is not None:
        items = whole if isinstance(whole, list) else _rows(whole, name)
        yield from ((f"item {number}", item) for number, item in enumerate(items, 1))
        return
    for number, line in enumerate(split_lines(text), 1):
        if line.strip():
            yield f"line {number}", _loads(line)


def _rows(whole: Any, name: str) -> list[Any]:
    """The entries of a JSON object: a single one, or a table in any of pandas' orientations."""
    hypotheses = {fold(one) for one in _HYPOTHESIS}
    columns = list(whole.values())
    if not any(fold(key) in hypotheses for key in whole):
        rows, names = whole.get("data"), whole.get("columns")
        if not isinstance(rows, list):
            return columns if all(isinstance(one, dict) for one in columns) else [whole]
        if not isinstance(names, list):
            return rows
        return [
            dict(zip(map(str, names), row, strict=True))
            if isinstance(row, list) and len(row) == len(names)
            else InputError(f"expected {len(names)} cells.")
            for row in rows
        ]
    if all(isinstance(one, dict) for one in columns):
        index = dict.fromkeys(at for one in columns for at in one)
        return [{key: one[at] for key, one in whole.items() if at in one} for at in index]
    if not all(isinstance(one, list) for one in columns):
        return [whole]
    if len(set(map(len, columns))) > 1:
        raise InputError(f"{name} has columns of different lengths.")
    return [dict(zip(whole, row, strict=True)) for row in zip(*columns, strict=True)]


def _loads(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _xml(text: str, name: str) -> tuple[Records, Gold]:
    """The entries, and what "no" means: RTE's sets are two-way unless they have "unknown"."""
    try:
        root = fromstring(text)
    except (ParseError, ValueError) as error:
        raise InputError(f"{name} is not readable XML: {error}.") from None
    if problems := list(root.iter("problem")):
        return (_element(one, "p", one.get("fracas_answer")) for one in problems), "contradiction"
    if not (pairs := list(root.iter("pair"))):
        raise InputError(f"{name} is XML with no <problem>, as in FraCaS, or <pair>, as in RTE.")
    labels = [one.get("entailment") or one.get("value") or "" for one in pairs]
    records = (_element(one, "t", label) for one, label in zip(pairs, labels, strict=True))
    return records, "contradiction" if "unknown" in map(fold, labels) else NOT_ENTAILMENT


def _element(entry: Element, premise_tag: str, label: str | None) -> tuple[str, object]:
    return f"{entry.tag} {entry.get('id')}", {
        "id": entry.get("id"),
        "premises": [" ".join((p.text or "").split()) for p in entry.findall(premise_tag)],
        "hypothesis": " ".join(entry.findtext("h", "").split()),
        "label": label,
    }
