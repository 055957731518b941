"""Which words a space has a usable vector for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Union

import numpy as np

from denota.analysis.arrays import Floats, Indices, Mask
from denota.analysis.patterns import is_pattern, matches, suggesting_pattern
from denota.analysis.results import Dropped
from denota.core import Space, open_catalog
from denota.core.errors import InputError
from denota.core.space import Vectors, unit_rows
from denota.core.tables.frames import is_frame
from denota.core.wording import some

if TYPE_CHECKING:
    from pandas import DataFrame

SpaceLike = Union[Space, "DataFrame", str, Path]
"""A space, a pandas table with the keys as its index, a stored space's name, or a vector file."""
Spaces = SpaceLike | Sequence[SpaceLike] | Mapping[str, SpaceLike]

MIN_WORDS = 8
SHARED_FRACTION = 0.05


def as_space(space: SpaceLike) -> Space:
    if isinstance(space, Space):
        return space
    if isinstance(space, str | Path):
        with suggesting_pattern(str(space), catalog := open_catalog()):
            return catalog.open(space)
    if not is_frame(space):
        raise InputError(
            "A space is a `Space`, a pandas table, a stored space's name or a file's path, "
            f"not a {type(space).__name__}."
        )
    if texts := [str(name) for name, kind in space.dtypes.items() if kind.kind not in "biuf"]:
        raise InputError(
            f"A table of vectors has the keys as its index, and numbers in every column. "
            f"These columns have something else: {some(texts)}."
        )
    whole = space.select_dtypes("integer")
    if len(whole) >= MIN_WORDS and (steps := (whole.diff().iloc[1:] == 1).all()).any():
        numberings = some(map(str, steps.index[steps]))
        raise InputError(f"These columns only number the rows, so drop them: {numberings}.")
    return Space("table", space.index, space.to_numpy(np.float32, na_value=np.nan))


def named_spaces(spaces: Spaces) -> dict[str, Space]:
    """Spaces by the names that results give them. A repeated name gets a number.

    A pattern, such as `gpt.*`, stands for the stored spaces that it matches.
    """
    if isinstance(spaces, Mapping):
        return {name: as_space(space) for name, space in spaces.items()}
    named: dict[str, Space] = {}
    if isinstance(spaces, str) or not isinstance(spaces, Sequence | Set | Iterator):
        spaces = [spaces]
    for space in (as_space(one) for given in spaces for one in _matching(given)):
        named[f"{space.name} ({len(named) + 1})" if space.name in named else space.name] = space
    return named


def _matching(space: SpaceLike) -> Sequence[SpaceLike]:
    if isinstance(space, str) and is_pattern(space) and not Path(space).is_file():
        return matches(space, open_catalog())
    return [space]


def is_scalar(space: Space) -> bool:
    """A space of one column, such as concreteness, has magnitudes and no directions."""
    return space.dims == 1


def standardized(vectors: Floats) -> Floats:
    """Each dimension with mean 0 and deviation 1. A constant one becomes 0."""
    deviations = np.where(np.ptp(vectors, axis=0) > 0, vectors.std(axis=0), np.inf)
    return (vectors - vectors.mean(axis=0)) / deviations


def normalised(vectors: Vectors) -> Vectors:
    """Rows of length 1. One column, of which that would leave only signs, is standardised."""
    if vectors.shape[1] == 1:
        return standardized(vectors.astype(np.float64)).astype(np.float32)
    return unit_rows(vectors)


def plain(word: str) -> str:
    return " ".join(word.replace("_", " ").casefold().split())


def find_keys(keys: Iterable[str], words: Iterable[str]) -> dict[str, str]:
    """Each word's key: itself, else its lower case, else one that differs by case or `_`."""
    wanted = {word: plain(word) for word in words}
    spellings: dict[str, list[str]] = {form: [] for form in wanted.values()}
    for key in keys:
        if (form := plain(key)) in spellings:
            spellings[form].append(key)
    return {
        word: min(found, key=lambda key: (key != word, key != key.lower()))
        for word, form in wanted.items()
        if (found := spellings[form])
    }


@dataclass(frozen=True)
class Coverage:
    """A space laid over a list of words. `rows` is -1 where it has nothing usable."""

    space: Space
    rows: Indices
    dropped: list[Dropped]
    notes: list[str]

    @property
    def mask(self) -> Mask:
        return self.rows >= 0

    def vectors(self, words: Mask) -> Floats:
        return self.space.vectors[self.rows[words]].astype(np.float64)


def cover(name: str, space: Space, words: Sequence[str], distance: str = "cosine") -> Coverage:
    """Look words up. Zero vectors, which stand for unknown words in many files, are dropped."""
    keys, rows, dropped = find_keys(space.keys, words), np.full(len(words), -1), []
    for position, word in enumerate(words):
        if word not in keys:
            reason = "no vector"
        elif is_scalar(space):
            reason = ""
        elif not space[keys[word]].any():
            reason = "zero vector"
        elif distance == "correlation" and not np.ptp(space[keys[word]]):
            reason = "constant vector"
        else:
            reason = ""
        if reason:
            dropped.append(Dropped(source=name, word=word, reason=reason))
        else:
            rows[position] = space.row(keys[word])
    if (usable := int((rows >= 0).sum())) < MIN_WORDS:
        unusable = sum(one.reason != "no vector" for one in dropped)
        flat = f"{unusable:,} of its vectors are zero or constant. " if unusable else ""
        raise InputError(
            f"Too few common words: {name} has a usable vector for {usable} of the {len(words):,}, "
            f"and at least {MIN_WORDS} are needed. {flat}"
            f"Its keys look like {some(space.keys[:3])}; the words, like {some(words[:3])}."
        )
    return Coverage(space, rows, dropped, _shared_vectors(name, space, np.unique(rows[rows >= 0])))


def _shared_vectors(name: str, space: Space, rows: Indices) -> list[str]:
    groups: dict[bytes, list[str]] = {}
    for row in rows:
        groups.setdefault(space.vectors[row].tobytes(), []).append(space.keys[row])
    if len(groups) == 1:
        raise InputError(f"In {name}, all {len(rows):,} words share one vector.")
    if is_scalar(space) or len(groups) >= (1 - SHARED_FRACTION) * len(rows):
        return []
    largest = max(groups.values(), key=len)
    return [
        f"{name} has only {len(groups):,} distinct vectors for {len(rows):,} words, so it cannot "
        "tell many of them apart; its table may be pruned. These share one vector: "
        f"{some(largest, 6)}."
    ]
