"""The three ways to predict ratings from unit vectors."""

from typing import Literal, NamedTuple

import numpy as np

from denota.analysis.arrays import Floats
from denota.analysis.progress import Progress

Model = Literal["ridge", "least-squares", "perceptron"]
PENALTIES = np.logspace(-3, 3, 19)
_HIDDEN, _DROPOUT = 256, 0.3


class Layer(NamedTuple):
    weights: Floats
    bias: Floats


def forward(layers: list[Layer], vectors: Floats) -> Floats:
    """(words, dims) to (words, attributes), with a rectifier between layers."""
    for layer in layers[:-1]:
        vectors = np.maximum(vectors @ layer.weights + layer.bias, 0)
    return vectors @ layers[-1].weights + layers[-1].bias


def fit(
    model: Model, x: Floats, y: Floats, penalty: float | None, seed: int, progress: Progress
) -> list[Layer]:
    """A NaN in `y` is a missing rating, and plays no part."""
    if model == "perceptron":
        return _perceptron(x, y, seed, progress)
    from sklearn.linear_model import LinearRegression, RidgeCV

    layer = Layer(np.empty((x.shape[1], y.shape[1])), np.empty(y.shape[1]))
    patterns, pattern_of = np.unique(np.isfinite(y), axis=1, return_inverse=True)
    for number, rated in enumerate(patterns.T):
        columns = pattern_of.ravel() == number
        ridge = RidgeCV([penalty] if penalty else PENALTIES)
        fitted = (ridge if model == "ridge" else LinearRegression()).fit(
            x[rated], y[rated][:, columns]
        )
        layer.weights[:, columns] = fitted.coef_.reshape(-1, x.shape[1]).T
        layer.bias[columns] = fitted.intercept_
        progress((number + 1) / patterns.shape[1])
    return [layer]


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
