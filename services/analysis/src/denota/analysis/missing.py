"""Columns of ratings or scores, in which a number such as -99 may be a code for "missing"."""

from collections.abc import Sequence

import numpy as np

from denota.analysis.arrays import Floats
from denota.core.tables import Table

_CODES = (9999, -9999, 999, -999, 99, -99, -9)
_MIN_VALUES_FOR_A_SCALE = 3


def read_ratings(table: Table, columns: Sequence[int]) -> Floats:
    """NaN where missing. A usual code far off its scale is an error until it is settled."""
    values = table.numbers(columns)
    coded = np.isin(values, _CODES)
    if table.choices.missing:
        return values
    doubts: dict[int, tuple[int, int]] = {}
    for column in np.flatnonzero(coded.any(axis=0)).tolist():
        scale = values[np.isfinite(values[:, column]) & ~coded[:, column], column]
        if len(scale) >= _MIN_VALUES_FOR_A_SCALE:
            low, high, span = scale.min(), scale.max(), np.ptp(scale)
            for row in np.flatnonzero(coded[:, column]).tolist():
                code = int(values[row, column])
                if code > high + 3 * span or code < low - span or code < 0 <= low:
                    doubts.setdefault(code, (row, column))
    for code, (row, column) in doubts.items():
        options = " ".join(f"--missing={one}" for one in doubts)
        raise table.rows[row].error(
            f"{code} lies far from the column's other numbers. Say whether it stands for a "
            f"missing one ({options}) or is real (--missing none)",
            columns[column],
        )
    return values
