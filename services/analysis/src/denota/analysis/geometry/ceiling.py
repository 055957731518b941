"""The noise ceiling of Nili et al. (2014)."""

import numpy as np
from scipy import stats

from denota.analysis.arrays import Floats
from denota.analysis.geometry import kernels
from denota.analysis.geometry.options import Method
from denota.analysis.geometry.panel import Panel


def noise_ceiling(matrices: Floats, items: int, method: Method) -> tuple[float, float]:
    """How well each subject agrees with the mean of the others, and with the mean of all."""
    if method == "pearson":
        scaled = stats.zscore(matrices, axis=1)
    elif method == "cka":
        scaled = matrices.copy()
        for row in scaled:
            kernels.remove_word_effects(row, np.ones(items, np.intp))
        scaled /= np.linalg.norm(scaled, axis=1, keepdims=True)
    else:
        scaled = stats.rankdata(matrices, axis=1)
    total = scaled.sum(axis=0)
    bounds = [
        Panel(items, method, [total - own, total], [matrix]).statistic()[:, 0]
        for own, matrix in zip(scaled, matrices, strict=True)
    ]
    lower, upper = np.mean(bounds, axis=0)
    return float(lower), float(upper)
