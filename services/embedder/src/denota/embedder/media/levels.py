"""Pixels of more than 8 bits, as the 256 levels that networks are trained on."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from denota.embedder.items import ItemError

Range = tuple[float, float]
"""The values of black and of white."""

WHITE_16 = 65_535
# Filters and resampling push a few values of a 0-to-1 image a little outside that range.
_SLIGHT_OVERSHOOT = 0.05
_MAX_OVERSHOOT = 1.0
_MAX_OVERSHOOTING_SHARE = 0.01
_BLOCK_VALUES = 1 << 22
_CURE = "Save it with 8 or 16 bits over the full range, or as floats from 0 to 1"


def range_of(values: NDArray[Any], bits: int, stated: Range | None = None) -> Range:
    """The range that the file states, or else that of its type. It is never fitted to the data."""
    low, high = float(values.min()), float(values.max())
    if not np.isfinite([low, high]).all():
        raise ItemError("the image has pixels that are not finite")
    if stated:
        return stated
    if values.dtype.kind in "ub":
        white = 2**bits - 1
    elif values.dtype.kind == "f" and _runs_to_one(values, low, high):
        white = 1
    else:
        raise _unknown_range(low, high)
    check_visible(low, high, white)
    return 0, white


def check_visible(low: float, high: float, white: float) -> None:
    """A picture that would be all black, as 8-bit values are in 16 bits, has another range."""
    if low < high < white / 255:
        raise _unknown_range(low, high)


def to_levels(values: NDArray[Any], black: float, white: float) -> NDArray[np.uint8]:
    levels = np.empty(values.shape, np.uint8)
    step = max(1, _BLOCK_VALUES // values[0].size)
    for top in range(0, len(values), step):
        scaled = (values[top : top + step].astype(np.float64) - black) * (255 / (white - black))
        levels[top : top + step] = scaled.round().clip(0, 255)
    return levels


def _runs_to_one(values: NDArray[Any], low: float, high: float) -> bool:
    if max(-low, high - 1) > _MAX_OVERSHOOT:
        return False
    outside = np.count_nonzero(values < -_SLIGHT_OVERSHOOT)
    outside += np.count_nonzero(values > 1 + _SLIGHT_OVERSHOOT)
    return bool(outside <= _MAX_OVERSHOOTING_SHARE * values.size)


def _unknown_range(low: float, high: float) -> ItemError:
    return ItemError(
        f"its values run from {low:g} to {high:g}, and it does not say which are black and white. "
        + _CURE
    )
