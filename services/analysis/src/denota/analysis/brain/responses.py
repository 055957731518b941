"""Measured responses: for each subject, a row for each item and a column for each voxel."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from denota.analysis.arrays import Floats, Mask, finite_mean
from denota.analysis.brain.columns import SUBJECT, check_voxels, design_columns
from denota.analysis.brain.matrix_files import Items, load_arrays
from denota.analysis.brain.matrix_labels import keys_among
from denota.analysis.brain.naming import file_labels
from denota.analysis.coverage import MIN_WORDS, find_keys
from denota.analysis.results import Dropped
from denota.core import Space, read_vectors
from denota.core.errors import InputError
from denota.core.tables import Choices, parse_table, read_words
from denota.core.tables.frames import TableSource, contents_of, is_frame
from denota.core.tables.lists import WORD_COLUMNS
from denota.core.tables.table import fold
from denota.core.text import read_bytes
from denota.core.vector_files.matrix import split_matrix
from denota.core.wording import counted, some

RESPONSES = "responses"
CONSTANT = "constant voxel"
GAPPED = "voxel with missing values"
_SEVERAL = "\0"


@dataclass(frozen=True, eq=False, repr=False)
class Responses:
    """One subject's `values`, (items, voxels), all finite. `labels` are the other columns.

    `repeats` is the most rows that were averaged for one item.
    """

    name: str
    items: Sequence[str]
    voxels: Sequence[str]
    values: Floats
    labels: Mapping[str, Sequence[str]] = field(default_factory=dict)
    notes: Sequence[str] = ()
    left_out: Sequence[Dropped] = ()
    repeats: int = 1

    def __repr__(self) -> str:
        return f"Responses({self.name!r}, {len(self.items)} items, {len(self.voxels)} voxels)"

    @classmethod
    def from_array(
        cls,
        values: ArrayLike,
        items: Sequence[str],
        name: str = "subject",
        voxels: Sequence[str] | None = None,
        labels: Mapping[str, Sequence[str]] | None = None,
    ) -> Responses:
        """From (items, voxels). An item's rows are averaged, and voxels with gaps are left out."""
        matrix = np.asarray(values, np.float64)
        if matrix.ndim != 2 or len(matrix) != len(items):
            raise InputError(
                f"{name} has shape {matrix.shape}, but {len(items):,} items are listed. "
                "It needs a row for each item, and a column for each voxel."
            )
        rows: dict[str, list[int]] = {}
        for row in np.flatnonzero(np.isfinite(matrix).any(axis=1)).tolist():
            rows.setdefault(str(items[row]), []).append(row)
        if len(rows) < MIN_WORDS:
            raise InputError(f"{name} has responses to {len(rows)} items, and needs {MIN_WORDS}.")
        repeats = max(map(len, rows.values()))
        texts = {
            column: [
                _SEVERAL.join(dict.fromkeys(str(cells[n]) for n in own)) for own in rows.values()
            ]
            for column, cells in (labels or {}).items()
        }
        across = some(c for c, cells in texts.items() if any(_SEVERAL in cell for cell in cells))
        over = f" over {across}" if across else ""
        note = f"{name}: an item's rows, up to {repeats}, were averaged{over}."
        return cls(
            name,
            list(rows),
            list(map(str, range(matrix.shape[1]) if voxels is None else voxels)),
            np.array([finite_mean(matrix[own], 0) for own in rows.values()]),
            texts,
            [note] if repeats > 1 else [],
            [
                Dropped(source=name, word=str(item), reason="no response")
                for item in dict.fromkeys(items)
                if str(item) not in rows
            ],
            repeats,
        )._without_gaps()

    def _without(self, voxels: Mask, reason: str) -> Responses:
        if voxels.all():
            raise InputError(f"{self.name} has no usable column: each is a {reason}.")
        if not voxels.any():
            return self
        gone = [
            Dropped(source=self.name, word=v, reason=reason) for v in compress(self.voxels, voxels)
        ]
        return replace(
            self,
            voxels=list(compress(self.voxels, ~voxels)),
            values=self.values[:, ~voxels],
            left_out=[*self.left_out, *gone],
        )

    def _without_gaps(self) -> Responses:
        return self._without(np.isfinite(self.values).sum(axis=0) < len(self.values), GAPPED)

    def on(self, items: Sequence[str]) -> Responses:
        """These items in this order, without the voxels that are constant over them."""
        keys, row_of = find_keys(self.items, items), {item: n for n, item in enumerate(self.items)}
        rows = [row_of[keys[item]] for item in items]
        labels = {column: [cells[row] for row in rows] for column, cells in self.labels.items()}
        chosen = replace(self, items=items, values=self.values[rows], labels=labels)
        return chosen._without(np.ptp(chosen.values, axis=0) == 0, CONSTANT)

    def groups(self, column: str) -> Sequence[str] | None:
        """Each item's cell in a column of labels, if there is such a column."""
        cells = next((c for name, c in self.labels.items() if fold(name) == fold(column)), None)
        for item, cell in zip(self.items, cells or (), strict=False):
            if _SEVERAL in cell:
                raise InputError(
                    f'{self.name}: "{item}" is in several groups of "{column}" '
                    f"({some(cell.split(_SEVERAL))}), so no fold could hold it out."
                )
        return cells


