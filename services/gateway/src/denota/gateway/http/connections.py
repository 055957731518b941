"""Limits on a connection that uvicorn lacks: on a request's head, and on one that is half sent."""

import asyncio
import json

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from denota.gateway.http.problems import MEDIA_TYPE, problem_body

MAX_HEAD_BYTES = 512 << 10
LEAST_BYTES = 1024
LAST_LOOK_SECONDS = 0.1


class Impatient(HttpToolsProtocol):
    """In every `seconds`, a request must arrive whole or bring `LEAST_BYTES` more of its body."""

    seconds: float = 20
    _timer: asyncio.TimerHandle | None = None
    _arrived = 0
    _not_body = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect()

    def connection_lost(self, exc: Exception | None) -> None:
        self._rest()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._expect()
        self._not_body += len(data)
        super().data_received(data)
        if self._not_body > MAX_HEAD_BYTES:
            self._refuse(431, f"The URL and headers are over {MAX_HEAD_BYTES:,} bytes.")

    def on_message_begin(self) -> None:
        self._rest()
        self._expect()
        super().on_message_begin()

    def on_body(self, body: bytes) -> None:
        self._arrived += len(body)
        self._not_body = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._rest()
        self._not_body = 0
        if self.cycle and self.cycle.response_complete:  # It was refused before it had arrived.
            self._timer = self.loop.call_later(self.timeout_keep_alive, self.transport.close)
        super().on_message_complete()

    def _expect(self) -> None:
        if self._timer is None:
            self._arrived, self._timer = 0, self.loop.call_later(self.seconds, self._check)

    def _rest(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _check(self, last_look: bool = False) -> None:
        self._timer, cycle = None, self.cycle
        answering = cycle and not cycle.more_body and not cycle.response_complete
        if self._arrived >= LEAST_BYTES or self.flow.read_paused or answering:
            self._expect()
        elif not last_look:  # If the server was busy, the caller's bytes are waiting to be read.
            self._timer = self.loop.call_later(LAST_LOOK_SECONDS, self._check, True)
        else:
            self._refuse(408, f"The request did not arrive in {self.seconds:g} seconds.")

    def _refuse(self, status: int, detail: str) -> None:
        answered = self.cycle and self.cycle.scope is self.scope and self.cycle.response_started
        if self.scope and not answered and not self.transport.is_closing():
            body = json.dumps(problem_body(status, detail))
            head = f"content-type: {MEDIA_TYPE}\r\ncontent-length: {len(body)}\r\nconnection: close"
            self.transport.write(STATUS_LINE[status] + f"{head}\r\n\r\n{body}".encode())
        self.transport.close()
