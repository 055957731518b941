"""What can be asked of an RSA, and what it answers."""

from typing import Literal

from pydantic import Field

from denota.analysis.geometry.distances import Distance
from denota.analysis.intervals import Resamples
from denota.analysis.options import Options
from denota.analysis.results import Result, Row
from denota.core.jobs.kind import Seed

Method = Literal["spearman", "pearson", "kendall", "cka"]
Correction = Literal["holm", "fdr"]


class RsaOptions(Options):
    method: Method = Field("spearman", description="Kendall's is tau-a; CKA is linear, debiased.")
    distance: Distance = Field("cosine", description="Between the spaces' vectors.")
    norms_distance: Distance = Field("euclidean", description="Between the ratings.")
    common: bool = Field(False, description="Use only the words that every space has.")
    bootstrap: Resamples = Field(1000, description="Resamples of the words.")
    permutations: Resamples = 0
    compare: bool = Field(False, description="Test each two spaces on the words that they share.")
    correction: Correction = "holm"
    confidence: float = Field(0.95, gt=0, lt=1)
    seed: Seed = 0


class Estimate(Row):
    """`p` is one-sided, by permutation, and is adjusted over the domains of its space."""

    space: str
    domain: str
    n: int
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
    difference: float
    low: float | None
    high: float | None
    p: float
    p_adjusted: float


class SubjectScore(Row):
    space: str
    subject: str
    r: float


class Ceiling(Row):
    """The range in which the true model's `r` would lie, on this space's items."""

    space: str
    subjects: int
    lower: float
    upper: float


class RsaResult(Result, frozen=True):
    results: list[Estimate]
    comparisons: list[Comparison] = Field(default_factory=list)
    subjects: list[SubjectScore] = Field(default_factory=list)
    ceilings: list[Ceiling] = Field(default_factory=list)
    options: RsaOptions
    controls: list[str] = Field(default_factory=list)
