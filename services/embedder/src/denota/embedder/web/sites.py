"""Openverse and Freesound: their searches, page by page, and their files."""

from __future__ import annotations

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, NamedTuple

import httpx
from pydantic import BaseModel, Field, PositiveInt, ValidationError

from denota.core.errors import InputError, UnavailableError
from denota.core.settings import EnvSettings
from denota.core.store import Store
from denota.embedder.web.credentials import ClientCredentials, Key
from denota.embedder.web.fetching import Fetcher, Terms

CACHE = "cache/" + hashlib.sha256(b"web 1").hexdigest()[:24]
"""In the form of the content cache, so that it expires with the rest."""
_REGISTER = "DENOTA_OPENVERSE_CLIENT_ID and DENOTA_OPENVERSE_CLIENT_SECRET"
OPENVERSE_ANONYMOUS = Terms(
    calls_a_minute=20,
    when_busy="Openverse allows anonymous callers 200 searches a day. "
    f"For more, register with it and set {_REGISTER}.",
)
OPENVERSE_REGISTERED = Terms(
    calls_a_minute=100,
    when_refused=f"A token lasts 12 hours. Denota renews it if you set {_REGISTER}.",
)
FREESOUND = Terms(calls_a_minute=60)


class WebSettings(EnvSettings):
    openverse_url: str = "https://api.openverse.org"
    openverse_client_id: str | None = None
    openverse_client_secret: str | None = Field(default=None, repr=False)
    openverse_token: str | None = Field(default=None, repr=False)
    freesound_url: str = "https://freesound.org"
    freesound_key: str | None = Field(default=None, repr=False)
    max_download_bytes: PositiveInt = 20 << 20


class Hit(BaseModel, frozen=True, coerce_numbers_to_str=True):
    """`link` leads to the file, and `page` to where it is published."""

    id: str
    title: str
    link: str
    page: str
    licence: str
    credit: str


class Page(NamedTuple):
    results: list[Any]
    last: bool


def cache_key(digest: str) -> str:
    return f"{CACHE}/{digest[:2]}/{digest[2:]}"


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


class Site(ABC):
    """Searches and files are cached in the store, so nothing is asked for twice."""

    name: str
    max_pages: int

    def __init__(self, fetcher: Fetcher, store: Store) -> None:
        self._fetcher, self._store = fetcher, store

    def search(self, query: str) -> Iterator[Hit]:
        """Each hit once, best first. A page is asked for only when the one before runs out."""
        seen = set()
        for number in range(1, self.max_pages + 1):
            page = self._page(self._address(query, number))
            for result in page.results:
                try:
                    hit = self._hit(result)
                except (KeyError, TypeError, AttributeError, ValidationError):
                    continue  # Without a file or a licence, it is of no use.
                if hit.id not in seen:
                    seen.add(hit.id)
                    yield hit
            if page.last or not page.results:
                return

    def download(self, hit: Hit) -> bytes:
        key = cache_key(digest_of(hit.link))
        if (data := self._store.find(key)) is None:
            self._store.put(key, data := self._fetcher.get(hit.link))
        return data

    def _page(self, address: str) -> Page:
        key = cache_key(digest_of(address))
        cached = self._store.find(key)
        body = cached or self._fetcher.call(address)
        try:
            document = json.loads(body)
            page = Page(list(document["results"]), self._is_last(document))
        except (ValueError, KeyError, TypeError):
            raise UnavailableError(f"{self.name} did not answer with search results.") from None
        if not cached:
            self._store.put(key, body)
        return page

    @abstractmethod
    def _address(self, query: str, page: int) -> str: ...

    @abstractmethod
    def _is_last(self, document: Any) -> bool: ...

    @abstractmethod
    def _hit(self, result: Any) -> Hit: ...


class Openverse(Site):
    """It gives anonymous callers 20 results a page and 240 in all."""

    name, max_pages = "Openverse", 12

    def __init__(self, settings: WebSettings, store: Store) -> None:
        auth = self._auth(settings)
        terms = OPENVERSE_REGISTERED if auth else OPENVERSE_ANONYMOUS
        fetcher = Fetcher(settings.openverse_url, auth, terms, settings.max_download_bytes)
        super().__init__(fetcher, store)

    @staticmethod
    def _auth(settings: WebSettings) -> httpx.Auth | None:
        client, secret = settings.openverse_client_id, settings.openverse_client_secret
        if client and secret:
            url = f"{settings.openverse_url.rstrip('/')}/v1/auth_tokens/token/"
            return ClientCredentials(url, client, secret)
        if client or secret:
            raise InputError(f"Set both {_REGISTER}, or neither.")
        return Key(f"Bearer {settings.openverse_token}") if settings.openverse_token else None

    def _address(self, query: str, page: int) -> str:
        return self._fetcher.address("v1/images/", {"q": query, "page": page, "page_size": 20})

    def _is_last(self, document: Any) -> bool:
        return document["page"] >= document["page_count"]

    def _hit(self, result: Any) -> Hit:
        title, creator = result.get("title") or "", result.get("creator") or "an unknown creator"
        return Hit(
            id=result["id"],
            title=title,
            link=result.get("thumbnail") or result["url"],
            page=result["foreign_landing_url"],
            licence=result.get("license_url") or result["license"],
            credit=result.get("attribution") or f'"{title}" by {creator}',
        )


class Freesound(Site):
    """It gives 150 results a page. A key gives the MP3 previews."""

    name, max_pages = "Freesound", 10

    def __init__(self, settings: WebSettings, store: Store) -> None:
        if not settings.freesound_key:
            raise InputError(
                "Freesound needs a key. Get one at https://freesound.org/apiv2/apply "
                "and put it in DENOTA_FREESOUND_KEY."
            )
        key = Key(f"Token {settings.freesound_key}")
        fetcher = Fetcher(settings.freesound_url, key, FREESOUND, settings.max_download_bytes)
        super().__init__(fetcher, store)

    def _address(self, query: str, page: int) -> str:
        wanted = {"fields": "id,name,url,username,license,previews", "filter": "duration:[0 TO 60]"}
        paging = {"page": page, "page_size": 150}
        return self._fetcher.address("apiv2/search/", {"query": query, **wanted, **paging})

    def _is_last(self, document: Any) -> bool:
        return not document["next"]

    def _hit(self, result: Any) -> Hit:
        return Hit(
            id=result["id"],
            title=result["name"],
            link=result["previews"]["preview-hq-mp3"],
            page=result["url"],
            licence=result["license"],
            credit=f'"{result["name"]}" by {result["username"]}, from Freesound',
        )
