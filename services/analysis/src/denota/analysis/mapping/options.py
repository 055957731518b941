"""What can be asked of a mapping."""

from typing import Literal, Self

from pydantic import Field, PositiveFloat, model_validator

from denota.analysis.inference import Correction, Population
from denota.analysis.intervals import Resamples
from denota.core.jobs.kind import Reference, Seed
from denota.core.options import Options

Model = Literal["ridge", "least-squares", "perceptron"]
Tuning = Literal["each", "shared"]


class MappingOptions(Options):
    model: Model = "ridge"
    penalty: PositiveFloat | None = Field(None, description="Ridge's; by default it is tuned.")
    tuning: Tuning | None = Field(
        None, description="A penalty for each column, as voxels get, or one shared, as ratings do."
    )
    banded: bool = Field(False, description="Also fit the spaces together, and part the variance.")
    standardize: bool = Field(False, description="Z-score each dimension; else unit vectors.")
    folds: int = Field(10, ge=2, le=1000)
    groups: Reference | None = Field(None, description="A column; its groups stay in one fold.")
    predictions: bool = Field(False, description="Keep the held-out predictions.")
    compare: bool = Field(False, description="Test each two spaces.")
    inference: Population | None = Field(None, description="By default both, given subjects.")
    correction: Correction = "holm"
    confidence: float = Field(0.95, gt=0, lt=1)
    bootstrap: Resamples = Field(1000, description="0 leaves out intervals, which use the folds.")
    seed: Seed = 0

    @model_validator(mode="after")
    def _suits_the_model(self) -> Self:
        if (self.penalty or self.tuning or self.banded) and self.model != "ridge":
            raise ValueError("a penalty, its tuning and bands apply only to ridge")
        if self.penalty and (self.tuning or self.banded):
            raise ValueError("a fixed penalty cannot be tuned or banded")
        return self
