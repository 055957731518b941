"""A pool in memory: photos that phrases can be looked up in."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import BaseModel, model_validator

from denota.core.queries import as_query
from denota.core.settings import Settings
from denota.core.space import Vectors
from denota.rte.grounding.denotation import Denotation, caption
from denota.rte.grounding.photos import PHOTOS_PER_PHRASE, SIGLIP, Grounded, Photo, Setup
from denota.rte.grounding.reader import REMEMBERED_PHRASES, Reader
from denota.rte.grounding.retrieval import CaptionIndex, Match, PixelIndex, best_places

FORMAT = 2


class PoolInfo(BaseModel, frozen=True):
    """A stored pool's manifest.

    `reader` is the text model at the revision that made the index. `judge` is the SigLIP that
    tells whether a phrase is true of a photo, if the pool has its vectors.
    """

    format: int = FORMAT
    name: str
    photos: int
    captions: int
    setup: Setup
    reader: str
    judge: str | None = None
    sources: list[str]
    created: datetime
    data: str

    @model_validator(mode="before")
    @classmethod
    def _index_serves_the_judge(cls, stored: Any) -> Any:
        """Format 1 has no `judge`, but a pool of it that SigLIP searches has the vectors."""
        if stored.get("format") == 1 and str(stored.get("reader")).startswith(f"{SIGLIP}@"):
            return stored | {"judge": stored["reader"]}
        return stored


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
    a pool without captions for each entry. `judged` has the judge's, for each entry.
    """

    entries: Sequence[Entry]
    vectors: Vectors
    index: Vectors
    judged: Vectors | None = None


class Pool:
    """Safe to share between threads."""

    def __init__(self, info: PoolInfo, contents: Contents, settings: Settings) -> None:
        self.info, self.setup, self.contents = info, info.setup, contents
        self._captions = [text for entry in contents.entries for text in entry.captions]
        index: CaptionIndex | PixelIndex
        if self._captions:
            photos = [row for row, entry in enumerate(contents.entries) for _ in entry.captions]
            index = CaptionIndex(self._captions, photos, contents.index)
        else:
            index = PixelIndex(contents.index)
        self._reader = reader = Reader(info.reader, index.prompt.format, settings)
        self._judge = Reader(info.judge, caption, settings) if info.judge else None
        searching = threading.Lock()

        # It must not refer to the pool, or a pool that is dropped would stay in memory.
        @lru_cache(REMEMBERED_PHRASES)
        def matches(query: str) -> list[Match]:
            with searching:  # The stemmer serves one thread at a time.
                return index.search(query, reader.read([query])[0])

        self._matches = matches

    def search(self, phrases: Sequence[str]) -> list[list[Match]]:
        """Up to ten good matches for each phrase, best first."""
        queries = list(map(as_query, phrases))
        self._reader.learn(queries)  # The model is quicker on them all at once.
        return list(map(self._matches, queries))

    def denote(self, phrases: Sequence[str]) -> list[Denotation] | None:
        if not self._judge or self.contents.judged is None:
            return None
        if not phrases:
            return []
        cosines = self._judge.read(list(map(as_query, phrases))) @ self.contents.judged.T
        return [Denotation(row, best_places(row, PHOTOS_PER_PHRASE)) for row in cosines]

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
