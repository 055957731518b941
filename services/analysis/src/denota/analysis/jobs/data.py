"""The parts of a request that name the data: ratings, or subjects' responses."""

import re
from collections.abc import Iterable
from typing import Self

from pydantic import Field, model_validator

from denota.analysis.brain.responses import Responses, as_responses
from denota.analysis.jobs.base import AnalysisRequest, References, files_of
from denota.analysis.norms import Norms, read_norms
from denota.core.jobs import Context
from denota.core.jobs.kind import Reference
from denota.core.tables import Choices, is_table, read_words
from denota.core.tables.choices import NO_CHOICES


class TablesRequest(AnalysisRequest):
    choices: Choices = Field(NO_CHOICES, description="What settles an ambiguous table.")
    figures: bool = Field(True, description="Keep the figures among the job's files.")


class NormsRequest(TablesRequest):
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
        norms = read_norms(context.path(self.norms), domains, **dict(self.choices))
        return norms.subset(*self.subsets, words=words)


class DataRequest(NormsRequest):
    responses: References = Field((), description="A table for each subject, or a folder of them.")
    items: Reference | None = Field(None, description="The keys of an array's rows, in order.")

    @model_validator(mode="after")
    def _keeps_the_data_apart(self) -> Self:
        if not self.norms and (self.domains or self.subsets or self.words):
            raise ValueError("domains, subsets and words apply only to norms")
        # `--responses M*.tsv` leaves every file but the first among the spaces.
        shapes = {re.sub(r"\d+", "0", file) for file in self.responses if is_table(file)}
        for space in filter(None, self.inputs()):
            if space not in self.responses and re.sub(r"\d+", "0", space) in shapes:
                raise ValueError(
                    f"{space} is named like the responses, but stands among the spaces. "
                    "Repeat --responses for each file, or give it their folder"
                )
        return self

    def files(self) -> Iterable[str | None]:
        return (*super().files(), *self.responses, self.items)

    def open_items(self, context: Context) -> list[str] | None:
        return read_words(context.path(self.items)) if self.items else None

    def open_responses(self, context: Context, groups: str | None = None) -> list[Responses] | None:
        if not self.responses:
            return None
        files, items = files_of(self.responses, context), self.open_items(context)
        return as_responses(files, items, groups=groups, **dict(self.choices))
