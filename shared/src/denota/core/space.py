"""The one currency: keyed float32 vectors, with a record of how they were made."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from denota.core.errors import InputError, NotFoundError, suggest
from denota.core.text import nfc
from denota.core.wording import counted

if TYPE_CHECKING:
    from gensim.models import KeyedVectors
    from pandas import DataFrame

Vectors = NDArray[np.float32]


class Neighbor(NamedTuple):
    key: str
    cosine: float


def unit_rows(vectors: Vectors) -> Vectors:
    """Each row scaled to length 1. A zero row stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    lengths[lengths == 0] = 1
    scaled: Vectors = vectors / lengths
    return scaled


class Space:
    """Immutable vectors, one row for each key.

    `record` says how they were made, as JSON. `arrays` holds what belongs with them, such as
    the codebook of a bag of audio words.

    >>> space = Space("toy", ["cat", "dog", "car"], [[1, 0], [1, 1], [-1, 0]])
    >>> space.neighbors("cat", k=1)[0].key
    'dog'
    """

    def __init__(
        self,
        name: str,
        keys: Iterable[str],
        vectors: ArrayLike,
        record: Mapping[str, Any] | None = None,
        arrays: Mapping[str, NDArray[Any]] | None = None,
    ) -> None:
        self.name = name
        self.keys = tuple(nfc(str(key)) for key in keys)
        with np.errstate(over="ignore"):
            matrix = np.asarray(vectors, dtype=np.float32)
        # The caller could still write to its own array; a read-only one is safe to share.
        self.vectors: Vectors = matrix.copy() if matrix.flags.writeable else matrix
        self.vectors.flags.writeable = False
        self.record = dict(record or {})
        self.arrays = dict(arrays or {})
        self._rows = {key: row for row, key in enumerate(self.keys)}
        self._check()

    def _check(self) -> None:
        if not self.keys or self.vectors.size == 0:
            raise InputError(f"{self.name} holds no vectors.")
        if self.vectors.ndim != 2 or len(self.vectors) != len(self.keys):
            raise InputError(
                f"{self.name} has {len(self.keys)} keys but vectors of shape "
                f"{self.vectors.shape}; expected one row for each key."
            )
        if len(self._rows) < len(self.keys):
            key, count = Counter(self.keys).most_common(1)[0]
            raise InputError(
                f'{self.name} has duplicate keys: "{key}" occurs {count} times. '
                "When importing, you can ask to keep the first row of each key (--keep-first)."
            )
        finite = np.isfinite(self.vectors).all(axis=1)
        if not finite.all():
            raise InputError(
                f"{self.name} has {counted(int((~finite).sum()), 'vector')} "
                "with a value that is not finite, "
                f'the first for "{self.keys[finite.argmin()]}".'
            )

    def __len__(self) -> int:
        return len(self.keys)

    def __contains__(self, key: str) -> bool:
        return nfc(key) in self._rows

    def __getitem__(self, key: str) -> Vectors:
        vector: Vectors = self.vectors[self.row(key)]
        return vector

    def __repr__(self) -> str:
        return f"Space({self.name!r}, {len(self)} keys, {self.dims} dims)"

    def _repr_html_(self) -> str:
        start = Space(self.name, self.keys[:5], self.vectors[:5], self.record).to_pandas()
        made = (self.record.get(field) for field in ("method", "model", "layer"))
        facts = [f"{len(self):,} keys", f"{self.dims:,} dimensions", *map(str, filter(None, made))]
        table = start.to_html(max_cols=8, float_format="{:.3f}".format)
        return f"<p><b>{escape(self.name)}</b>: {escape(', '.join(facts))}</p>{table}"

    def to_pandas(self) -> DataFrame:
        """A row for each key. A mapping's columns are its attributes."""
        import pandas as pd

        index = pd.Index(self.keys, name="key")
        return pd.DataFrame(self.vectors, index, self.record.get("attributes"), copy=True)

    def to_gensim(self) -> KeyedVectors:
        from gensim.models import KeyedVectors

        vectors = KeyedVectors(self.dims)
        vectors.add_vectors(list(self.keys), self.vectors.copy())
        return vectors

    @property
    def dims(self) -> int:
        return int(self.vectors.shape[1])

    def row(self, key: str) -> int:
        if key not in self:
            hint = suggest(key, self.keys[:50_000])
            raise NotFoundError(f'{self.name} has no key "{key}".{hint}')
        return self._rows[nfc(key)]

    def take(self, keys: Iterable[str]) -> Vectors:
        """The vectors of these keys, in this order: (keys, dims)."""
        return self.vectors[[self.row(key) for key in keys]]

    def nearest(self, vector: ArrayLike, k: int = 10, skip: Iterable[str] = ()) -> list[Neighbor]:
        """The `k` keys closest to a vector by cosine. Zero rows are left out."""
        query = np.asarray(vector, dtype=np.float32)
        if not query.any():
            raise InputError("A zero vector has no direction, so it has no neighbours.")
        lengths = np.sqrt(np.einsum("ij,ij->i", self.vectors, self.vectors))
        usable = lengths > 0
        usable[[self.row(key) for key in skip if key in self]] = False
        rows = np.flatnonzero(usable)
        cosines = ((self.vectors @ unit_rows(query))[rows] / lengths[rows]).clip(-1, 1)
        best = np.argsort(-cosines, kind="stable")[:k]
        return [Neighbor(self.keys[rows[i]], float(cosines[i])) for i in best]

    def neighbors(self, key: str, k: int = 10) -> list[Neighbor]:
        """The `k` other keys closest to this one."""
        return self.nearest(self[key], k, skip=[key])