ResponsesLike = Responses | Space | TableSource
Subjectwise = ResponsesLike | Sequence[ResponsesLike] | Mapping[str, ResponsesLike]
"""One subject's responses, or several subjects': objects, pandas tables, files or folders."""


def read_responses(
    source: TableSource, items: Items = None, *, groups: str | None = None, **choices: Any
) -> Responses:
    """A table with a column of items, a vector file, or an array whose rows `items` names.

    `groups` is a column of labels that are numbers, such as runs.
    """
    first, *others = (found := _read(source, items, groups=groups, **choices)).values()
    if others:
        raise InputError(
            f"This table holds several subjects: {some(found)}. "
            "Give it to the analysis as it is, as `responses`."
        )
    return first


def _read(
    source: TableSource, items: Items, *, groups: str | None = None, **choices: Any
) -> dict[str, Responses]:
    """By the subjects that a table's column names, or else under the empty name."""
    name = "table" if is_frame(source) else Path(source).name
    ending = Path(name).suffix.lower()
    if ending in (".npy", ".mat") or (ending == ".npz" and items is not None):
        return {"": _from_arrays(Path(source), items)}
    if ending in (".npz", ".parquet"):
        space = read_vectors(Path(source))
        return {"": Responses.from_array(space.vectors, space.keys, name)}
    return _from_table(source, name, groups, Choices.of(choices))


def _from_table(
    source: TableSource, name: str, groups: str | None, choices: Choices
) -> dict[str, Responses]:
    table = parse_table(*contents_of(source), WORD_COLUMNS, header=None, choices=choices)
    key, numeric, worded = split_matrix(table)
    items = [row.filled(key) for row in table]
    columns, values = list(map(table.name_of, numeric)), table.numbers(numeric)
    # These are labels whatever they hold, and whichever columns were chosen.
    named = {
        column: position
        for position, column in enumerate(table.columns)
        if SUBJECT.fullmatch(fold(column)) or (groups and fold(column) == fold(groups))
    }
    labels = {table.name_of(p): [row[p] for row in table] for p in (*named.values(), *worded)}
    counts = design_columns(values) | [column in named for column in columns]
    for position in np.flatnonzero(counts).tolist():
        cells = values[:, position]
        labels[columns[position]] = ["" if np.isnan(n) else f"{n:.15g}" for n in cells]
    if unasked := [column for column in compress(columns, counts) if column not in named]:
        table.notes.append(
            f"{name}: these hold whole numbers, so are labels and not voxels: {some(unasked)}."
        )
    voxels, values = list(compress(columns, ~counts)), values[:, ~counts]
    if not choices.columns:
        check_voxels(name, voxels, values)
    found: dict[str, Responses] = {}
    for subject, rows in _rows_by_subject(name, items, labels).items():
        own = {column: [texts[n] for n in rows] for column, texts in labels.items()}
        keys, title = [items[n] for n in rows], f"{name}, {subject}" if subject else name
        one = Responses.from_array(values[rows], keys, title, voxels, own)
        found[subject] = one if found else replace(one, notes=[*table.notes, *one.notes])
    return found


def _rows_by_subject(
    name: str, keys: Sequence[str], labels: Mapping[str, Sequence[str]]
) -> dict[str, list[int]]:
    """A `subject` that never differs within an item, as a sentence's, only describes the item."""
    for column, cells in labels.items():
        if SUBJECT.fullmatch(fold(column)) and len({*zip(keys, cells, strict=True)}) > len({*keys}):
            rows: dict[str, list[int]] = {}
            for row, cell in enumerate(cells):
                if not cell:
                    raise InputError(f'{name}: a row of "{keys[row]}" has no "{column}".')
                rows.setdefault(cell, []).append(row)
            return rows
    return {"": list(range(len(keys)))}


