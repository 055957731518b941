"""The job that trains and compares composition models."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field, model_validator

from denota.analysis.composition.evaluation import compose
from denota.analysis.composition.options import CompositionOptions
from denota.analysis.jobs.base import analysis_job, deliver, publish
from denota.analysis.jobs.data import NormsRequest
from denota.analysis.progress import Progress
from denota.core.catalog import Name
from denota.core.jobs import Context
from denota.core.jobs.kind import Reference
from denota.core.store import Json


class ComposeRequest(NormsRequest, CompositionOptions):
    """Compare composition models and, given a `name`, store each as NAME.MODALITY.MODEL."""

    kind: Literal["compose"] = "compose"
    phrases: Reference = Field(description="A table of adjectives, nouns and photos.")
    text: Reference | None = Field(None, description="A space with the phrases as tokens.")
    photos: Reference | None = Field(None, description="The table's photos, embedded by item.")
    classes: Reference | None = Field(None, description="A table of `word` and `class`.")
    name: Name | None = None
    replace: bool = False

    @model_validator(mode="after")
    def _has_the_norms_it_needs(self) -> Self:
        if not self.norms and (self.domains or self.subsets or self.words or self.classes):
            raise ValueError("domains, subsets, words and classes apply only with norms (--norms)")
        return self

    def files(self) -> Iterable[str | None]:
        return (*super().files(), self.phrases, self.classes)

    def inputs(self) -> Iterable[str | None]:
        return (self.text, self.photos)

    def outputs(self) -> Iterable[str]:
        given = {"text": self.text, "image": self.photos, "multimodal": self.text and self.photos}
        modalities = [modality for modality, space in given.items() if space and self.name]
        return [
            f"{self.name}.{modality}.{model}" for modality in modalities for model in self.models
        ]


def run(request: ComposeRequest, context: Context, progress: Progress) -> Json:
    composition = compose(
        context.path(request.phrases),
        text=context.space(request.text) if request.text else None,
        photos=context.space(request.photos) if request.photos else None,
        norms=request.open_norms(context) if request.norms else None,
        classes=context.path(request.classes) if request.classes else None,
        progress=progress,
        **request.model_dump(include=set(CompositionOptions.model_fields)),
    )
    spaces = composition.spaces(request.name) if request.name else {}
    return deliver(composition.result, context, request.figures) | publish(
        spaces, request.replace, context
    )


COMPOSE = analysis_job(ComposeRequest, run)
