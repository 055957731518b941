"""The job that scores spaces on similarity sets."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from denota.analysis.jobs.base import AnalysisRequest, References, analysis_job, deliver
from denota.analysis.judgements import similarity
from denota.analysis.results import Progress
from denota.core.jobs import Context
from denota.core.jobs.kind import Seed
from denota.core.store import Json


class SimilarityRequest(AnalysisRequest):
    """Correlate spaces' cosines with human judgements of pairs of words or phrases."""

    kind: Literal["similarity"] = "similarity"
    spaces: References = Field(min_length=1)
    sets: References = Field(min_length=1, description="Files, or folders of them.")
    common: bool = Field(False, description="Use only the pairs that every space covers.")
    bootstrap: int = Field(1000, ge=0, le=100_000)
    seed: Seed = 0

    def files(self) -> Iterable[str]:
        return self.sets

    def inputs(self) -> Iterable[str]:
        return self.spaces


def run(request: SimilarityRequest, context: Context, progress: Progress) -> Json:
    result = similarity(
        [context.space(space) for space in request.spaces],
        [file for source in request.sets for file in context.files(source)],
        progress=progress,
        **request.model_dump(include={"common", "bootstrap", "seed"}),
    )
    return deliver(result, context)


SIMILARITY = analysis_job(SimilarityRequest, run)
