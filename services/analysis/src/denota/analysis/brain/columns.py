"""Which columns of a table of responses are voxels, and which tell of the experiment."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from denota.analysis.arrays import Floats, Mask
from denota.core.errors import InputError
from denota.core.tables.table import fold
from denota.core.wording import some

SUBJECT = re.compile(r"(sub|subj|subject|participant|patient)(id|no\.?|nr|num|number|name|code)?")
_SHORTEST_SERIES = 10  # V1 to V8 may be regions.
_BIDS_EVENTS = ("onset", "duration", "responsetime")


def design_columns(values: Floats) -> Mask:
    """Columns such as `run`: a few of varying whole numbers, before or after the measurements."""
    whole = (np.nan_to_num(values) % 1 == 0).all(axis=0)
    at_an_end = np.logical_and.accumulate(whole) | np.logical_and.accumulate(whole[::-1])[::-1]
    varying = np.ptp(np.nan_to_num(values), axis=0) > 0
    return at_an_end & varying & (2 * (whole & varying).sum() < varying.sum())


def check_voxels(name: str, columns: Sequence[str], values: Floats) -> None:
    """Stop at columns that stand out from numbered voxels, or that BIDS names as an event's.

    Among several series, as in an atlas, any numbered column passes for one of them.
    """
    shapes = [re.sub(r"\d+", "*", column) for column in columns]
    sizes = Counter(shapes)
    series = {shape: size for shape, size in sizes.items() if size >= _SHORTEST_SERIES}
    numbered = 2 * sum(series.values()) > len(columns)
    main = next((shape for shape, size in series.items() if 2 * size > len(columns)), None)
    varying = np.fmax.reduce(values) > np.fmin.reduce(values)  # The others are left out later.
    strays = [
        column
        for column, shape, varies in zip(columns, shapes, varying, strict=True)
        if varies
        and shape not in series
        and (main or (numbered and shape == column) or fold(column) in _BIDS_EVENTS)
    ]
    if strays:
        pattern = re.sub(r"\*.*", "[0-9]*", main or "")
        example = f"--columns '{pattern}'" if pattern else "--columns NAME, repeated"
        raise InputError(
            f"{name}: these columns may not be voxels: {some(strays)}. "
            f"Choose those to read ({example}), or all (--columns '*')."
        )