def _from_arrays(path: Path, items: Items) -> Responses:
    content = load_arrays(path, read_bytes(path))
    arrays = {
        k: a for k, a in content.items() if a.dtype.kind in "biuf" and max(a.shape or [1]) < a.size
    }
    if len(arrays) != 1:
        found = f"{len(arrays)}: {some(arrays)}" if arrays else "none"
        raise InputError(f"{path.name} should hold one array of items by voxels, but has {found}.")
    (values,) = arrays.values()
    listed = read_words(items) if isinstance(items, str | Path) else items
    if (keys := keys_among(content, lambda n: n == len(values), listed, path.name)) is None:
        raise InputError(f"{path.name} does not name its items. List them in order (--items).")
    return Responses.from_array(values, keys, path.name)


def as_responses(given: Subjectwise, items: Items = None, **reading: Any) -> list[Responses]:
    """Each subject's responses, under a name of its own."""
    if isinstance(given, Mapping):
        names, sources = list(map(str, given)), list(given.values())
    else:
        listed = given if isinstance(given, list | tuple) else [given]
        sources = [one for source in listed for one in files_in(source)]
        names = subject_names(sources)
    if not sources:
        raise InputError("Give the responses of at least one subject.")
    found: dict[str, Responses] = {}
    for name, source in zip(names, sources, strict=True):
        if isinstance(source, Space):
            source = Responses.from_array(source.vectors, source.keys, name)
        own = {"": source} if isinstance(source, Responses) else _read(source, items, **reading)
        for subject, one in own.items():
            if found.setdefault(subject or name, one) is not one:
                raise InputError(
                    f'The subject "{subject or name}" is in two tables. '
                    "Put each subject's rows in one, or give different people different names."
                )
    subjects, seen = [], dict[bytes, str]()
    for name, one in found.items():
        if (twin := seen.setdefault(sha256(one.values.tobytes()).digest(), name)) != name:
            raise InputError(f"{twin} and {name} hold the same responses. Give each subject once.")
        left_out = [lost.model_copy(update={"source": name}) for lost in one.left_out]
        subjects.append(replace(one, name=name, left_out=left_out))
    return subjects


def files_in(source: Any) -> list[Any]:
    """A folder's visible files. Anything else stands for itself."""
    if isinstance(source, str | Path) and Path(source).is_dir():
        return sorted(file for file in Path(source).glob("[!.]*") if file.is_file())
    return [source]


def subject_names(sources: Sequence[Any]) -> list[str]:
    labels = iter(file_labels([Path(one) for one in sources if isinstance(one, str | Path)]))
    names = [
        next(labels) if isinstance(one, str | Path) else "subject" if is_frame(one) else one.name
        for one in sources
    ]
    return [f"{name} {n}" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]


def common_items(subjects: Sequence[Responses]) -> tuple[list[str], list[Dropped]]:
    """The items that every subject has, in the first one's order, and the others."""
    items = list(subjects[0].items)
    for subject in subjects:
        found = find_keys(subject.items, items)
        if len(items := [item for item in items if item in found]) < MIN_WORDS:
            raise InputError(
                f"{subject.name} shares only {len(items)} items with the subjects before it. Its "
                f"items look like {some(subject.items[:3])}; theirs, {some(subjects[0].items[:3])}."
            )
    lost: dict[str, None] = {}
    for subject in subjects:
        kept = set(find_keys(subject.items, items).values())
        lost |= dict.fromkeys(item for item in subject.items if item not in kept)
    reason = "not in every subject's table"
    return items, [Dropped(source=RESPONSES, word=item, reason=reason) for item in lost]


def describe_responses(subjects: Sequence[Responses]) -> str:
    """For a paper's methods."""
    sizes = [len(subject.voxels) for subject in subjects]
    voxels = f"{min(sizes):,}" + (f" to {max(sizes):,}" if max(sizes) > min(sizes) else "")
    each = " each" if len(subjects) > 1 else ""
    who = counted(len(subjects), "subject")
    text = f"The data were the responses of {who} ({voxels} voxels{each})."
    reasons = [one.reason for subject in subjects for one in subject.left_out]
    for reason, what in ((CONSTANT, "were constant"), (GAPPED, "had missing values")):
        if count := reasons.count(reason):
            text += f" Voxels that {what} were left out ({count:,} in all)."
    if max(subject.repeats for subject in subjects) > 1:
        text += " Repeated presentations of an item were averaged."
    return text
