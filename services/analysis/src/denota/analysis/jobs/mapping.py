"""The job that maps a space to attributes, and the reading of profiles from what it stores."""

from collections.abc import Iterable, Sequence
from typing import Literal, Self

import numpy as np
from pydantic import model_validator

from denota.analysis.coverage import find_keys
from denota.analysis.jobs.base import NormsRequest, analysis_job, deliver, publish
from denota.analysis.mapping.mapper import Mapper, MappingOptions, Profiles, fit_mapping, source_of
from denota.analysis.mapping.scores import score_mapping
from denota.analysis.phrasing import lookups
from denota.analysis.results import Progress
from denota.core import Catalog, Space, uploads
from denota.core.catalog import Name
from denota.core.jobs import Context
from denota.core.jobs.kind import Reference
from denota.core.store import Json


class MapRequest(NormsRequest, MappingOptions):
    """Score a mapping from a space to attributes and, given a `name`, store it."""

    kind: Literal["map"] = "map"
    space: Reference
    norms: Reference
    name: Name | None = None
    replace: bool = False

    @model_validator(mode="after")
    def _spares_its_space(self) -> Self:
        if self.name == self.space:
            raise ValueError("a mapping needs its space, so it cannot take that space's name")
        return self

    def inputs(self) -> Iterable[str]:
        return [self.space]

    def outputs(self) -> Iterable[str]:
        return filter(None, [self.name])


def run(request: MapRequest, context: Context, progress: Progress) -> Json:
    space, norms = context.space(request.space), request.open_norms(context)
    options = request.model_dump(include=set(MappingOptions.model_fields))
    result = score_mapping(space, norms, progress=progress, **options)
    answer = deliver(result, context)
    if not request.name:
        return answer
    source = request.space
    if not (context.catalog.find(source) or source.startswith(uploads.SCHEME)):
        source = str(context.path(source))
    stored = fit_mapping(space, norms, progress=progress, **options).to_space(
        request.name, inputs=[source, norms.name], scores=result.results[0].model_dump()
    )
    return answer | publish({request.name: stored}, request.replace, context)


MAP = analysis_job(MapRequest, run)


def profiles(mapping: str, texts: Sequence[str], context: Context) -> Profiles:
    """Profiles from a stored mapping, reading only the rows that they need."""
    stored = _excerpt(context.catalog, mapping, texts)
    source, keys = source_of(stored), find_keys(stored.keys, texts)
    if keys.keys() == set(texts):  # Only a phrase needs the space that was mapped.
        names = stored.record["attributes"], stored.record["domains"]
        return Profiles.of(texts, stored.take(keys[text] for text in texts), *names)
    if context.catalog.find(source):
        words = _excerpt(context.catalog, source, [*stored.keys, *lookups(texts)])
    else:
        words = context.space(source)
    return Mapper.load(stored, words).profile(*texts)


def _excerpt(catalog: Catalog, name: str, words: Sequence[str]) -> Space:
    """A stored space's first row, and those that may be the words'."""
    info, keys, rows = catalog.info(name), list[str](), []
    for part in range(len(info.parts)):
        here = catalog.read_keys(info.data, part)
        if wanted := list(dict.fromkeys([*here[: part == 0], *find_keys(here, words).values()])):
            rows.append(catalog.read_vectors(info.data, part)[[here.index(key) for key in wanted]])
            keys += wanted
    arrays = {label: catalog.read_array(info, label) for label in info.arrays}
    return Space(info.name, keys, np.concatenate(rows), info.record, arrays)
