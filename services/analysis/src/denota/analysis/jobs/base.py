"""What the analysis jobs have in common."""

from collections.abc import Callable, Iterable
from typing import Annotated, TypeVar

from pydantic import Field

from denota.analysis.norms import Norms, read_norms
from denota.analysis.progress import Progress
from denota.analysis.results import Result
from denota.core import Space
from denota.core.jobs import Context, JobKind, JobRequest, Stage
from denota.core.jobs.kind import Reference
from denota.core.store import Json
from denota.core.tables import read_words, table_bytes

References = Annotated[tuple[Reference, ...], Field(max_length=256)]


class AnalysisRequest(JobRequest):
    def files(self) -> Iterable[str | None]:
        """The user's files that the job will read."""
        return ()

    def inputs(self) -> Iterable[str | None]:
        """The spaces that it will read."""
        return ()

    def outputs(self) -> Iterable[str]:
        """The spaces that it will store."""
        return ()


class NormsRequest(AnalysisRequest):
    norms: Reference | None = Field(None, description="A table of words by ratings.")
    domains: Reference | None = Field(None, description="A grouping of its columns.")
    subsets: References = Field((), description="Labels that a word must have, as `concrete`.")
    words: Reference | None = Field(None, description="A list of the words to keep.")

    def files(self) -> Iterable[str | None]:
        return (self.norms, self.domains, self.words)

    def open_norms(self, context: Context) -> Norms:
        assert self.norms
        domains = context.path(self.domains) if self.domains else None
        words = read_words(context.path(self.words)) if self.words else None
        return read_norms(context.path(self.norms), domains).subset(*self.subsets, words=words)


R = TypeVar("R", bound=AnalysisRequest)


def check(request: AnalysisRequest, context: Context) -> None:
    for name in request.outputs():
        context.check_name(name, getattr(request, "replace", False))
    for file in filter(None, request.files()):
        context.check_path(file)
    for space in filter(None, request.inputs()):
        context.check_space(space)


def percent(context: Context) -> Progress:
    """Progress for a stage of 100 items."""
    reported = 0

    def progress(fraction: float) -> None:
        nonlocal reported
        step = max(0, int(100 * fraction) - reported)
        reported += step
        context.advance(step)

    return progress


def analysis_job(request: type[R], run: Callable[[R, Context, Progress], Json]) -> JobKind[R]:
    return JobKind(
        request,
        "analysis",
        check,
        plan=lambda request, _context: [Stage(name=request.kind, items=100)],
        run=lambda request, context, _stage, _shard: run(request, context, percent(context)),
    )


def deliver(result: Result, context: Context) -> Json:
    """A result as JSON, with each of its tables also kept as one of the job's files."""
    for name in result.table_names():
        if getattr(result, name):
            context.put_file(f"{name}.csv", table_bytes(*result.table(name)))
    return result.model_dump(mode="json")


def publish(spaces: dict[str, Space], replace: bool, context: Context) -> Json:
    infos = [context.publish(space, name, replace) for name, space in spaces.items()]
    return {"spaces": [info.summary() for info in infos]}
