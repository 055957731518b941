"""The three ways to predict ratings or responses from vectors."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from denota.analysis.arrays import Floats, Indices, Mask
from denota.analysis.mapping.options import MappingOptions
from denota.analysis.mapping.ridge import Solution, Values, mixtures_for, solve
from denota.analysis.progress import Progress

_HIDDEN = 256
_DROPOUT = 0.3


class Training(NamedTuple):
    """A NaN in `y` is a missing rating, and plays no part.

    Tuning leaves out each of the `units` in turn. `pools` are the lengths of the runs of columns
    that share a penalty.
    """

    x: Floats
    y: Values
    units: Indices
    pools: Sequence[int] | None

    def patterns(self) -> Iterator[tuple[Mask, Indices]]:
        """The rows that some columns have, and those columns."""
        known = np.isfinite(self.y)
        if known.all():
            yield known[:, 0], np.arange(known.shape[1])
            return
        patterns, pattern_of = np.unique(known, axis=1, return_inverse=True)
        for number, rows in enumerate(patterns.T):
            yield rows, np.flatnonzero(pattern_of.ravel() == number)


class Layer(NamedTuple):
    weights: Floats
    bias: Floats


def forward(layers: list[Layer], vectors: Floats) -> Floats:
    """(words, dims) to (words, attributes), with a rectifier between layers."""
    for layer in layers[:-1]:
        vectors = np.maximum(vectors @ layer.weights + layer.bias, 0)
    return vectors @ layers[-1].weights + layers[-1].bias


def ridges(
    training: Training, options: MappingOptions, bands: Sequence[int] | None = None
) -> Iterator[tuple[Indices, Solution]]:
    """A ridge solution for each set of columns that have the same rows."""
    x, y, units, pools = training
    penalties = np.array([options.penalty]) if options.penalty else None
    mixtures = mixtures_for(len(bands) if bands else 1, seed=options.seed)
    for rows, columns in training.patterns():
        whole = len(columns) == y.shape[1]
        known, own = (y[rows], pools) if whole else (y[rows][:, columns], pools and [len(columns)])
        tuning = {"bands": bands, "mixtures": mixtures, "groups": units[rows], "pools": own}
        yield columns, solve(x[rows], known, penalties, **tuning)  # type: ignore[arg-type]


def fit(training: Training, options: MappingOptions, progress: Progress) -> list[Layer]:
    x, y = training.x, training.y
    if options.model == "perceptron":
        return _perceptron(x, y.astype(np.float64), options.seed, progress)
    weights, bias = np.empty((x.shape[1], y.shape[1])), np.empty(y.shape[1])
    if options.model == "ridge":
        for columns, solution in ridges(training, options):
            weights[:, columns] = solution.coefficients()
            bias[columns] = solution.y_mean - solution.x_mean @ weights[:, columns]
    else:
        from sklearn.linear_model import LinearRegression

        for rows, columns in training.patterns():
            line = LinearRegression().fit(x[rows], y[rows][:, columns])
            weights[:, columns], bias[columns] = line.coef_.T, line.intercept_
    progress(1)
    return [Layer(weights, bias)]


def _perceptron(x: Floats, y: Floats, seed: int, progress: Progress) -> list[Layer]:
    """One hidden layer with dropout, trained on nine tenths of the words and tuned on the rest."""
    import torch

    from denota.analysis.descent import descend

    generator = torch.Generator().manual_seed(seed)
    x_mean, x_scale = x.mean(axis=0), x.std(axis=0).mean() or 1.0
    y_mean, y_scale = np.nanmean(y, axis=0), np.nanstd(y, axis=0).mean() or 1.0
    inputs = torch.tensor((x - x_mean) / x_scale, dtype=torch.float32)
    targets = torch.tensor((y - y_mean) / y_scale, dtype=torch.float32)
    rated, targets = targets.isfinite(), targets.nan_to_num()
    order, held = torch.randperm(len(x), generator=generator), max(1, len(x) // 10)

    first = torch.randn(x.shape[1], _HIDDEN, generator=generator) * 0.1 / x.shape[1] ** 0.5
    weights = [
        first,
        torch.zeros(_HIDDEN),
        torch.zeros(_HIDDEN, y.shape[1]),
        torch.zeros(y.shape[1]),
    ]
    w1, b1, w2, b2 = (weight.requires_grad_() for weight in weights)

    def error(rows: torch.Tensor, dropout: float) -> torch.Tensor:
        def thin(values: torch.Tensor) -> torch.Tensor:
            return (
                values * (torch.rand(values.shape, generator=generator) >= dropout) / (1 - dropout)
            )

        predicted = thin((thin(inputs[rows]) @ w1 + b1).relu()) @ w2 + b2
        return ((predicted - targets[rows]) * rated[rows]).square().mean()

    descend(
        weights,
        lambda batch: error(order[held:][batch], _DROPOUT),
        len(x) - held,
        lambda: (float(error(order[:held], 0)),),
        3e-3,
        seed,
        progress,
    )
    v1, c1, v2, c2 = (weight.detach().double().numpy() for weight in weights)
    return [
        Layer(v1 / x_scale, c1 - x_mean @ v1 / x_scale),
        Layer(v2 * y_scale, c2 * y_scale + y_mean),
    ]
