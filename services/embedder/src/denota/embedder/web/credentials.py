"""Telling an API who is calling."""

from __future__ import annotations

import time
from collections.abc import Generator

import httpx
from pydantic import BaseModel, ValidationError

from denota.core.errors import ForbiddenError, UnavailableError

RENEW_EARLY_SECONDS = 60
_Flow = Generator[httpx.Request, httpx.Response, None]


class Key(httpx.Auth):
    """An `Authorization` header that never changes."""

    def __init__(self, header: str) -> None:
        self._header = header

    def auth_flow(self, request: httpx.Request) -> _Flow:
        request.headers["Authorization"] = self._header
        yield request


class _Grant(BaseModel):
    access_token: str
    expires_in: float


class ClientCredentials(httpx.Auth):
    """OAuth 2's client credentials: a token is fetched, and again when it expires or is refused."""

    def __init__(self, url: str, client_id: str, secret: str) -> None:
        self._url = url
        self._form = {
            "grant_type": "client_credentials",
            "client_id": client_id,
            "client_secret": secret,
        }
        self._token, self._expiry = "", 0.0

    def auth_flow(self, request: httpx.Request) -> _Flow:
        # By the wall clock, which goes on while a laptop sleeps.
        if time.time() < self._expiry and (yield self._signed(request)).status_code != 401:
            return
        agent = {"User-Agent": request.headers["User-Agent"]}
        timeout = {"timeout": request.extensions["timeout"]}
        asking = httpx.Request(
            "POST", self._url, data=self._form, headers=agent, extensions=timeout
        )
        self._keep((yield asking))
        yield self._signed(request)

    def _signed(self, request: httpx.Request) -> httpx.Request:
        request.headers["Authorization"] = f"Bearer {self._token}"
        return request

    def _keep(self, response: httpx.Response) -> None:
        answered = f"{response.url.host} answered {response.status_code}"
        if response.status_code in (400, 401):
            raise ForbiddenError(f"{answered}. Check the client id and secret.")
        try:
            grant = _Grant.model_validate_json(response.read())
        except ValidationError:
            raise UnavailableError(f"{answered}, and gave no token. Try again later.") from None
        self._token = grant.access_token
        self._expiry = time.time() + grant.expires_in - RENEW_EARLY_SECONDS
