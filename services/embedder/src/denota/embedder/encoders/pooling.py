"""From a state for each token or frame to one vector."""

import torch
from torch import Tensor


def pool(states: Tensor, chosen: Tensor, maximum: bool) -> Tensor:
    """The mean or maximum of (batch, positions, dims) over the `chosen` (batch, positions)."""
    if maximum:
        return torch.where(chosen[..., None], states.float(), -torch.inf).amax(1)
    weights = chosen.float()
    with torch.autocast(states.device.type, enabled=False):
        return ((weights / weights.sum(1, keepdim=True))[:, None] @ states.float())[:, 0]
