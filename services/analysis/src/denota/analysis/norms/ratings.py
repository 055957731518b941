"""Words by attributes, with the attributes grouped into domains."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from denota.analysis.arrays import Floats, Mask
from denota.analysis.coverage import plain
from denota.core.errors import InputError, suggest
from denota.core.wording import some

if TYPE_CHECKING:
    import pandas as pd

OVERALL = "all"


@dataclass(frozen=True, eq=False, repr=False)
class Norms:
    """`ratings` is (words, attributes), with NaN where a rating is missing.

    A word may have several rows, one for each sense. `labels` are the table's text columns.
    """

    name: str
    words: Sequence[str]
    attributes: Sequence[str]
    ratings: Floats
    domains: Mapping[str, Sequence[str]] = field(default_factory=dict)
    labels: Mapping[str, Sequence[str]] = field(default_factory=dict)
    notes: Sequence[str] = ()

    def __repr__(self) -> str:
        size = f"{len(self.words)} words, {len(self.attributes)} attributes"
        return f"Norms({self.name!r}, {size}, {len(self.domains)} domains)"

    def columns(self) -> dict[str, list[int]]:
        """Each domain's columns, and last all of them as `OVERALL`."""
        groups = {**self.domains, OVERALL: self.attributes}
        return {name: [self.attributes.index(a) for a in group] for name, group in groups.items()}

    def domain_of(self, attribute: str) -> str:
        return next((name for name, group in self.domains.items() if attribute in group), OVERALL)

    def constant_columns(self) -> list[str]:
        """A note on the attributes that do not vary, if there are any."""
        columns = zip(self.attributes, self.ratings.T, strict=True)
        flat = [name for name, cells in columns if len(np.unique(cells[np.isfinite(cells)])) < 2]
        if not flat:
            return []
        return [f"{self.name}: these columns are constant, and tell nothing: {some(flat)}."]

    def subset(self, *labels: str, words: Iterable[str] | None = None) -> Norms:
        """The rows that have every one of the labels, and are among `words` if that is given.

        A label is a value of a text column, such as `concrete`, `noun` or `animal`.
        `noun,adjective` means either, and `Category=place` looks in one column only.
        """
        keep, notes = np.ones(len(self.words), bool), list(self.notes)
        for label in labels:
            keep &= self._labelled(label)
        if words is not None:
            words = [words] if isinstance(words, str) else words
            listed, rated = dict.fromkeys(map(plain, words)), list(map(plain, self.words))
            keep &= [word in listed for word in rated]
            if unrated := sorted(listed.keys() - rated):
                notes.append(f"{len(unrated):,} listed words have no ratings: {some(unrated)}.")
        if not keep.any():
            raise InputError(f"No word of {self.name} is in that subset.")
        rows = np.flatnonzero(keep).tolist()
        return replace(
            self,
            words=[self.words[row] for row in rows],
            ratings=self.ratings[rows],
            labels={name: [cells[row] for row in rows] for name, cells in self.labels.items()},
            notes=notes,
        )

    def _labelled(self, label: str) -> Mask:
        column, _, values = label.rpartition("=")
        columns = [
            cells for name, cells in self.labels.items() if plain(column) in ("", plain(name))
        ]
        if not columns:
            raise InputError(
                f'{self.name} has no text column to find "{label}" in. '
                f"Its text columns are: {some(list(self.labels)) or 'none'}."
            )
        cells = np.array([[plain(cell) for cell in cells] for cells in columns])
        found = np.zeros(len(self.words), bool)
        for value in map(plain, values.split(",")):
            if not (matches := cells == value).any():
                hint = suggest(value, map(str, np.unique(cells)))
                raise InputError(f'No word of {self.name} is labelled "{value}".{hint}')
            found |= matches.any(axis=0)
        return found

    def to_pandas(self) -> pd.DataFrame:
        import pandas as pd

        index = pd.Index(self.words, name="word")
        return pd.DataFrame(self.ratings, index, self.attributes).assign(**self.labels)

    def _repr_html_(self) -> str:
        return self.to_pandas().to_html(max_rows=10, max_cols=14, na_rep="", show_dimensions=True)
