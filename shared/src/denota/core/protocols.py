"""What one service needs from another. The gateway fills these in."""

from collections.abc import Sequence
from typing import Literal, Protocol

from denota.core.space import Vectors


class Encode(Protocol):
    def __call__(
        self, inputs: Sequence[str | bytes], medium: Literal["image", "text"], model: str
    ) -> Vectors:
        """A row for each text, or for the bytes of each image, as the model gives it."""
