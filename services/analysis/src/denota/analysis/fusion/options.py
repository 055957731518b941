"""MMskip's settings."""

from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from denota.core.jobs.kind import Seed


class SkipGramOptions(BaseModel):
    """The defaults are those of Wang et al."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    dims: int = Field(300, ge=2, le=4096)
    window: int = Field(5, ge=1, le=100)
    negatives: int = Field(5, ge=1, le=100)
    epochs: int = Field(3, ge=1, le=1000)
    min_count: PositiveInt = 100


class MarginOptions(BaseModel):
    """The visual term: a word should be nearer its own picture than others, by `margin`."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    visual_weight: float = Field(1.0, ge=0, le=100)
    visual_negatives: int = Field(5, ge=1, le=100)
    margin: float = Field(0.5, ge=0, le=2)


class MMskipOptions(SkipGramOptions, MarginOptions):
    seed: Seed = 0
