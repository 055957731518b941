"""The RSA job."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field, model_validator

from denota.analysis.brain.matrix_files import read_rdms
from denota.analysis.brain.naming import Arrangement
from denota.analysis.brain.subjects import Subjects
from denota.analysis.geometry.options import RsaOptions
from denota.analysis.jobs.base import References, analysis_job, deliver, files_of, open_spaces
from denota.analysis.jobs.data import DataRequest
from denota.analysis.progress import Progress
from denota.core.errors import InputError
from denota.core.jobs import Context
from denota.core.jobs.kind import Reference
from denota.core.store import Json


class RsaRequest(DataRequest, RsaOptions):
    """Hold spaces against ratings, responses, dissimilarity matrices or each other."""

    kind: Literal["rsa"] = "rsa"
    spaces: References = Field((), description="Names, patterns such as `gpt.*`, or files.")
    against: References = Field((), description="Spaces to compare them with.")
    controls: References = Field((), description="Spaces to partial out.")
    rdms: References = Field((), description="Measured matrices: .npy, .npz, .mat, CSV or Excel.")
    variable: Reference | None = Field(None, description="Which variable or sheet of `rdms`.")
    matrices: Arrangement | None = Field(None, description="By default their names tell.")
    similarities: bool = Field(False, description="`rdms` hold similarities.")
    model_rdms: References = Field((), description="Matrices that compete beside the spaces.")
    control_rdms: References = Field((), description="Matrices to partial out.")
    model_similarities: bool = Field(False, description="Those two hold similarities.")

    @model_validator(mode="after")
    def _has_one_target(self) -> Self:
        if sum(map(bool, (self.norms, self.responses, self.rdms, self.against))) > 1:
            raise ValueError("give only one of --norms, --responses, --rdms and --against")
        if not (self.spaces or self.model_rdms):
            raise ValueError("give at least one space")
        if (self.variable or self.matrices or self.similarities) and not self.rdms:
            raise ValueError("--variable, --matrices and --similarities apply only with --rdms")
        if self.items and not (self.rdms or self.responses or self.model_rdms or self.control_rdms):
            raise ValueError("--items lists the rows of matrices or responses, and none are given")
        return self

    def files(self) -> Iterable[str | None]:
        return (*super().files(), *self.rdms, *self.model_rdms, *self.control_rdms)

    def inputs(self) -> Iterable[str]:
        return self.spaces + self.against + self.controls

    def open_rdms(self, context: Context) -> list[Subjects]:
        files, items = files_of(self.rdms, context), self.open_items(context)
        how = self.model_dump(include={"variable", "matrices", "similarities"})
        return read_rdms(files, items, **how)

    def open_models(self, references: tuple[str, ...], context: Context) -> list[Subjects]:
        if not references:
            return []
        files, items = files_of(references, context), self.open_items(context)
        try:
            return read_rdms(
                files, items, similarities=self.model_similarities, matrices="separate"
            )
        except InputError as error:
            message = str(error).replace("(--similarities)", "(--model-similarities)")
            raise type(error)(message) from None


def run(request: RsaRequest, context: Context, progress: Progress) -> Json:
    from denota.analysis.geometry.analysis import rsa

    norms = request.open_norms(context) if request.norms else None
    result = rsa(
        open_spaces(request.spaces, context),
        request.open_rdms(context) if request.rdms else norms,
        responses=request.open_responses(context),
        against=open_spaces(request.against, context),
        models=request.open_models(request.model_rdms, context),
        controls=open_spaces(request.controls, context),
        control_models=request.open_models(request.control_rdms, context),
        threads=context.settings.threads,
        progress=progress,
        **request.model_dump(include=set(RsaOptions.model_fields)),
    )
    return deliver(result, context, request.figures)


RSA = analysis_job(RsaRequest, run)
