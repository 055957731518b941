"""The photos that stand for a phrase, wherever they come from."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from pydantic import BaseModel, Field

from denota.core.space import Vectors
from denota.rte.grounding.denotation import Denotation

PHOTOS_PER_PHRASE = 10
SIGLIP = "google/siglip-base-patch16-224"


class Setup(BaseModel, frozen=True):
    """What decides the scale of a similarity, and so what a fitted number holds for."""

    encoder: str = Field(description="The model whose vectors of the photos are compared.")
    retrieval: Literal["captions", "pixels", "openverse"]
    text_model: str | None = Field(None, description="The model that reads the phrase.")

    def __str__(self) -> str:
        reader = f" with {self.text_model}" if self.text_model else ""
        return f"photos encoded by {self.encoder} and found by {self.retrieval}{reader}"


class Photo(BaseModel, frozen=True):
    key: str = Field(description="Its path in the pool's source, or its id on the web.")
    url: str = Field(description="Where this server has a small JPEG of it.")
    caption: str | None = None
    score: float | None = Field(None, description="How well it matches the phrase.")
    licence: str | None = None
    credit: str | None = None


class Grounded(NamedTuple):
    """A phrase's photos, best first, and a unit row for each. There may be none."""

    phrase: str
    photos: tuple[Photo, ...]
    vectors: Vectors


class PhotoSource(Protocol):
    @property
    def setup(self) -> Setup: ...

    def ground(self, phrases: Sequence[str]) -> list[Grounded]:
        """The photos of each phrase, in order."""

    def denote(self, phrases: Sequence[str]) -> list[Denotation] | None:
        """How true each phrase is of every photo, or None if the source cannot tell."""
