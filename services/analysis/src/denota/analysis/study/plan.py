"""What a study's TOML file may say. Its paths start from its own folder."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    Field,
    PositiveInt,
    ValidationError,
    model_validator,
)

from denota.analysis.composers import MODELS, ModelName
from denota.analysis.fusion.options import MarginOptions, SkipGramOptions
from denota.analysis.geometry.distances import Distance
from denota.analysis.geometry.options import Method
from denota.analysis.intervals import Resamples
from denota.analysis.jobs.base import ONE_OR_MORE
from denota.analysis.mapping.options import Model
from denota.core.catalog import Name
from denota.core.errors import InputError, explain
from denota.core.jobs.kind import Reference, Seed
from denota.core.options import Options
from denota.core.tables.choices import NO_CHOICES, Choices
from denota.core.text import decode, read_bytes, split_lines

Place = Annotated[Reference, AfterValidator(lambda text: text.replace("\\", "/"))]
"""A name, or a path with the slashes of any system."""
Several = Annotated[tuple[Place, ...], ONE_OR_MORE]


class NormsPlan(Options):
    file: Place
    domains: Place | None = None
    examples: Several = Field((), max_length=12)


class TextPlan(SkipGramOptions):
    """A finished `space`, or a corpus to train on. `captions` are tables with that column."""

    space: Place | None = None
    corpus: Several = ()
    captions: Several = ()

    @property
    def trainable(self) -> bool:
        return bool(self.corpus or self.captions)

    @model_validator(mode="after")
    def _has_an_input(self) -> Self:
        if not (self.space or self.trainable):
            raise ValueError("give a space or a corpus")
        return self


class MediaPlan(Options):
    """A finished `space`, or a `source` to embed by concept."""

    space: Place | None = None
    source: Place | None = None
    concept_column: str = "concept"
    model: Place | None = None
    layer: Place | None = None
    min_count: PositiveInt = 1
    max_count: PositiveInt | None = None
    codebook_size: int = Field(300, ge=2, le=20_000)

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if bool(self.space) == bool(self.source):
            raise ValueError("give either a space or a source")
        return self


class FusionPlan(MarginOptions):
    models: Annotated[tuple[Literal["ridge", "mmskip"], ...], ONE_OR_MORE] = ("ridge", "mmskip")


class RsaPlan(Options):
    method: Method = "spearman"
    distance: Distance = "cosine"
    permutations: Resamples = 0


class MappingPlan(Options):
    models: Annotated[tuple[Model, ...], ONE_OR_MORE] = ("ridge", "least-squares", "perceptron")
    subset: Several = ()
    folds: int = Field(10, ge=2, le=1000)


class SimilarityPlan(Options):
    sets: Several = ()


class PhrasesPlan(Options):
    """A `manifest`, or Visual Genome's `attributes` with its `images`.

    `text` and `photos` are finished spaces, in place of training and embedding.
    """

    manifest: Place | None = None
    attributes: Place | None = None
    images: Place | None = None
    min_adjective: PositiveInt = 50
    min_noun: PositiveInt = 30
    text: Place | None = None
    photos: Place | None = None
    classes: Place | None = None
    min_count: PositiveInt = 5
    min_photos: PositiveInt = 5
    models: Annotated[tuple[ModelName, ...], ONE_OR_MORE] = Field(tuple(MODELS), min_length=1)
    separate: bool = False
    leak: bool = False
    examples: Several = Field((), max_length=12)

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        given = bool(self.manifest), bool(self.attributes), bool(self.images)
        if given not in ((True, False, False), (False, True, True)):
            raise ValueError("give either a manifest, or attributes and images")
        return self


class Plan(Options):
    name: Name = Field("study", max_length=100, description="The start of its spaces' names.")
    title: str = "What the vectors encode"
    seed: Seed = 0
    bootstrap: Resamples = 1000
    norms: NormsPlan
    choices: Choices = NO_CHOICES
    text: TextPlan | None = None
    visual: MediaPlan | None = None
    auditory: MediaPlan | None = None
    fusion: FusionPlan = FusionPlan()
    rsa: RsaPlan = RsaPlan()
    mapping: MappingPlan = MappingPlan()
    similarity: SimilarityPlan = SimilarityPlan()
    phrases: PhrasesPlan | None = None

    @model_validator(mode="after")
    def _has_a_modality(self) -> Self:
        if not (self.text or self.visual or self.auditory):
            raise ValueError("a study needs a [text], [visual] or [auditory] section")
        return self


def read_plan(path: Path) -> Plan:
    try:
        return Plan.model_validate(tomllib.loads("\n".join(split_lines(decode(read_bytes(path))))))
    except tomllib.TOMLDecodeError as error:
        hint = " Write paths with forward slashes." if re.search(r"\\|hex", str(error)) else ""
        raise InputError(f"{path.name} is not valid TOML: {error}.{hint}") from None
    except ValidationError as error:
        raise InputError(f"{path.name}: {explain(error)}") from None
