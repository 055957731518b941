"""Reading a request's body within limits, and dropping a question whose caller has gone."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import anyio
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from denota.gateway.http.guard import role_needed
from denota.gateway.http.problems import problem
from denota.gateway.settings import ServerSettings

MAX_VALUES = 50_000
"""Validation takes over a kilobyte for each wrong value. The largest batch has about 36,000."""
LARGEST_BODIES_AT_ONCE = 6
SMALL_BODY_BYTES = 64 << 10


def has_too_many_values(body: bytes) -> bool:
    """Counts JSON's commas and opening brackets, without building what they stand for."""

    def marks(text: bytes) -> int:
        return sum(map(text.count, (b",", b"[", b"{")))

    if marks(body) <= MAX_VALUES:
        return False
    plain = body.replace(b"\\\\", b"").replace(b'\\"', b"")
    # A NUL means UTF-16, where the byte of a quote may be half of a letter.
    if b"\0" in plain or plain.count(b'"') > 4 * MAX_VALUES:
        return True
    return marks(b"".join(plain.split(b'"')[::2])) > MAX_VALUES


class Bodies:
    """An upload streams through. Any other body is read whole and checked before it is parsed."""

    def __init__(self, app: ASGIApp, settings: ServerSettings) -> None:
        self._app, self._settings = app, settings
        self._held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        try:
            if scope["path"] == "/v1/uploads":
                limit = self._settings.max_upload_bytes
                return await self._app(
                    scope, _limited(scope, receive, limit, "DENOTA_MAX_UPLOAD_BYTES"), send
                )
            limited = _limited(
                scope, receive, self._settings.max_body_bytes, "DENOTA_MAX_BODY_BYTES"
            )
            with self._holding(limited) as held:
                await self._answer(scope, await _whole(held), receive, send)
        except HTTPException as refusal:
            await problem(refusal.status_code, refusal.detail)(scope, receive, send)
        except ClientDisconnect:
            pass

    @contextmanager
    def _holding(self, receive: Receive) -> Iterator[Receive]:
        """Counts a body against the memory that all share, until it has been answered."""
        ours, budget = 0, LARGEST_BODIES_AT_ONCE * self._settings.max_body_bytes

        async def counted() -> Message:
            nonlocal ours
            message = await receive()
            ours += (size := len(message.get("body", b"")))
            self._held += size
            if ours > SMALL_BODY_BYTES and self._held > budget:
                raise HTTPException(429, "Too many large requests are under way. Try again.")
            return message

        try:
            yield counted
        finally:
            self._held -= ours

    async def _answer(self, scope: Scope, body: bytes, receive: Receive, send: Send) -> None:
        """What stores nothing is cancelled when its caller leaves. A change is carried through."""
        waiting, gone, answered = [body], asyncio.Event(), False

        async def replay() -> Message:
            if waiting:
                return {"type": "http.request", "body": waiting.pop()}
            await gone.wait()
            return {"type": "http.disconnect"}

        async def noted(message: Message) -> None:
            nonlocal answered
            answered = message["type"] == "http.response.body" and not message.get("more_body")
            await send(message)

        async def watch() -> None:
            await receive()
            gone.set()
            if not answered and role_needed(scope["method"], scope["path"]) == "read":
                work.cancel()

        with anyio.CancelScope() as work:
            watching = asyncio.create_task(watch())
            try:
                await self._app(scope, replay, noted)
            finally:
                watching.cancel()


def _limited(scope: Scope, receive: Receive, limit: int, setting: str) -> Receive:
    refusal = HTTPException(413, f"The body is over {limit:,} bytes ({setting}).")
    if int(Headers(scope=scope).get("content-length", 0)) > limit:
        raise refusal
    received = 0

    async def counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise refusal
        return message

    return counted


async def _whole(receive: Receive) -> bytes:
    body, more = bytearray(), True
    while more:
        if (message := await receive())["type"] == "http.disconnect":
            raise ClientDisconnect
        body += message.get("body", b"")
        more = message.get("more_body", False)
    if has_too_many_values(whole := bytes(body)):
        raise HTTPException(413, f"The body has over {MAX_VALUES:,} values. Send it in parts.")
    return whole
