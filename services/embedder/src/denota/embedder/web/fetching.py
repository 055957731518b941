"""HTTP requests to an API and to the links that it gives."""

from __future__ import annotations

import ipaddress
import socket
import threading
import time
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import NamedTuple

import httpx

from denota.core.errors import (
    BusyError,
    DenotaError,
    ForbiddenError,
    LimitError,
    UnavailableError,
)

MAX_REDIRECTS = 5
MAX_TRIES = 4
MAX_WAIT_SECONDS = 65
MAX_SECONDS = 120
# A little over a minute, since the API's clock starts when a call arrives.
RATE_WINDOW_SECONDS = 61
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class LinkError(DenotaError):
    """One link is dead or refused. Others may work."""

    status = 502


def is_public(address: str) -> bool:
    found = ipaddress.ip_address(address)
    if isinstance(found, ipaddress.IPv6Address):  # It may only be a wrapper for an IPv4 address.
        translated = ipaddress.IPv4Address(int(found) % 2**32) if found in _NAT64 else None
        found = found.ipv4_mapped or found.sixtofour or translated or found
    return found.is_global and not found.is_multicast


def retry_after(response: httpx.Response, default: float) -> float:
    """The seconds that a response asks us to wait. The header holds a number or a date."""
    value = response.headers.get("retry-after", "").strip()
    if value.isdecimal():
        return int(value)
    with suppress(ValueError, TypeError):
        return max(0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    return default


class Terms(NamedTuple):
    """How many searches an API allows, and what to tell a user whom it stops or does not know."""

    calls_a_minute: int
    when_busy: str = ""
    when_refused: str = "Check the key."


class Fetcher:
    """Talks to the API at `base`, which the operator chose and which alone gets the credentials.

    Any other host must have only public addresses, and is reached at the address that was
    checked, so that a second look-up cannot change the answer.
    """

    def __init__(self, base: str, auth: httpx.Auth | None, terms: Terms, max_bytes: int) -> None:
        self._base, self._auth = httpx.URL(base.rstrip("/") + "/"), auth
        self._terms, self._max_bytes = terms, max_bytes
        self._turn, self._calls = threading.Lock(), deque[float](maxlen=terms.calls_a_minute)
        self._headers = {"User-Agent": f"Denota/{version('denota')}", "Accept-Encoding": "identity"}
        self._tls = httpx.create_ssl_context()

    def address(self, path: str, parameters: Mapping[str, str | int]) -> str:
        return str(self._base.join(path).copy_merge_params(dict(parameters)))

    def call(self, url: str) -> bytes:
        """`get`, once the last minute has room for another call."""
        with self._turn:
            if len(self._calls) == self._calls.maxlen:
                time.sleep(max(0, self._calls[0] + RATE_WINDOW_SECONDS - time.monotonic()))
            self._calls.append(time.monotonic())
        return self.get(url)

    def get(self, link: str) -> bytes:
        try:
            url = httpx.URL(link)
            for _ in range(MAX_REDIRECTS + 1):
                response, body = self._patiently(url)
                if not response.has_redirect_location:
                    return self._checked(url, response, body)
                url = url.join(response.headers["location"])
        except (httpx.InvalidURL, UnicodeError):
            raise LinkError("the link is malformed") from None
        except (httpx.HTTPError, OSError) as error:
            kind = UnavailableError if self._is_api(url) else LinkError
            raise kind(f"Cannot reach {url.host}: {error}") from None
        raise LinkError(f"more than {MAX_REDIRECTS} redirects")

    def _is_api(self, url: httpx.URL) -> bool:
        return (url.scheme, url.netloc) == (self._base.scheme, self._base.netloc)

    def _patiently(self, url: httpx.URL) -> tuple[httpx.Response, bytes]:
        for tried in range(1, MAX_TRIES + 1):
            response, body = self._request(url)
            wait = retry_after(response, default=2**tried)
            if response.status_code not in (429, 503) or wait > MAX_WAIT_SECONDS:
                break
            if tried < MAX_TRIES:
                time.sleep(wait)
        return response, body

    def _checked(self, url: httpx.URL, response: httpx.Response, body: bytes) -> bytes:
        if response.is_success:
            return body
        answered = f"{url.host} answered {response.status_code}"
        if self._is_api(url) and response.status_code in (429, 503):
            seconds = retry_after(response, 0)
            when = f"in {seconds:,.0f} seconds" if seconds else "later"
            advice = self._terms.when_busy if response.status_code == 429 else ""
            message = f"{answered}. Try again {when}; what was fetched is kept. {advice}"
            raise BusyError(message.strip())
        if self._is_api(url) and response.status_code == 401:
            raise ForbiddenError(f"{answered}. {self._terms.when_refused}")
        raise LinkError(answered)

    def _request(self, url: httpx.URL) -> tuple[httpx.Response, bytes]:
        api, headers = self._is_api(url), self._headers | {"Host": url.netloc.decode()}
        target = url if api else url.copy_with(host=_public_address(url))
        # A client for each request: connections to one address are not shared between names.
        # A proxy would do its own look-up, so only the API is reached through one.
        with (
            httpx.Client(verify=self._tls, trust_env=api, timeout=30) as client,
            client.stream(
                "GET",
                target,
                headers=headers,
                auth=self._auth if api else None,
                extensions={"sni_hostname": url.raw_host.decode()},
            ) as response,
        ):
            return response, self._read(response) if response.is_success else b""

    def _read(self, response: httpx.Response) -> bytes:
        if response.headers.get("content-encoding", "identity") != "identity":
            raise LinkError("it came compressed, which was not asked for")
        body, deadline = bytearray(), time.monotonic() + MAX_SECONDS
        for piece in response.iter_raw():
            body += piece
            if len(body) > self._max_bytes:
                raise LimitError(f"over {self._max_bytes:,} bytes (DENOTA_MAX_DOWNLOAD_BYTES)")
            if time.monotonic() > deadline:
                raise LinkError(f"it took over {MAX_SECONDS} seconds")
        return bytes(body)


def _public_address(url: httpx.URL) -> str:
    if url.scheme not in ("http", "https") or not url.host:
        raise LinkError("not an http or https link")
    found = socket.getaddrinfo(url.raw_host.decode(), None, type=socket.SOCK_STREAM)
    addresses = [str(entry[4][0]) for entry in sorted(found, key=lambda entry: entry[0])]
    if not all(map(is_public, addresses)):
        raise LinkError(f"{url.host} is a private address")
    return addresses[0]
