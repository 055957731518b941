"""What can be asked of an extraction job."""

import re
from typing import Literal, Self

from pydantic import Field, PositiveInt, model_validator

from denota.core.catalog import Name
from denota.core.jobs import JobRequest
from denota.core.jobs.kind import Reference
from denota.embedder.concepts import Aggregate
from denota.embedder.encoders.base import ALL
from denota.embedder.encoders.reading import Reading


class EmbedRequest(JobRequest, Reading):
    """Turn a source's items into a space, or into one for each layer."""

    kind: Literal["embed"] = "embed"
    source: Reference = Field(description="`upload:ID`, a path or an `s3://` prefix.")
    name: Name
    manifest: Reference | None = Field(None, description="A manifest inside the source.")
    model: Reference | None = Field(
        None, description="By default, the one for the source's medium."
    )
    by: Literal["item", "concept"] = "item"
    aggregate: Aggregate = "mean"
    min_count: PositiveInt = 1
    max_count: PositiveInt | None = None
    codebook: Name | None = Field(None, description="A space whose audio words to reuse.")
    codebook_size: int = Field(300, ge=2, le=20_000)
    replace: bool = False

    @model_validator(mode="after")
    def _counts_make_sense(self) -> Self:
        if self.by == "item" and (self.min_count > 1 or self.max_count or self.aggregate != "mean"):
            raise ValueError(
                "aggregate and the counts apply only when grouping by concept (--by concept)"
            )
        if self.max_count is not None and self.max_count < self.min_count:
            raise ValueError("max_count is below min_count")
        return self

    @property
    def names(self) -> list[str]:
        """The spaces that the job makes: NAME, or NAME.LAYER for each of several layers.

        What "all" stands for is known only once the job is planned.
        """
        layers = list(dict.fromkeys(self.layers))
        if ALL in layers:
            return []
        if len(layers) <= 1:
            return [self.name]
        return [self.name + "." + re.sub(r"[^\w.+-]", "_", layer) for layer in layers]

    def with_layers(self, layers: tuple[str, ...]) -> Self:
        return self.model_copy(update={"layers": layers})
