"""What can be asked of a comparison of composition models, and what it answers."""

from functools import partial
from typing import ClassVar

from pydantic import Field, PositiveInt

from denota.analysis.composers import MODELS, ModelName
from denota.analysis.figures.canvas import Chart
from denota.analysis.figures.scores import Score, grouped_bars
from denota.analysis.intervals import Resamples
from denota.analysis.mapping.mapper import Rating
from denota.analysis.mapping.result import MappingScore
from denota.analysis.results import Result, Row
from denota.core.jobs.kind import Seed
from denota.core.options import Options


class CompositionOptions(Options):
    models: tuple[ModelName, ...] = Field(tuple(MODELS), min_length=1)
    separate: bool = Field(False, description="Separate weights for the adjective and the noun.")
    min_photos: PositiveInt = Field(5, description="Leave out phrases with fewer regions.")
    dims: int = Field(300, ge=2, le=4096, description="Principal components of the photos.")
    leak: bool = Field(False, description="As Wang et al.: test phrases go into word vectors.")
    examples: tuple[str, ...] = Field((), max_length=50, description="Phrases to look at closely.")
    bootstrap: Resamples = 1000
    seed: Seed = 0


class Quartiles(Row):
    """The ranks of `n` test phrases `among` all. `low` and `high` bound the median.

    `ratio` is the geometric mean of the ranks over Addition's: under 1 is better.
    """

    space: str
    model: str
    n: int
    among: int
    q1: int
    median: int
    q3: int
    low: int | None
    high: int | None
    ratio: float
    ratio_low: float | None
    ratio_high: float | None


class Rank(Row):
    space: str
    model: str
    phrase: str
    rank: int


class Membership(Row):
    phrase: str
    side: str
    regions: int | None


class Nearest(Row):
    space: str
    key: str
    place: int
    neighbor: str
    cosine: float


class Change(Row):
    """The mean absolute change of a domain's attributes from the noun to the phrase."""

    space: str
    model: str
    adjectives: str
    nouns: str
    domain: str
    n: int
    change: float
    low: float | None
    high: float | None


class PhraseRating(Rating):
    space: str
    model: str


class CompositionResult(Result, frozen=True):
    kind: ClassVar[str] = "compose"
    results: list[Quartiles]
    ranks: list[Rank]
    phrases: list[Membership]
    neighbors: list[Nearest]
    changes: list[Change]
    profiles: list[PhraseRating]
    mappings: list[MappingScore]
    options: CompositionOptions

    def figures(self) -> dict[str, Chart]:
        series: dict[str, list[Score]] = {}
        for row in self.results:
            series.setdefault(row.model, []).append(Score(row.space, row.median, row.low, row.high))
        caption = "The observed phrase's rank by cosine to each model's prediction; 1 is best."
        if self.results[0].low is not None:
            caption += " 95% intervals are over test phrases."
        return {"models": Chart(caption, partial(grouped_bars, series=series, label="median rank"))}
