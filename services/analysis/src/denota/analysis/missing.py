"""Columns of ratings or scores, in which a number such as -99 may be a code for "missing"."""

from collections.abc import Sequence

import numpy as np

from denota.analysis.arrays import Floats
from denota.core.tables import Table
from denota.core.tables.table import looks_numeric

_CODES = (9999, -9999, 999, -999, 99, -99, -9)
_CODES_NEAR_A_SCALE = (9, -1)
_MIN_VALUES_FOR_A_SCALE = 3
_MIN_VALUES_FOR_ITS_ENDS = 20
_MAX_OF_A_BIPOLAR_SCALE = 5


def read_ratings(table: Table, columns: Sequence[int]) -> Floats:
    """NaN where missing. A usual code off its scale is an error until it is settled."""
    values = table.numbers(columns)
    if any(code == "none" or looks_numeric(code) for code in table.choices.missing):
        return values
    coded = np.isin(values, _CODES + _CODES_NEAR_A_SCALE)
    doubts: dict[int, tuple[int, int]] = {}
    for column in np.flatnonzero(coded.any(axis=0)).tolist():
        cells, rows = values[:, column], np.flatnonzero(coded[:, column])
        scale = cells[np.isfinite(cells) & ~np.isin(cells, _CODES)]
        for row in sorted(rows[np.unique(cells[rows], return_index=True)[1]].tolist()):
            code = int(cells[row])
            if _is_far(code, scale) or _stands_apart(code, scale[scale != code]):
                doubts.setdefault(code, (row, column))
    for code, (row, column) in doubts.items():
        options = " ".join(f"--missing={one}" for one in doubts)
        raise table.rows[row].error(
            f"{code} lies far from the column's other numbers. Say whether it stands for a "
            f"missing one ({options}) or is real (--missing none)",
            columns[column],
        )
    return values


def _is_far(code: int, scale: Floats) -> bool:
    """So far that a few values show it."""
    if code in _CODES_NEAR_A_SCALE or len(scale) < _MIN_VALUES_FOR_A_SCALE:
        return False
    low, high, span = scale.min(), scale.max(), np.ptp(scale)
    return bool(code > high + 3 * span or code < low - span or code < 0 <= low)


def _stands_apart(code: int, scale: Floats) -> bool:
    """Beyond the end of a well-filled scale, by more than any gap within it."""
    points = np.unique(scale)
    if len(scale) < _MIN_VALUES_FOR_ITS_ENDS or len(points) < _MIN_VALUES_FOR_A_SCALE:
        return False
    if code > 0:
        points = points[points >= 0] if points[0] == -1 else points  # That may be a code as well.
    low, high, widest = points[0], points[-1], np.diff(points).max()
    if code < 0:
        return bool(low >= 0 and (low - code > widest or high > _MAX_OF_A_BIPOLAR_SCALE))
    return bool(code - high > widest and 3 * (code - high) >= high - low)
