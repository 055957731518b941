"""A fitted mapping, and the profiles that it gives."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import numpy as np

from denota.analysis.arrays import Floats
from denota.analysis.brain.responses import Responses, Subjectwise
from denota.analysis.coverage import SpaceLike, as_space, find_keys, is_scalar
from denota.analysis.machine import check_memory
from denota.analysis.mapping.examples import Examples
from denota.analysis.mapping.options import MappingOptions
from denota.analysis.mapping.regression import Layer, Training, fit, forward
from denota.analysis.mapping.validation import shares_penalty
from denota.analysis.norms import NormsLike
from denota.analysis.phrasing import lookups, phrase_vectors
from denota.analysis.progress import Progress, unwatched
from denota.analysis.results import Result, Row
from denota.core.errors import ConflictError, InputError, NotFoundError, suggest
from denota.core.space import Space, Vectors, unit_rows
from denota.core.store import check_format

FORMAT = 2
"""Format 2 takes a space of one column as it is. Other mappings are still written as 1."""
ONLY_ONE = "A stored mapping is from one space, not standardised, to ratings or to one subject."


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
        raw = is_scalar(self.source) and self.record["format"] > 1
        return forward(self.layers, (vectors if raw else unit_rows(vectors)).astype(np.float64))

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
        rows = np.flatnonzero(self.source.vectors.any(axis=1) | is_scalar(self.source))
        needed, advice = 12 * len(rows) * len(self.attributes), "Map a space with fewer words."
        check_memory(needed, f"The profiles of {len(rows):,} words", advice)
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
        fitted_on = source_of(stored := as_space(stored))
        source = as_space(fitted_on if source is None else source)
        check_unchanged(source, stored)
        return cls.of(stored, source)

    @classmethod
    def of(cls, stored: Space, source: Space) -> Mapper:
        """`load` for excerpts of the two spaces, of which only the shared rows can be checked."""
        record, arrays = stored.record, stored.arrays
        layers = [
            Layer(arrays[f"weights-{n}"], arrays[f"bias-{n}"]) for n in range(len(arrays) // 2)
        ]
        mapper = cls(source, layers, record["attributes"], record["domains"], record)
        keys = [key for key in stored.keys[:100] if key in source]
        if source.dims != len(layers[0].weights) or not (
            keys and np.allclose(mapper.predict(source.take(keys)), stored.take(keys), 1e-3, 1e-3)
        ):
            raise _changed(source, stored)
        return mapper


def source_of(stored: Space) -> str:
    if stored.record.get("method") != "map":
        raise InputError(f"{stored.name} is not a mapping. `denota map --name` stores one.")
    return str(check_format(stored.record, FORMAT, f"The mapping {stored.name}")["inputs"][0])


def fingerprint(space: Space) -> str:
    """Of a space's keys and vectors."""
    digest = sha256(json.dumps(space.keys).encode())
    digest.update(np.ascontiguousarray(space.vectors).data)
    return digest.hexdigest()


def check_unchanged(source: Space, stored: Space) -> None:
    """Mappings of release 0.2.0 and before have no fingerprint."""
    if (expected := stored.record.get("fingerprint")) and expected != fingerprint(source):
        raise _changed(source, stored)


def _changed(source: Space, stored: Space) -> ConflictError:
    return ConflictError(
        f'The space "{source.name}" has changed since the mapping "{stored.name}" was fitted '
        "on it. Map it again."
    )


def fit_mapping(
    space: SpaceLike,
    norms: NormsLike | Responses | None = None,
    *,
    responses: Subjectwise | None = None,
    progress: Progress = unwatched,
    **options: Any,
) -> Mapper:
    """Fit on all the ratings, or one subject's responses. The options are `MappingOptions`'s."""
    chosen, space = MappingOptions.of(options), as_space(space)
    examples = Examples.of({space.name: space}, norms, responses, chosen)
    measured, *others = examples.measured
    if others or chosen.standardize:
        raise InputError(ONLY_ONE)
    pools = [len(measured.columns)] if shares_penalty(examples, chosen) else None
    units = np.unique(measured.units, return_inverse=True)[1]
    training = Training(examples.features(space.name, chosen), measured.values, units, pools)
    layers = fit(training, chosen, progress)
    if is_scalar(space):  # The first layer takes over the standardising.
        values = examples.vectors[space.name]
        weights = layers[0].weights / values.std()
        layers[0] = Layer(weights, layers[0].bias - values.mean() * weights[0])
    record = {
        "format": FORMAT if is_scalar(space) else 1,
        "method": "map",
        **chosen.model_dump(include={"model", "penalty", "seed"}),
        "inputs": [space.name, measured.name],
        "words": len(examples.words),
        "fingerprint": fingerprint(space),
    }
    return Mapper(space, layers, measured.columns, measured.domains, record)
