"""The job that fuses spaces."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, model_validator

from denota.analysis.fusion.linear import concatenate, ridge_fusion
from denota.analysis.fusion.options import MMskipOptions
from denota.analysis.jobs.base import (
    AnalysisRequest,
    References,
    analysis_job,
    deliver,
    open_spaces,
    publish,
)
from denota.analysis.progress import Progress
from denota.analysis.provenance import describe, paragraph
from denota.analysis.results import Dropped, Result
from denota.core.catalog import Name
from denota.core.errors import InputError
from denota.core.jobs import Context
from denota.core.store import Json

FusionMethod = Literal["concatenation", "ridge", "mmskip"]
_OWN: dict[FusionMethod, set[str]] = {
    "concatenation": {"weights"},
    "ridge": {"dims", "penalty", "seed"},
    "mmskip": {"corpus", *MMskipOptions.model_fields},
}


class FuseRequest(AnalysisRequest, MMskipOptions):
    """Make a multimodal space."""

    kind: Literal["fuse"] = "fuse"
    spaces: References = Field(
        min_length=1, description="For ridge: text, then vision. For mmskip: vision alone."
    )
    name: Name
    method: FusionMethod = "concatenation"
    weights: tuple[NonNegativeFloat, ...] = ()
    penalty: PositiveFloat | None = Field(None, description="Ridge's; by default it is tuned.")
    corpus: References = ()
    replace: bool = False

    @model_validator(mode="after")
    def _suits_the_method(self) -> Self:
        for name in sorted(set.union(*_OWN.values()) - _OWN[self.method]):
            if getattr(self, name) != type(self).model_fields[name].default:
                raise ValueError(f"{name} does not apply to the method {self.method}")
        if self.method == "ridge" and len(self.spaces) != 2:
            raise ValueError("ridge takes two spaces: the text's, then the photos'")
        if self.method == "mmskip" and (len(self.spaces) != 1 or not self.corpus):
            raise ValueError("mmskip takes one space, the photos', and a corpus (--corpus)")
        return self

    def files(self) -> Iterable[str]:
        return self.corpus

    def inputs(self) -> Iterable[str]:
        return self.spaces

    def outputs(self) -> Iterable[str]:
        return [self.name]


def run(request: FuseRequest, context: Context, progress: Progress) -> Json:
    spaces = open_spaces(request.spaces, context)
    if request.method != "concatenation" and len(spaces) != len(request.spaces):
        raise InputError(f"For {request.method}, each pattern must match one space.")
    options = request.model_dump(include=_OWN[request.method] - {"corpus"})
    if request.method == "mmskip":
        from denota.analysis.fusion.multimodal_skip_gram import mmskip

        files = [file for source in request.corpus for file in context.files(source)]
        threads = context.settings.threads
        fused = mmskip(files, spaces[0], threads=threads, progress=progress, **options)
    elif request.method == "ridge":
        fused = ridge_fusion(*spaces, **options)
    else:
        fused = concatenate(spaces, **options)
    reason = "not in every input" if request.method == "concatenation" else "photos but no text"
    dropped = [Dropped(source=request.name, word=w, reason=reason) for w in fused.record["dropped"]]
    methods = paragraph(
        describe({space.name: space for space in spaces}), describe({request.name: fused})
    )
    result = Result(methods=methods, notes=fused.record["notes"], dropped=dropped)
    return deliver(result, context) | publish({request.name: fused}, request.replace, context)


FUSE = analysis_job(FuseRequest, run)
