"""Telling a vector's dimensions from numbers that were saved beside them, such as a class."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from denota.core.errors import InputError
from denota.core.wording import some

_MIN_ROWS_TO_SHOW_CLASSES = 8


def check_dimensions(file: str, names: Sequence[str], values: NDArray[Any]) -> None:
    """Refuse a few columns that differ from the rest in their names, or that look like classes."""
    patterns = [re.sub(r"\d+", "*", name) for name in names]
    counts = Counter(patterns)
    alone = [p for p, pattern in enumerate(patterns) if pattern and counts[pattern] == 1]
    if 2 * len(alone) < len(names):
        odd, example = alone, counts.most_common(1)[0][0].replace("*", "[0-9]*", 1)
    else:
        odd, example = [p for p in alone if _holds_classes(values[:, p])], "NAME"
        if np.count_nonzero((values % 1 == 0).all(axis=0)) * 2 >= len(names):
            return
    if odd:
        raise InputError(
            f"{file}: unlike the other columns, {some(names[p] for p in odd)} may be no part of "
            f"the vectors. Name those that are (--columns '{example}'), or all (--columns '*')."
        )


def _holds_classes(column: NDArray[Any]) -> bool:
    few = len(column) >= _MIN_ROWS_TO_SHOW_CLASSES and 1 < len(np.unique(column)) <= len(column) / 2
    return few and bool((column % 1 == 0).all())
