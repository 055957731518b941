"""Gradient descent that stops when held-out examples stop improving."""

from collections.abc import Callable, Sequence

import torch

from denota.analysis.progress import Progress

Score = tuple[float, ...]
"""Lower is better; later numbers break ties."""
_BATCH, _MOST_EPOCHS, _PATIENCE, _CUTS = 128, 2000, 8, 3


def descend(
    weights: Sequence[torch.Tensor],
    loss: Callable[[torch.Tensor], torch.Tensor],
    examples: int,
    score: Callable[[], Score],
    rate: float,
    seed: int,
    progress: Progress,
) -> Score:
    """Adam on `loss(batch)`. The weights are left at their best `score`, which is returned.

    Each time the score stalls, training goes back to the best weights at a lower rate.
    """
    optimiser, generator = torch.optim.Adam(weights, rate), torch.Generator().manual_seed(seed)
    with torch.no_grad():
        best, kept = score(), [weight.clone() for weight in weights]
    stalled = cuts = 0
    for epoch in range(1, _MOST_EPOCHS + 1):
        for batch in torch.randperm(examples, generator=generator).split(_BATCH):
            optimiser.zero_grad()
            loss(batch).backward()
            optimiser.step()
        progress(cuts / _CUTS)
        with torch.no_grad():
            if (now := score()) < best:
                best, kept, stalled = now, [weight.clone() for weight in weights], 0
            elif (stalled := stalled + 1) == _PATIENCE or epoch == _MOST_EPOCHS:
                for weight, earlier in zip(weights, kept, strict=True):
                    weight.copy_(earlier)
                optimiser.param_groups[0]["lr"] /= 4
                stalled, cuts = 0, cuts + 1
        if cuts == _CUTS:
            break
    return best
