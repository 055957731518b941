"""Bootstrap intervals."""

from typing import Annotated

import numpy as np
from pydantic import Field

from denota.analysis.arrays import Floats

Resamples = Annotated[int, Field(ge=0, le=100_000)]


def interval(draws: Floats, confidence: float = 0.95) -> tuple[float | None, float | None]:
    """The percentile interval of the resamples in which the statistic is defined."""
    defined = draws[np.isfinite(draws)]
    if len(defined) < 2:
        return None, None
    # The (B + 1) p-th of B draws. NumPy's default lies further in, and covers too little.
    low, high = np.quantile(defined, [(1 - confidence) / 2, (1 + confidence) / 2], method="weibull")
    return float(low), float(high)
