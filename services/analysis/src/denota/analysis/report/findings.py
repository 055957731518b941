"""Everything that a study found."""

from pydantic import BaseModel

from denota.analysis.composition.options import CompositionResult
from denota.analysis.geometry.result import RsaResult
from denota.analysis.judgements.scores import SimilarityResult
from denota.analysis.mapping.mapper import Profiles
from denota.analysis.mapping.result import MappingResult
from denota.analysis.results import Row
from denota.core.store import Json


class SpaceSummary(Row):
    """`rated` of the norms' words are among its `keys`."""

    space: str
    stored_as: str
    model: str
    keys: int
    dims: int
    rated: int


class Findings(BaseModel, frozen=True):
    """`rsa` is keyed by the figure's name, and `records` and `origins` say how each space was made.

    `settings` are those that the study's file gave.
    """

    title: str
    version: str
    settings: Json
    records: dict[str, Json]
    origins: str
    notes: list[str]
    spaces: list[SpaceSummary]
    ratings: Profiles
    rsa: dict[str, RsaResult]
    similarity: SimilarityResult | None
    mappings: list[MappingResult]
    composition: CompositionResult | None
