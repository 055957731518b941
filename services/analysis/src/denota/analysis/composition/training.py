"""Fitting a composition model's weights. The word vectors stay fixed."""

from typing import NamedTuple

import numpy as np

from denota.analysis.arrays import Indices
from denota.analysis.composers import MODELS, Composer, ModelName
from denota.analysis.progress import Progress, share, unwatched
from denota.core.space import Vectors, unit_rows

PENALTIES = (0.0, 1e-4, 1e-3, 1e-2)
_BLOCK = 1024


class Triples(NamedTuple):
    """Each is (phrases, dims)."""

    adjectives: Vectors
    nouns: Vectors
    observed: Vectors


def ranks(predicted: Vectors, candidates: Vectors, own: Indices) -> Indices:
    """Where each phrase's `own` row stands among the candidates, by cosine, counting from 1.

    Ties count against the model, so that a zero prediction comes last and not first.
    """
    units, found = unit_rows(candidates), []
    for start in range(0, len(own), _BLOCK):
        cosines, rows = predicted[start : start + _BLOCK] @ units.T, own[start : start + _BLOCK]
        found.append((cosines >= cosines[np.arange(len(rows)), rows, None]).sum(axis=1))
    return np.concatenate(found)


def train_composer(
    model: ModelName,
    train: Triples,
    development: Triples,
    *,
    separate: bool = False,
    seed: int = 0,
    progress: Progress = unwatched,
) -> Composer:
    """Minimise squared error plus an L2 penalty, starting from plain addition.

    The penalty and the time to stop are those that give the development phrases the lowest mean
    log rank. `separate` gives the adjective and the noun weights of their own.
    """
    formula, shape = MODELS[model]
    if shape == "none":
        return Composer(model)
    import torch

    from denota.analysis.descent import Score, descend

    dims = train.observed.shape[1]
    adjectives, nouns, observed = map(torch.tensor, train)
    candidates = np.concatenate([development.observed, train.observed])
    own = np.arange(len(development.observed))
    # Adam moves every entry at once, so a matrix must take smaller steps than a vector.
    start, rate = (torch.ones(dims), 0.03) if shape == "vector" else (torch.eye(dims), 0.5 / dims)

    def attempt(penalty: float, progress: Progress) -> tuple[Score, Composer]:
        weights = [(0.5 * start).requires_grad_() for _ in range(1 + separate)]
        composer = Composer(model, [weight.detach().numpy() for weight in weights], penalty)

        def loss(rows: torch.Tensor) -> torch.Tensor:
            predicted = formula(adjectives[rows], nouns[rows], weights[0], weights[-1], torch.tanh)
            error = (predicted - observed[rows]).square().sum(dim=1).mean()
            return error + penalty * sum(weight.square().sum() for weight in weights)

        def score() -> Score:  # The composer's arrays share their memory with the tensors.
            predicted = composer(development.adjectives, development.nouns)
            error = np.square(predicted - development.observed).mean()
            return float(np.log(ranks(predicted, candidates, own)).mean()), float(error)

        return descend(weights, loss, len(observed), score, rate, seed, progress), composer

    attempts = (attempt(p, share(progress, n, len(PENALTIES))) for n, p in enumerate(PENALTIES))
    return min(attempts, key=lambda outcome: outcome[0])[1]
