"""The RSA job."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field, model_validator

from denota.analysis.geometry.options import RsaOptions
from denota.analysis.geometry.subjects import read_subjects
from denota.analysis.jobs.base import NormsRequest, References, analysis_job, deliver
from denota.analysis.progress import Progress
from denota.core.jobs import Context
from denota.core.jobs.kind import Reference
from denota.core.store import Json


class RsaRequest(NormsRequest, RsaOptions):
    """Hold spaces against human ratings, or against subjects' dissimilarity matrices."""

    kind: Literal["rsa"] = "rsa"
    spaces: References = Field(min_length=1)
    controls: References = Field((), description="Spaces to partial out.")
    rdms: Reference | None = Field(None, description="Subjects' matrices: .npy or .mat.")
    items: Reference | None = Field(None, description="The keys of their rows, in order.")
    variable: Reference | None = Field(None, description="Which variable of the .mat file.")

    @model_validator(mode="after")
    def _has_one_target(self) -> Self:
        if bool(self.norms) == bool(self.rdms):
            raise ValueError("give either norms (--norms) or subjects' matrices (--rdms)")
        if bool(self.rdms) != bool(self.items):
            raise ValueError("--rdms goes with --items, which lists the key of each row in order")
        if self.rdms and (self.domains or self.subsets or self.words):
            raise ValueError("domains, subsets and words apply only to norms")
        return self

    def files(self) -> Iterable[str | None]:
        return (*super().files(), self.rdms, self.items)

    def inputs(self) -> Iterable[str]:
        return self.spaces + self.controls


def run(request: RsaRequest, context: Context, progress: Progress) -> Json:
    from denota.analysis.geometry.analysis import rsa

    subjects = None
    if request.rdms and request.items:
        files = context.path(request.rdms), context.path(request.items)
        subjects = read_subjects(*files, request.variable)
    result = rsa(
        target=subjects or request.open_norms(context),
        spaces=[context.space(space) for space in request.spaces],
        controls=[context.space(space) for space in request.controls],
        threads=context.settings.threads,
        progress=progress,
        **request.model_dump(include=set(RsaOptions.model_fields)),
    )
    return deliver(result, context)


RSA = analysis_job(RsaRequest, run)
