"""The names of a matrix's items, where its own file has them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from denota.analysis.brain.subjects import suits
from denota.analysis.coverage import MIN_WORDS, find_keys
from denota.core.errors import InputError
from denota.core.wording import some


def keys_of(labels: Sequence[str], items: Sequence[str] | None, name: str) -> Sequence[str]:
    """The labels give the order. A list of items renames labels that it does not share, as 0, 1."""
    if items is None or not (found := find_keys(items, labels)):
        return labels if items is None else items
    keys = [found.get(label, label) for label in labels]
    if differing := sorted(set(keys) ^ set(items)):
        raise InputError(
            f"The labels of {name} and the list of items differ in: {some(differing, 6)}. "
            "A matrix with labels needs no list (--items)."
        )
    return keys


def keys_among(
    arrays: Mapping[str, Any], shape: Sequence[int], items: Sequence[str] | None, name: str
) -> Sequence[str] | None:
    """The items of matrices of this shape, by the file's list of texts or else by `items`."""
    lists: dict[tuple[str, ...], str] = {}
    for variable, cells in _lists(arrays.items()):
        if len(cells) < MIN_WORDS or not suits(shape, len(cells)):
            continue
        if cells[0] is None:
            raise InputError(
                f'{name}: "{variable}" may label the matrix, but is pickled, so is not read. '
                "Save it as text, with np.array(labels, dtype=str), or leave it out."
            )
        # A list that mostly repeats itself holds categories.
        if (texts := _texts(cells)) and 2 * len(set(texts)) > len(texts):
            lists.setdefault(texts, variable)
    if items is not None:
        shared = {texts: len(find_keys(items, texts)) for texts in lists}
        most = max(shared.values(), default=0)
        lists = {texts: lists[texts] for texts, count in shared.items() if count == most > 0}
    if len(lists) > 1:
        remedy = "Save each matrix with one list" if items else "List the items (--items)"
        raise InputError(
            f"{name} has several lists that could label its matrix: {some(lists.values())}. "
            f"{remedy}."
        )
    return keys_of(next(iter(lists)), items, name) if lists else items


def _lists(arrays: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    """The rows and columns of texts or cells, those in MATLAB's structures included."""
    for name, array in arrays:
        if fields := array.dtype.names:
            inner = ((field, np.asarray(one[field])) for one in array.flat for field in fields)
            yield from _lists(inner)
        elif array.dtype.kind in "USO" and array.size in array.shape:
            yield name, array.ravel()


def _texts(cells: Any) -> tuple[str, ...]:
    """Empty unless each cell is one text. MATLAB pads a matrix of characters with spaces."""
    each = [np.asarray(cell) for cell in cells]
    if any(cell.size != 1 or cell.dtype.kind not in "US" for cell in each):
        return ()
    texts = (cell.item() for cell in each)
    return tuple((t.decode(errors="replace") if isinstance(t, bytes) else t).strip() for t in texts)
