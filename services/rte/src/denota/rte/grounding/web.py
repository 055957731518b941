"""Grounding phrases in Openverse's photos, for someone with no pool."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from denota.core.errors import UnavailableError
from denota.core.queries import as_query
from denota.core.settings import DEFAULT_MODELS, Settings
from denota.core.space import unit_rows
from denota.core.store import Store
from denota.embedder import encode, thumbnail
from denota.embedder.web import Hit, Openverse, WebSettings, cache_key, digest_of, usable
from denota.rte.grounding.photos import PHOTOS_PER_PHRASE, Grounded, Photo, Setup


def thumbnail_key(photo: str) -> str:
    """Under a hash of its own, so that no caller can name a download, only its thumbnail."""
    return cache_key(digest_of(f"thumbnail {photo}"))


class WebPhotos:
    setup = Setup(encoder=DEFAULT_MODELS["image"], retrieval="openverse")

    def __init__(self, settings: Settings | None = None) -> None:
        self._settings = settings or Settings()
        self._store = Store(self._settings.store)
        self._site = Openverse(WebSettings(), self._store)

    def ground(self, phrases: Sequence[str]) -> list[Grounded]:
        queries = list(map(as_query, phrases))
        return list(map(self._ground, phrases, queries))

    def denote(self, phrases: Sequence[str]) -> None:
        """A search gives too few photos to set a phrase's own against."""

    def _ground(self, phrase: str, query: str) -> Grounded:
        check, skipped = partial(thumbnail, settings=self._settings), list[str]()
        found = list(usable(self._site, query, PHOTOS_PER_PHRASE, check, skipped))
        if not found and skipped:
            raise UnavailableError(f"Openverse has photos, but none could be fetched. {skipped[0]}")
        if not found:
            return Grounded(phrase, (), np.empty((0, 0), np.float32))
        files = [data for _, data in found]
        vectors = encode(files, "image", self.setup.encoder, settings=self._settings)
        return Grounded(phrase, tuple(self._photo(*one) for one in found), unit_rows(vectors))

    def _photo(self, hit: Hit, data: bytes) -> Photo:
        name = digest_of(hit.link)
        self._store.put(thumbnail_key(name), thumbnail(data, self._settings))
        return Photo(
            key=hit.id,
            url=f"/v1/photos/web/{name}",
            caption=hit.title or None,
            licence=hit.licence,
            credit=f"{hit.credit} ({hit.page})",
        )
