"""MMskip's settings."""

from pydantic import Field, PositiveInt

from denota.analysis.options import Options
from denota.core.jobs.kind import Seed


class SkipGramOptions(Options):
    """The defaults are those of Wang et al."""

    dims: int = Field(300, ge=2, le=4096)
    window: int = Field(5, ge=1, le=100)
    negatives: int = Field(5, ge=1, le=100)
    epochs: int = Field(3, ge=1, le=1000)
    min_count: PositiveInt = 100


class MarginOptions(Options):
    """The visual term: a word should be nearer its own picture than others, by `margin`."""

    visual_weight: float = Field(1.0, ge=0, le=100)
    visual_negatives: int = Field(5, ge=1, le=100)
    margin: float = Field(0.5, ge=0, le=2)


class MMskipOptions(SkipGramOptions, MarginOptions):
    seed: Seed = 0
