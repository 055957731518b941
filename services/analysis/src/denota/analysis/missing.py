"""A column of ratings or scores, some of which may be missing."""

from collections.abc import Sequence

import numpy as np

from denota.analysis.arrays import Floats
from denota.analysis.coverage import MIN_WORDS
from denota.core.tables import Row
from denota.core.tables.table import is_missing

_CODES = (9999, -9999, 999, -999, 99, -99, -9)


def read_column(rows: Sequence[Row], position: int) -> Floats:
    """NaN for an empty cell, `NA`, or a code such as -99 that lies far off the column's scale."""
    values = np.array([np.nan if is_missing(r[position]) else r.number(position) for r in rows])
    scale = values[np.isfinite(values) & ~np.isin(values, _CODES)]
    if len(scale) >= MIN_WORDS:
        low, high, span = scale.min(), scale.max(), np.ptp(scale)
        for code in _CODES:
            far = code > high + 3 * span or code < low - span or code < 0 <= low
            if far and (coded := values == code).any():
                values[coded] = np.nan
                table = rows[0].table
                column = table.name_of(position)
                table.notes.append(f'{table.name}: {code} in "{column}" is taken to mean missing.')
    return values
