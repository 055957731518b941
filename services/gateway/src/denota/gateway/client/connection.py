"""Sending requests, and turning refusals back into errors."""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self
from urllib.parse import quote

from denota.core.errors import DenotaError, ForbiddenError, InputError, UnavailableError, error_for

if TYPE_CHECKING:
    import httpx

log = logging.getLogger("denota.client")


def route(*parts: str) -> str:
    """A path under `/v1`, in which each part stays one segment."""
    if any(part in ("", ".", "..") for part in parts):
        raise InputError("A name or an id cannot be empty, or only dots.")
    return "/v1/" + "/".join(quote(part, safe="") for part in parts)


class Connection:
    """`url` is for showing: it lacks any user name and password that the given one had."""

    def __init__(self, url: str = "http://127.0.0.1:8000", api_key: str | None = None) -> None:
        import httpx

        self.url = re.sub(r"(?s)^(\w+://)?.*@", r"\1", url).rstrip("/")
        if not url.startswith(("http://", "https://")):
            raise InputError(
                f'A server\'s URL starts with http:// or https://, unlike "{self.url}".'
            )
        if re.search(r"[/?#].*@", url.partition("://")[2]):
            raise InputError('In a URL\'s password, write "/" as %2F, "?" as %3F and "#" as %23.')
        key = (api_key or os.environ.get("DENOTA_API_KEY", "")).strip()
        try:
            self._http = httpx.Client(
                base_url=url.rstrip("/"),
                headers={b"Authorization": f"Bearer {key}".encode()} if key else {},
                timeout=httpx.Timeout(600, connect=10),
            )
        except httpx.InvalidURL:
            raise InputError(f'"{self.url}" is not a valid URL.') from None

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.url!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    @contextmanager
    def _stream(self, method: str, path: str, **options: Any) -> Iterator[httpx.Response]:
        import httpx

        try:
            with self._http.stream(method, path, **options) as response:
                if not response.is_success:
                    response.read()
                    raise self._refusal(response)
                yield response
        except httpx.TransportError as error:
            raise UnavailableError(f"Cannot reach {self.url}: {error}") from None

    def _refusal(self, response: httpx.Response) -> DenotaError:
        status = response.status_code
        if status == 401:
            return ForbiddenError(
                f"{self.url} needs a valid key: set DENOTA_API_KEY or, in Python, pass `api_key`."
            )
        if "problem+json" in response.headers.get("content-type", ""):
            return error_for(status, response.json()["detail"])
        # A proxy answers 502 or 504 while the server behind it restarts.
        return error_for(503 if status in (502, 504) else status, f"{self.url} answered {status}.")

    def _call(self, method: str, path: str, **options: Any) -> httpx.Response:
        with self._stream(method, path, **options) as response:
            response.read()
            return response

    def _get(self, *parts: str, **query: Any) -> Any:
        return self._call("GET", route(*parts), params=query).json()

    def _listing(self, what: str, **query: Any) -> Any:
        listing = self._get(what, **query)
        for fault in listing["damaged"]:
            log.warning("%s", fault)
        return listing

    def _post(self, *parts: str, **body: Any) -> Any:
        return self._call("POST", route(*parts), json=body).json()
