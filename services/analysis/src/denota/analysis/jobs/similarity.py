"""The job that scores spaces on similarity sets."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from denota.analysis.jobs.base import References, analysis_job, deliver, files_of, open_spaces
from denota.analysis.jobs.data import TablesRequest
from denota.analysis.judgements.scores import SimilarityOptions, similarity
from denota.analysis.judgements.sets import read_judgements
from denota.analysis.progress import Progress
from denota.core.jobs import Context
from denota.core.store import Json


class SimilarityRequest(TablesRequest, SimilarityOptions):
    """Correlate spaces' cosines with human judgements of pairs of words or phrases."""

    kind: Literal["similarity"] = "similarity"
    spaces: References = Field(min_length=1)
    sets: References = Field(min_length=1, description="Files, or folders of them.")

    def files(self) -> Iterable[str]:
        return self.sets

    def inputs(self) -> Iterable[str]:
        return self.spaces


def run(request: SimilarityRequest, context: Context, progress: Progress) -> Json:
    result = similarity(
        open_spaces(request.spaces, context),
        [
            read_judgements(file, **dict(request.choices))
            for file in files_of(request.sets, context)
        ],
        progress=progress,
        **request.model_dump(include=set(SimilarityOptions.model_fields)),
    )
    return deliver(result, context, request.figures)


SIMILARITY = analysis_job(SimilarityRequest, run)
