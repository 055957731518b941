"""The job that stores a vector file, for callers who reach the store only through a server."""

from typing import Literal

from pydantic import Field

from denota.core import read_vectors
from denota.core.catalog import Name
from denota.core.jobs import Context, JobRequest, single_step
from denota.core.jobs.kind import Reference
from denota.core.store import Json
from denota.core.tables.choices import NO_CHOICES, Choices
from denota.core.vector_files import format_named


class ImportRequest(JobRequest):
    """Store a vector file as a space."""

    kind: Literal["import"] = "import"
    source: Reference = Field(description="`upload:ID`, or a path.")
    name: Name
    format: Reference | None = Field(None, description="By default, told from the file's ending.")
    keep_first: bool = Field(False, description="Where a key is repeated, keep its first row.")
    choices: Choices = Field(NO_CHOICES, description="What settles an ambiguous table.")
    replace: bool = False


def _check(request: ImportRequest, context: Context) -> None:
    context.check_name(request.name, request.replace)
    context.check_path(request.source)
    if request.format:
        format_named(request.format)


def _run(request: ImportRequest, context: Context) -> Json:
    space = read_vectors(
        context.path(request.source),
        request.format,
        keep_first=request.keep_first,
        **dict(request.choices),
    )
    return {"spaces": [context.publish(space, request.name, request.replace).summary()]}


IMPORT = single_step(ImportRequest, "analysis", _check, _run)
