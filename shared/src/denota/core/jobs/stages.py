"""How a job is divided, and the queues that its steps wait in."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

QueueName = Literal["embed", "analysis"]
QUEUES: tuple[QueueName, ...] = ("embed", "analysis")
UNCOUNTED_WEIGHT = 0.05
"""A stage with no items to count is taken to be this much of one that has them."""


class Stage(BaseModel, frozen=True):
    """Shards that may run in any order, once the stage before is done.

    `items` is how many things the stage works through, for progress bars.
    """

    name: str
    shards: int = 1
    items: int = 0

    def done(self, shards_left: int) -> int:
        """About how many items the finished shards held."""
        return self.items * (self.shards - shards_left) // self.shards


def overall(stages: Sequence[Stage], current: Stage, share: float) -> float:
    """How much of a job is done, when `share` of its current stage is."""
    weights = [1 if stage.items else UNCOUNTED_WEIGHT for stage in stages]
    position = stages.index(current)
    return round((sum(weights[:position]) + share * weights[position]) / sum(weights), 4)
