"""The job that maps spaces to ratings or to responses."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field, model_validator

from denota.analysis.jobs.base import References, analysis_job, deliver, open_spaces, publish
from denota.analysis.jobs.data import DataRequest
from denota.analysis.mapping.mapper import ONLY_ONE, fit_mapping
from denota.analysis.mapping.options import MappingOptions
from denota.analysis.mapping.scores import score_mapping
from denota.analysis.patterns import is_pattern
from denota.analysis.progress import Progress
from denota.core import uploads
from denota.core.catalog import Name
from denota.core.errors import InputError
from denota.core.jobs import Context
from denota.core.jobs.kind import Reference
from denota.core.store import Json


class MapRequest(DataRequest, MappingOptions):
    """Score mappings from spaces to ratings or responses and, given a `name`, store one."""

    kind: Literal["map"] = "map"
    space: Reference | None = Field(None, description="One space; `spaces` takes several.")
    spaces: References = Field((), description="Names, patterns such as `gpt.*`, or files.")
    name: Name | None = None
    replace: bool = False

    @model_validator(mode="after")
    def _has_both_sides(self) -> Self:
        if bool(self.space) == bool(self.spaces):
            raise ValueError("give either a space or several spaces")
        if bool(self.norms) == bool(self.responses):
            raise ValueError("give either ratings (--norms) or brain data (--responses)")
        if self.items and not self.responses:
            raise ValueError("--items lists the rows of responses, and none are given")
        if self.name in self.inputs():
            raise ValueError("a mapping needs its space, so it cannot take that space's name")
        return self

    def inputs(self) -> tuple[str, ...]:
        return (self.space,) if self.space else self.spaces

    def outputs(self) -> Iterable[str]:
        return filter(None, [self.name])


def run(request: MapRequest, context: Context, progress: Progress) -> Json:
    source = request.inputs()[0]
    info = context.catalog.find(source)  # Before the space is read, in case it is being replaced.
    spaces = open_spaces(request.inputs(), context)
    norms = request.open_norms(context) if request.norms else None
    responses = request.open_responses(context, request.groups)
    if request.name and (len(spaces) > 1 or len(responses or ()) > 1 or request.standardize):
        raise InputError(f"{ONLY_ONE} Leave out the name (--name) to score them all.")
    options = request.model_dump(include=set(MappingOptions.model_fields))
    result = score_mapping(spaces, norms, responses=responses, progress=progress, **options)
    answer = deliver(result, context, request.figures)
    if not request.name:
        return answer
    if not (info or source.startswith(uploads.SCHEME)):
        source = spaces[0].name if is_pattern(source) else str(context.path(source))
    mapper = fit_mapping(spaces[0], norms, responses=responses, progress=progress, **options)
    stored = mapper.to_space(
        request.name,
        inputs=[source, mapper.record["inputs"][1]],
        source_data=info and info.data,
        scores=result.results[0].model_dump(),
    )
    return answer | publish({request.name: stored}, request.replace, context)


MAP = analysis_job(MapRequest, run)
