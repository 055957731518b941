"""The job that maps a space to attributes."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import model_validator

from denota.analysis.jobs.base import NormsRequest, analysis_job, deliver, publish
from denota.analysis.mapping.mapper import MappingOptions, fit_mapping
from denota.analysis.mapping.scores import score_mapping
from denota.analysis.progress import Progress
from denota.core import uploads
from denota.core.catalog import Name
from denota.core.jobs import Context
from denota.core.jobs.kind import Reference
from denota.core.store import Json


class MapRequest(NormsRequest, MappingOptions):
    """Score a mapping from a space to attributes and, given a `name`, store it."""

    kind: Literal["map"] = "map"
    space: Reference
    norms: Reference
    name: Name | None = None
    replace: bool = False

    @model_validator(mode="after")
    def _spares_its_space(self) -> Self:
        if self.name == self.space:
            raise ValueError("a mapping needs its space, so it cannot take that space's name")
        return self

    def inputs(self) -> Iterable[str]:
        return [self.space]

    def outputs(self) -> Iterable[str]:
        return filter(None, [self.name])


def run(request: MapRequest, context: Context, progress: Progress) -> Json:
    space, norms = context.space(request.space), request.open_norms(context)
    options = request.model_dump(include=set(MappingOptions.model_fields))
    result = score_mapping(space, norms, progress=progress, **options)
    answer = deliver(result, context)
    if not request.name:
        return answer
    source = request.space
    if not (context.catalog.find(source) or source.startswith(uploads.SCHEME)):
        source = str(context.path(source))
    stored = fit_mapping(space, norms, progress=progress, **options).to_space(
        request.name, inputs=[source, norms.name], scores=result.results[0].model_dump()
    )
    return answer | publish({request.name: stored}, request.replace, context)


MAP = analysis_job(MapRequest, run)
