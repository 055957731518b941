"""What can be asked of an RSA, and what it answers."""

from typing import Literal

from pydantic import Field

from denota.analysis.geometry.distances import Distance
from denota.analysis.inference import Correction, Population
from denota.analysis.intervals import Resamples
from denota.analysis.results import Row
from denota.core.jobs.kind import Seed
from denota.core.options import Options

Method = Literal["spearman", "pearson", "kendall", "cka"]


class RsaOptions(Options):
    method: Method = Field("spearman", description="Kendall's is tau-a; CKA is linear, debiased.")
    distance: Distance = Field("cosine", description="Between the spaces' vectors.")
    norms_distance: Distance = Field("euclidean", description="Between the ratings.")
    responses_distance: Distance = Field("correlation", description="Between measured responses.")
    standardize: bool = Field(False, description="First z-score each dimension of the spaces.")
    inference: Population | None = Field(None, description="By default both, given subjects.")
    common: bool = Field(False, description="Use only the words that every space has.")
    bootstrap: Resamples = Field(1000, description="Resamples of the words.")
    permutations: Resamples = 0
    compare: bool = Field(False, description="Test each two spaces on the words that they share.")
    correction: Correction = "holm"
    confidence: float = Field(0.95, gt=0, lt=1)
    seed: Seed = 0


class Estimate(Row):
    """`r` is the mean of `subjects`. The interval and the one-sided `p` hold `over` a population.

    `p_adjusted` corrects over the whole table: every space and every domain.
    """

    space: str
    domain: str
    n: int
    subjects: int | None = None
    over: Population | None = None
    r: float
    low: float | None = None
    high: float | None = None
    p: float | None = None
    p_adjusted: float | None = None


class Comparison(Row):
    """`first` less `second`. `p` is two-sided, and is adjusted over all the comparisons."""

    first: str
    second: str
    domain: str
    n: int
    over: Population | None = None
    difference: float
    low: float | None
    high: float | None
    p: float
    p_adjusted: float


class SubjectScore(Row):
    space: str
    domain: str = ""
    subject: str
    r: float


class Ceiling(Row):
    """The range in which the true model's `r` would lie, on this space's items."""

    space: str
    domain: str = ""
    subjects: int
    lower: float
    upper: float
