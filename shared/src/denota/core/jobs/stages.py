"""How a job is divided, and the queues that its steps wait in."""

from typing import Literal

from pydantic import BaseModel

QueueName = Literal["embed", "analysis"]
QUEUES: tuple[QueueName, ...] = ("embed", "analysis")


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
