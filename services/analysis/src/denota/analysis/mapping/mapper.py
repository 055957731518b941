"""A fitted mapping, and the profiles that it gives."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from pydantic import Field, PositiveFloat, model_validator

from denota.analysis.arrays import Floats
from denota.analysis.coverage import MIN_WORDS, SpaceLike, as_space, cover, find_keys
from denota.analysis.intervals import Resamples
from denota.analysis.machine import check_memory
from denota.analysis.mapping.regression import Layer, Model, fit, forward
from denota.analysis.norms import Norms, NormsLike, as_norms
from denota.analysis.options import Options
from denota.analysis.phrasing import lookups, phrase_vectors
from denota.analysis.progress import Progress, unwatched
from denota.analysis.results import Dropped, Result, Row
from denota.core.errors import ConflictError, InputError, NotFoundError, suggest
from denota.core.jobs.kind import Seed
from denota.core.space import Space, Vectors, unit_rows
from denota.core.store import check_format
from denota.core.wording import some

FORMAT = 1


class MappingOptions(Options):
    model: Model = "ridge"
    penalty: PositiveFloat | None = Field(None, description="Ridge's; by default it is tuned.")
    folds: int = Field(10, ge=2, le=1000)
    bootstrap: Resamples = 1000
    seed: Seed = 0

    @model_validator(mode="after")
    def _suits_the_model(self) -> Self:
        if self.penalty and self.model != "ridge":
            raise ValueError("a penalty applies only to ridge")
        return self


class Rating(Row):
    key: str
    attribute: str
    domain: str
    value: float


class Profiles(Result, frozen=True):
    """Predicted ratings, on the scale of the norms."""

    results: list[Rating]

    @classmethod
    def of(
        cls,
        keys: Sequence[str],
        values: Floats | Vectors,
        attributes: Sequence[str],
        domains: Sequence[str],
        notes: Sequence[str] = (),
    ) -> Profiles:
        """From (keys, attributes). A NaN gets no row."""
        rows = [
            Rating(key=key, attribute=attribute, domain=domain, value=value)
            for key, row in zip(keys, values.tolist(), strict=True)
            for attribute, domain, value in zip(attributes, domains, row, strict=True)
            if np.isfinite(value)
        ]
        return cls(results=rows, notes=list(notes))


@dataclass(frozen=True)
class Examples:
    """The rated words that a space has: unit vectors `x`, and ratings `y` with NaN for missing."""

    words: list[str]
    attributes: list[str]
    domains: list[str]
    x: Floats
    y: Floats
    dropped: list[Dropped]
    notes: list[str]

    @classmethod
    def of(cls, space: Space, norms: Norms) -> Examples:
        coverage = cover(space.name, space, norms.words)
        x, y = coverage.vectors(coverage.mask), norms.ratings[coverage.mask]
        check_memory(40 * x.size, f"A mapping of {len(x):,} words", "Use a subset of the words.")
        enough = np.isfinite(y).sum(axis=0) >= MIN_WORDS
        kept = [name for name, used in zip(norms.attributes, enough, strict=True) if used]
        notes = [*norms.notes, *coverage.notes, *norms.constant_columns()]
        if thin := [name for name in norms.attributes if name not in kept]:
            notes.append(f"Left out, as fewer than {MIN_WORDS} words have them: {some(thin)}.")
        if not kept or not np.nanstd(y[:, enough], axis=0).max() > 1e-12:
            raise InputError(f"No attribute of {norms.name} varies over enough words. {notes[-1]}")
        return cls(
            [word for word, used in zip(norms.words, coverage.mask, strict=True) if used],
            kept,
            [norms.domain_of(name) for name in kept],
            x / np.linalg.norm(x, axis=1, keepdims=True),
            y[:, enough],
            coverage.dropped,
            notes,
        )


@dataclass(frozen=True, eq=False)
class Mapper:
    """A mapping from the space `source` to attributes, each of which has a domain."""

    source: Space
    layers: list[Layer]
    attributes: Sequence[str]
    domains: Sequence[str]
    record: dict[str, Any]

    def predict(self, vectors: Vectors) -> Floats:
        """(words, dims) to (words, attributes)."""
        return forward(self.layers, unit_rows(vectors).astype(np.float64))

    def profile(self, *texts: str) -> Profiles:
        """The profiles of words or phrases. A phrase with no vector of its own is composed."""
        if not texts:
            raise InputError("Give at least one word or phrase.")
        found = phrase_vectors(self.source, texts)
        if missing := [text for text in texts if text not in found]:
            known = find_keys(self.source.keys, lookups(missing[:1]))
            word = next((word for word in missing[0].split() if word not in known), missing[0])
            hint = suggest(word, self.source.keys[:50_000])
            raise NotFoundError(f'{self.source.name} has no vector for "{word}".{hint}')
        values = self.predict(np.array([found[text].vector for text in texts]))
        notes = [f'"{text}" is {found[text].made}.' for text in texts if found[text].made]
        return Profiles.of(texts, values, self.attributes, self.domains, notes)

    def to_space(self, name: str, **record: Any) -> Space:
        """The form in which a mapping is stored: each word's profile, with the weights beside."""
        rows = np.flatnonzero(self.source.vectors.any(axis=1))
        blocks = np.array_split(rows, 1 + len(rows) // 20_000)
        profiles = [self.predict(self.source.vectors[block]).astype(np.float32) for block in blocks]
        arrays = {
            f"{part}-{number}": array
            for number, layer in enumerate(self.layers)
            for part, array in layer._asdict().items()
        }
        names = {"attributes": list(self.attributes), "domains": list(self.domains)}
        keys = [self.source.keys[row] for row in rows.tolist()]
        return Space(name, keys, np.concatenate(profiles), self.record | names | record, arrays)

    @classmethod
    def load(cls, stored: SpaceLike, source: SpaceLike | None = None) -> Mapper:
        """A stored mapping, with the space that it was fitted on."""
        stored = as_space(stored)
        fitted_on, record, arrays = source_of(stored), stored.record, stored.arrays
        source = as_space(fitted_on if source is None else source)
        layers = [
            Layer(arrays[f"weights-{n}"], arrays[f"bias-{n}"]) for n in range(len(arrays) // 2)
        ]
        mapper = cls(source, layers, record["attributes"], record["domains"], record)
        keys = [key for key in stored.keys[:100] if key in source]
        if source.dims != len(layers[0].weights) or not (
            keys and np.allclose(mapper.predict(source.take(keys)), stored.take(keys), 1e-3, 1e-3)
        ):
            raise ConflictError(
                f"{source.name} has changed since {stored.name} was fitted on it. Map it again."
            )
        return mapper


def source_of(stored: Space) -> str:
    if stored.record.get("method") != "map":
        raise InputError(f"{stored.name} is not a mapping. `denota map --name` stores one.")
    return str(check_format(stored.record, FORMAT, f"The mapping {stored.name}")["inputs"][0])


def fit_mapping(
    space: SpaceLike, norms: NormsLike, *, progress: Progress = unwatched, **options: Any
) -> Mapper:
    """Fit on all the rated words. The options are `MappingOptions`'s."""
    chosen, space, norms = MappingOptions.of(options), as_space(space), as_norms(norms)
    examples = Examples.of(space, norms)
    layers = fit(chosen.model, examples.x, examples.y, chosen.penalty, chosen.seed, progress)
    record = {
        "format": FORMAT,
        "method": "map",
        **chosen.model_dump(include={"model", "penalty", "seed"}),
        "inputs": [space.name, norms.name],
        "words": len(examples.words),
    }
    return Mapper(space, layers, examples.attributes, examples.domains, record)
