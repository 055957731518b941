"""What a mapping learns from: the items that every space and every subject has."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np

from denota.analysis.arrays import Floats, Mask
from denota.analysis.brain.responses import (
    Responses,
    Subjectwise,
    as_responses,
    common_items,
    describe_responses,
)
from denota.analysis.coverage import MIN_WORDS, cover, is_scalar, plain, standardized
from denota.analysis.machine import check_memory
from denota.analysis.mapping.options import MappingOptions
from denota.analysis.norms import OVERALL, Norms, as_norms
from denota.analysis.provenance import describe_ratings
from denota.analysis.results import Dropped
from denota.core import Space
from denota.core.errors import InputError
from denota.core.wording import some


@dataclass(frozen=True, eq=False)
class Measured:
    """One subject's responses, or the ratings: (items, columns), with NaN for a missing rating.

    Items with the same entry in `units` are always held out together.
    """

    name: str
    columns: Sequence[str]
    domains: Sequence[str]
    values: Floats
    units: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Examples:
    """`vectors` are each space's for the `words`. `methods` describes the data."""

    words: list[str]
    vectors: dict[str, Floats]
    measured: list[Measured]
    are_ratings: bool
    methods: str
    dropped: list[Dropped]
    notes: list[str]

    def features(self, space: str, options: MappingOptions) -> Floats:
        """Unit vectors. A single column has no direction, so it is standardised."""
        vectors = self.vectors[space]
        if options.standardize or vectors.shape[1] == 1:
            return standardized(vectors)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    @classmethod
    def of(
        cls,
        spaces: Mapping[str, Space],
        norms: Any,
        responses: Subjectwise | None,
        options: MappingOptions,
    ) -> Examples:
        """From ratings or from responses. `Responses` may also stand in the ratings' place."""
        if (norms is None) == (responses is None):
            raise InputError("Give either ratings or responses.")
        if not spaces:
            raise InputError("Give at least one space.")
        if isinstance(norms, Responses | list | tuple):
            responses = norms
        if responses is None:
            return _of_ratings(spaces, as_norms(norms), options.groups)
        return _of_responses(spaces, as_responses(responses, groups=options.groups), options.groups)


def _covered(
    spaces: Mapping[str, Space], words: Sequence[str]
) -> tuple[Mask, dict[str, Floats], list[Dropped], list[str]]:
    covers = {name: cover(name, space, words) for name, space in spaces.items()}
    mask = np.logical_and.reduce([one.mask for one in covers.values()])
    if (count := int(mask.sum())) < MIN_WORDS:
        raise InputError(f"Too few common words: the spaces and the data share {count}.")
    widest, total = (how(space.dims for space in spaces.values()) for how in (max, sum))
    needed = count * (8 * total + 48 * min(count, 2 * widest) + 24 * widest)
    check_memory(needed, f"A mapping of {count:,} words", "Use a subset of the words.")
    vectors = {name: one.vectors(mask) for name, one in covers.items()}
    for name, space in spaces.items():
        if is_scalar(space) and not np.ptp(vectors[name]):
            raise InputError(f"{name} has one value for all {count:,} words.")
    dropped = [one for coverage in covers.values() for one in coverage.dropped]
    return mask, vectors, dropped, [note for one in covers.values() for note in one.notes]


def _units(words: Sequence[str], groups: Sequence[str] | None, where: str) -> tuple[str, ...]:
    """Each item's group, or else its word: a word's senses have one vector, so share a fold."""
    forms = list(map(plain, words))
    if groups is None:
        return tuple(forms)
    if unset := [word for word, group in zip(words, groups, strict=True) if not group]:
        raise InputError(f"{where} is empty for {some(unset)}. Give each item a group.")
    first: dict[str, str] = {}
    for form, group in zip(forms, map(plain, groups), strict=True):
        if first.setdefault(form, group) != group:
            raise InputError(f'{where} puts "{form}" in two groups, so no fold could hold it out.')
    if len(set(first.values())) < 2:
        raise InputError(f"{where} has only one group, and folds need two or more.")
    return tuple(first[form] for form in forms)


def _no_column(column: str, where: str, labels: Mapping[str, object]) -> InputError:
    return InputError(
        f'{where} has no column "{column}" to group the folds by. '
        f"Its columns of labels are: {some(labels) or 'none'}."
    )


def _of_ratings(spaces: Mapping[str, Space], norms: Norms, column: str | None) -> Examples:
    mask, vectors, dropped, notes = _covered(spaces, norms.words)
    words, y = list(compress(norms.words, mask)), norms.ratings[mask]
    notes = [*norms.notes, *notes, *norms.constant_columns()]
    used = np.isfinite(y).sum(axis=0) >= MIN_WORDS
    if thin := list(compress(norms.attributes, ~used)):
        notes.append(f"Left out, as fewer than {MIN_WORDS} words have them: {some(thin)}.")
    groups = None
    if column:
        labels = {plain(name): cells for name, cells in norms.labels.items()}
        if plain(column) in labels:
            groups = list(compress(labels[plain(column)], mask))
        elif plain(column) in (attributes := list(map(plain, norms.attributes))):
            used[place := attributes.index(plain(column))] = False
            groups = ["" if np.isnan(number) else str(number) for number in y[:, place]]
        else:
            raise _no_column(column, norms.name, norms.labels)
    if not used.any() or not np.nanstd(y[:, used], axis=0).max() > 1e-12:
        why = " ".join(notes[-1:])
        raise InputError(f"No attribute of {norms.name} varies over enough words. {why}")
    kept = list(compress(norms.attributes, used))
    units = _units(words, groups, f'{norms.name}, column "{column}",')
    measured = Measured(norms.name, kept, list(map(norms.domain_of, kept)), y[:, used], units)
    methods = describe_ratings(norms.name, len(kept))
    return Examples(words, vectors, [measured], True, methods, dropped, notes)


def _of_responses(
    spaces: Mapping[str, Space], subjects: Sequence[Responses], column: str | None
) -> Examples:
    items, unshared = common_items(subjects)
    mask, vectors, dropped, notes = _covered(spaces, items)
    words = list(compress(items, mask))
    subjects = [subject.on(words) for subject in subjects]
    own = [subject.groups(column) if column else None for subject in subjects]
    # Runs may differ between subjects. A column that only some tables have holds for the others.
    if (given := next(filter(None, own), None)) is None and column:
        raise _no_column(column, subjects[0].name, subjects[0].labels)
    measured = [
        Measured(
            one.name,
            one.voxels,
            [OVERALL] * len(one.voxels),
            one.values,
            _units(words, groups or given, f'{one.name}, column "{column}",'),
        )
        for one, groups in zip(subjects, own, strict=True)
    ]
    dropped += [*unshared, *(one for subject in subjects for one in subject.left_out)]
    notes += [note for subject in subjects for note in subject.notes]
    return Examples(words, vectors, measured, False, describe_responses(subjects), dropped, notes)
