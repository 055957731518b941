"""MMskip's settings."""

from pydantic import Field

from denota.core.corpus import SkipGram
from denota.core.jobs.kind import Seed
from denota.core.options import Options


class SkipGramOptions(Options, SkipGram):
    """In one dimension, every cosine would be 1 or -1."""

    dims: int = Field(300, ge=2, le=4096)


class MarginOptions(Options):
    """The visual term: a word should be nearer its own picture than others, by `margin`."""

    visual_weight: float = Field(1.0, ge=0, le=100)
    visual_negatives: int = Field(5, ge=1, le=100)
    margin: float = Field(0.5, ge=0, le=2)


class MMskipOptions(SkipGramOptions, MarginOptions):
    seed: Seed = 0
