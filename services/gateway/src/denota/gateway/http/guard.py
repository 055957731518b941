"""What every request passes first: host, origin, key and role."""

import base64
import hmac
import ipaddress
from contextlib import suppress
from urllib.parse import urlsplit

from fastapi import APIRouter, Request
from pydantic import BaseModel
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from denota.core.access import Access
from denota.gateway.http.problems import problem
from denota.gateway.settings import ROLES, Role, ServerSettings

OPEN_PATHS = ("/healthz", "/readyz", "/")
OPEN_PREFIX = "/static/"
_CHALLENGE = {"WWW-Authenticate": 'Bearer realm="Denota"'}
_BROWSER_CHALLENGE = {"WWW-Authenticate": 'Basic realm="Denota: give the API key as the password"'}


router = APIRouter(tags=["operations"])


class Caller(BaseModel):
    role: Role


@router.get("/v1/access")
async def caller(request: Request) -> Caller:
    """What the caller's key may do. Where there are no keys, everyone is an admin."""
    return Caller(role=request.state.role)


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host.lower() == "localhost"


def role_needed(method: str, path: str) -> Role:
    """Questions that store nothing are reads, even when they are posted."""
    if method in ("GET", "HEAD"):
        return "read"
    if path.startswith(("/v1/jobs", "/v1/uploads")) and not path.endswith("/record"):
        return "submit"
    return "read" if method == "POST" else "admin"


class Guard:
    def __init__(self, app: ASGIApp, settings: ServerSettings, loopback: bool) -> None:
        self._app = app
        self._settings = settings
        self._roles = {key.encode(): role for key, role in settings.roles.items()}
        self._loopback = loopback

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers, path = Headers(scope=scope), scope["path"]

        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["X-Content-Type-Options"] = "nosniff"
            await send(message)

        try:
            self._check_origin(headers)
            if path not in OPEN_PATHS and not path.startswith(OPEN_PREFIX):
                role = self._admit(scope["method"], path, headers)
                access = Access(
                    roots=self._settings.roots,
                    models=self._settings.allowed_models,
                    may_replace=role == "admin",
                )
                scope.setdefault("state", {}).update(role=role, access=access)
        except HTTPException as refusal:
            response = problem(refusal.status_code, refusal.detail, refusal.headers)
            return await response(scope, receive, send)
        return await self._app(scope, receive, marked)

    def _check_origin(self, headers: Headers) -> None:
        """Keep other sites' pages from using a visitor's browser to reach this server."""
        host = headers.get("host", "")
        try:
            name = urlsplit(f"//{host}").hostname or ""
            origin = urlsplit(headers["origin"]).netloc if "origin" in headers else host
        except ValueError:
            raise HTTPException(400, "The Host or Origin header is malformed.") from None
        if self._loopback and not is_loopback(name):
            raise HTTPException(403, "On loopback, this server answers only to loopback names.")
        if origin.lower() != host.lower():
            raise HTTPException(403, "This server does not answer pages from other origins.")

    def _admit(self, method: str, path: str, headers: Headers) -> Role:
        role: Role | None = None if self._roles else "admin"
        offered = _offered_key(headers)
        for key, granted in self._roles.items():
            if hmac.compare_digest(key, offered):
                role = granted
        if role is None:
            challenge = _BROWSER_CHALLENGE if path in ("/docs", "/openapi.json") else _CHALLENGE
            advice = "Send a valid key as `Authorization: Bearer KEY`, or set DENOTA_API_KEY."
            raise HTTPException(401, advice, challenge)
        if ROLES.index(role) < ROLES.index(needed := role_needed(method, path)):
            raise HTTPException(403, f"This needs a key with the role {needed}; yours has {role}.")
        return role


def _offered_key(headers: Headers) -> bytes:
    scheme, _, value = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            return base64.b64decode(value).partition(b":")[2]
    key = value if scheme.lower() == "bearer" else headers.get("x-api-key", "")
    return key.strip().encode("latin-1")
