"""What the analysis jobs have in common."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Field

from denota.analysis.patterns import is_pattern, matches, suggesting_pattern
from denota.analysis.progress import Progress
from denota.analysis.results import Result
from denota.core import Space
from denota.core.errors import ConflictError, InputError
from denota.core.jobs import Context, JobKind, JobRequest, Stage
from denota.core.jobs.kind import Reference
from denota.core.store import Json

ONE_OR_MORE = BeforeValidator(
    lambda value: [value] if isinstance(value, str) else () if value is None else value
)
References = Annotated[tuple[Reference, ...], Field(max_length=256), ONE_OR_MORE]
_PRODUCTS = {"map": "a mapping", "fuse": "a fusion", "compose": "a composition model"}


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


R = TypeVar("R", bound=AnalysisRequest)


def check(request: AnalysisRequest, context: Context) -> None:
    for name in request.outputs():
        context.access.check_replace(replace := getattr(request, "replace", False))
        _check_kind(name, context)
        context.check_name(name, replace)
    for file in filter(None, request.files()):
        context.check_path(file)
    for space in filter(None, request.inputs()):
        for name in _matching(space, context):
            with suggesting_pattern(name, context.catalog):
                context.check_space(name)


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


def open_spaces(references: Iterable[str], context: Context) -> list[Space]:
    """Stored spaces, those that a pattern matches, and vector files."""
    spaces = []
    for name in (name for one in references for name in _matching(one, context)):
        with suggesting_pattern(name, context.catalog):
            spaces.append(context.space(name))
    return spaces


def _matching(reference: str, context: Context) -> list[str]:
    if is_pattern(reference) and (context.access.confined or not context.path(reference).is_file()):
        return matches(reference, context.catalog)
    return [reference]


def files_of(references: tuple[str, ...], context: Context) -> list[Path]:
    """Files, and those in folders."""
    found = {reference: context.files(reference) for reference in references}
    if empty := [reference for reference, files in found.items() if not files]:
        raise InputError(f"The folder {empty[0]} has no files.")
    return [file for reference in references for file in found[reference]]


def deliver(result: Result, context: Context, figures: bool = True) -> Json:
    """A result as JSON. Its tables, figures and methods are also kept as the job's files."""
    charts = result.figures() if figures else {}
    for name, data in result.files(charts).items():
        context.put_file(name, data)
    listed = [{"name": name, "caption": chart.caption} for name, chart in charts.items()]
    return result.model_dump(mode="json") | {"figures": listed}


def publish(spaces: dict[str, Space], replace: bool, context: Context) -> Json:
    for name in spaces:
        _check_kind(name, context)
    infos = [context.publish(space, name, replace) for name, space in spaces.items()]
    return {"spaces": [info.summary() for info in infos]}


def _check_kind(name: str, context: Context) -> None:
    """A job replaces only what a job of its kind made, which the record's `method` names."""
    kind, info = context.job.request["kind"], context.catalog.find(name)
    if info and info.record.get("method") != kind:
        raise ConflictError(
            f'"{name}" is a space, but not {_PRODUCTS[kind]}, so it is not replaced by one. '
            "Choose another name, or delete that space first."
        )
