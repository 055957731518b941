"""Files of problems: SICK's table, FraCaS's XML, SNLI's JSON Lines, and plain ones."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from xml.etree.ElementTree import ParseError

from defusedxml.ElementTree import fromstring

from denota.core.errors import InputError
from denota.core.tables import parse_table
from denota.core.tables.frames import TableSource, contents_of
from denota.core.tables.grid import is_workbook
from denota.core.tables.table import fold
from denota.core.text import decode, split_lines
from denota.core.wording import some
from denota.rte.problem import MAX_PREMISES, Label, Problem

_PREMISE = ("premises", "premise", "sentence_A", "sentence1")
_NUMBERED = tuple(f"premise {n}" for n in range(MAX_PREMISES + 2))
"""One more than a problem may have, so that too many are refused and not cut off."""
_HYPOTHESIS = ("hypothesis", "sentence_B", "sentence2")
_ID = ("id", "pair_ID", "uid")
_GOLD = ("gold_label", "entailment_judgment", "entailment_label", "label", "gold")
_LABELS: dict[str, Label] = {
    "entailment": "entailment", "yes": "entailment",
    "contradiction": "contradiction", "no": "contradiction",
    "neutral": "neutral", "unknown": "neutral",
}  # fmt: skip


@dataclass(frozen=True)
class Pair:
    """One entry of a file. A bad entry holds its error in place of a problem."""

    id: str
    problem: Problem | InputError
    gold: Label | None = None


def read_pairs(path: TableSource) -> list[Pair]:
    """Every entry, in order. One without an id gets its number, counted from 1."""
    data, name = contents_of(path)
    text = "" if is_workbook(data) else decode(data).lstrip()
    if text.startswith("<"):
        records = _fracas(text, name)
    elif re.match(r"(\[\s*)?\{", text):
        records = _json(text, name)
    else:
        records = _table(data, name)
    pairs = [
        _pair(record, str(number), f"{name}, {where}")
        for number, (where, record) in enumerate(records, 1)
    ]
    if not pairs:
        raise InputError(f"{name} holds no pairs.")
    return pairs


def _pair(record: object, number: str, where: str) -> Pair:
    if not isinstance(record, Mapping):
        return Pair(number, InputError(f"{where}: expected a JSON object."))
    fields = {fold(key): value for key, value in record.items() if value not in (None, "")}
    premises, hypothesis, key, gold = (
        next((fields[fold(name)] for name in names if fold(name) in fields), "")
        for names in (_PREMISE, _HYPOTHESIS, _ID, _GOLD)
    )
    numbered = [fields[fold(name)] for name in _NUMBERED if fold(name) in fields]
    if not isinstance(premises, list):
        premises = [] if numbered and premises == "" else [premises]
    premises = [*premises, *numbered]
    # A spreadsheet may write 12 as 12.0.
    key = re.sub(r"^(\d+)\.0$", r"\1", str(key)) or number
    gold = _LABELS.get(str(gold).strip().lower())
    try:
        if not all(isinstance(text, str) for text in (*premises, hypothesis)):
            raise InputError("Premises and the hypothesis must be text.")
        return Pair(key, Problem.of(map(str.strip, premises), hypothesis.strip()), gold)
    except InputError as error:
        return Pair(key, type(error)(f"{where}: {error}"), gold)


def _table(data: bytes, name: str) -> Iterator[tuple[str, object]]:
    known = (*_PREMISE, *_NUMBERED, *_HYPOTHESIS, *_ID, *_GOLD)
    table = parse_table(data, name, known)
    if not (table.first_of(*_PREMISE, *_NUMBERED) and table.first_of(*_HYPOTHESIS)):
        raise InputError(
            f'{name} needs the columns "premise" and "hypothesis", or "sentence_A" and '
            f'"sentence_B". Its columns are {some(table.columns)}.'
        )
    table.log_notes()
    columns = [column for column in known if column in table]
    for row in table:
        yield f"row {row.line}", {column: row[column] for column in columns}


def _json(text: str, name: str) -> Iterator[tuple[str, object]]:
    whole = _loads(text)
    if text.startswith("[") and whole is None:
        raise InputError(f"{name} is not valid JSON.")
    if whole is not None:
        items = whole if isinstance(whole, list) else [whole]
        yield from ((f"item {number}", item) for number, item in enumerate(items, 1))
        return
    for number, line in enumerate(split_lines(text), 1):
        if line.strip():
            yield f"line {number}", _loads(line)


def _loads(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _fracas(text: str, name: str) -> Iterator[tuple[str, object]]:
    try:
        root = fromstring(text)
    except (ParseError, ValueError) as error:
        raise InputError(f"{name} is not readable XML: {error}.") from None
    for problem in root.iter("problem"):
        record = {
            "id": problem.get("id"),
            "premises": [" ".join((p.text or "").split()) for p in problem.findall("p")],
            "hypothesis": " ".join(problem.findtext("h", "").split()),
            "label": problem.get("fracas_answer"),
        }
        yield f"problem {problem.get('id')}", record
