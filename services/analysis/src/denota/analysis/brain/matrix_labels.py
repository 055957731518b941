"""The names of a matrix's or an array's items, where its own file has them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from denota.analysis.coverage import MIN_WORDS, find_keys
from denota.core.errors import InputError
from denota.core.vector_files.contents import key_text
from denota.core.wording import some

# Whole numbers under another name may be onsets, counts or an order of presentation.
_NAMES_ITEMS = re.compile(r"label|item|stim|cond|key|name|ids?$", re.IGNORECASE)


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
    arrays: Mapping[str, Any], fits: Callable[[int], bool], items: Sequence[str] | None, name: str
) -> Sequence[str] | None:
    """The items by the file's own list whose length `fits`, or else by `items`."""
    lists: dict[tuple[str, ...], str] = {}
    for variable, cells in _lists(arrays.items()):
        if len(cells) < MIN_WORDS or not fits(len(cells)):
            continue
        if cells[0] is None:
            raise InputError(
                f'{name}: "{variable}" may label the matrix, but is pickled, so is not read. '
                "Save it as text, with np.array(labels, dtype=str), or leave it out."
            )
        # A list that mostly repeats itself holds categories.
        varied = 2 * len(set(texts := _texts(cells))) > len(texts)
        if varied and (np.asarray(cells[0]).dtype.kind in "US" or _NAMES_ITEMS.search(variable)):
            lists.setdefault(texts, variable)
    if items is not None:
        _check_order(lists, items, name)
        shared = {texts: len(find_keys(items, texts)) for texts in lists}
        most = max(shared.values(), default=0)
        lists = {texts: lists[texts] for texts, count in shared.items() if count == most > 0}
    lists = {t: lists[t] for t in lists if not all(map(str.isdecimal, t))} or lists
    if len(lists) > 1:
        remedy = "Save each matrix with one list" if items else "List the items (--items)"
        raise InputError(
            f"{name} has several lists that could label its matrix: {some(lists.values())}. "
            f"{remedy}."
        )
    return keys_of(next(iter(lists)), items, name) if lists else items


def _check_order(lists: Mapping[tuple[str, ...], str], items: Sequence[str], name: str) -> None:
    """Shuffled numbers may be places in the list of items, or the list may follow the rows."""
    if any(find_keys(items, texts) for texts in lists):
        return
    for texts, variable in lists.items():
        numbers = [int(text) for text in texts if text.isdecimal()]
        if len(numbers) == len(texts) and min(numbers) <= 1 and numbers != sorted(numbers):
            raise InputError(
                f'{name}: "{variable}" numbers the rows out of order ({some(texts, 4)}), so the '
                f'items may be listed in another. Sort the rows by "{variable}" or, if the list '
                "follows the rows, save the file without it."
            )


def _lists(arrays: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    """The rows and columns of texts, numbers or cells, those in MATLAB's structures included."""
    for name, array in arrays:
        if fields := array.dtype.names:
            inner = ((field, np.asarray(one[field])) for one in array.flat for field in fields)
            yield from _lists(inner)
        elif array.dtype.kind in "USOiuf" and array.size in array.shape:
            yield name, array.ravel()


def _texts(cells: Any) -> tuple[str, ...]:
    """Empty unless each cell is one text or whole number. MATLAB pads a matrix of characters."""
    each = [np.asarray(cell) for cell in cells]
    if any(cell.size != 1 or cell.dtype.kind not in "USiuf" for cell in each):
        return ()
    values = [cell.item() for cell in each]
    if any(not isinstance(one, str | bytes) and (one % 1 != 0 or one < 0) for one in values):
        return ()
    return tuple(key_text(one).strip() for one in values)
