"""A pool in memory: photos that phrases can be looked up in."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from pydantic import BaseModel

from denota.core.queries import as_query
from denota.core.settings import Settings
from denota.core.space import Vectors, unit_rows
from denota.rte.grounding.photos import Grounded, Photo, Setup
from denota.rte.grounding.retrieval import CaptionIndex, Match, PixelIndex

FORMAT = 1
REMEMBERED_PHRASES = 20_000


class PoolInfo(BaseModel, frozen=True):
    """A stored pool's manifest. `reader` is the text model at the revision that made the index."""

    format: int = FORMAT
    name: str
    photos: int
    captions: int
    setup: Setup
    reader: str
    sources: list[str]
    created: datetime
    data: str


class Entry(NamedTuple):
    """`number` names the photo's thumbnail."""

    key: str
    number: int
    captions: Sequence[str] = ()
    licence: str | None = None
    credit: str | None = None


@dataclass(frozen=True)
class Contents:
    """`vectors` has a unit row for each entry. `index` has one for each caption, in order, or in
    a pool without captions for each entry.
    """

    entries: Sequence[Entry]
    vectors: Vectors
    index: Vectors


class Pool:
    """Safe to share between threads."""

    def __init__(self, info: PoolInfo, contents: Contents, settings: Settings) -> None:
        self.info, self.setup, self.contents, self._settings = info, info.setup, contents, settings
        self._captions = [caption for entry in contents.entries for caption in entry.captions]
        self._index: CaptionIndex | PixelIndex
        if self._captions:
            photos = [row for row, entry in enumerate(contents.entries) for _ in entry.captions]
            self._index = CaptionIndex(self._captions, photos, contents.index)
        else:
            self._index = PixelIndex(contents.index)
        self._remembered: OrderedDict[str, list[Match]] = OrderedDict()
        self._searching = threading.Lock()

    def read(self, queries: Sequence[str]) -> Vectors:
        """A unit row for each query, in the index's space."""
        from denota.embedder import encode  # The client needs this module's types, but no encoder.

        prompts = list(map(self._index.prompt.format, queries))
        return unit_rows(encode(prompts, "text", self.info.reader, settings=self._settings))

    def search(self, phrases: Sequence[str]) -> list[list[Match]]:
        """Up to ten good matches for each phrase, best first."""
        queries = list(map(as_query, phrases))
        with self._searching:
            if new := [query for query in dict.fromkeys(queries) if query not in self._remembered]:
                vectors = self.read(new)
                self._remembered.update(
                    zip(new, map(self._index.search, new, vectors), strict=True)
                )
            found = [self._remembered[query] for query in queries]
            while len(self._remembered) > REMEMBERED_PHRASES:
                self._remembered.popitem(last=False)
        return found

    def forget(self) -> None:
        """Drop the remembered searches."""
        with self._searching:
            self._remembered.clear()

    def ground(self, phrases: Sequence[str]) -> list[Grounded]:
        return [
            Grounded(
                phrase,
                tuple(map(self._photo, matches)),
                self.contents.vectors[[match.photo for match in matches]],
            )
            for phrase, matches in zip(phrases, self.search(phrases), strict=True)
        ]

    def _photo(self, match: Match) -> Photo:
        entry = self.contents.entries[match.photo]
        return Photo(
            key=entry.key,
            url=f"/v1/photos/{self.info.data}/{entry.number}",
            caption=None if match.caption is None else self._captions[match.caption],
            score=round(match.score, 4),
            licence=entry.licence,
            credit=entry.credit,
        )
