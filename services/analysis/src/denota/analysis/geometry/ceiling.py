"""The noise ceiling of Nili et al. (2014)."""

import numpy as np
from scipy import stats

from denota.analysis.arrays import Floats, finite_mean
from denota.analysis.geometry import kernels
from denota.analysis.geometry.options import Method
from denota.analysis.geometry.panel import Panel


def noise_ceiling(matrices: Floats, items: int, method: Method) -> tuple[float, float]:
    """How well each subject agrees with the mean of the others, and with the mean of all."""
    if method == "pearson":
        scaled = stats.zscore(matrices, axis=1, nan_policy="omit")
    elif method == "cka":
        scaled = matrices.copy()
        for row in scaled:
            kernels.remove_word_effects(row, np.ones(items, np.intp))
        scaled /= np.linalg.norm(scaled, axis=1, keepdims=True)
    else:
        # Stretched so that a subject with missing pairs has the others' range of ranks.
        stretch = (matrices.shape[1] + 1) / (np.isfinite(matrices).sum(axis=1, keepdims=True) + 1)
        scaled = stats.rankdata(matrices, axis=1, nan_policy="omit") * stretch
    everyone, bounds = np.nan_to_num(finite_mean(scaled, 0)), []
    for number, matrix in enumerate(matrices):
        others = finite_mean(np.delete(scaled, number, axis=0), 0)
        shared = np.where(np.isnan(others), np.nan, matrix)
        panel = Panel(items, method, [np.nan_to_num(others), everyone], [shared])
        bounds.append(panel.statistic()[:, 0])
    lower, upper = np.mean(bounds, axis=0)
    return float(lower), float(upper)
