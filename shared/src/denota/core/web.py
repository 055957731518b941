"""What the services' routes get from the gateway's app."""

import threading
from typing import Annotated

import anyio
from fastapi import Depends, Request

from denota.core.access import Access
from denota.core.errors import BusyError
from denota.core.jobs import Dispatcher


async def _access(request: Request) -> Access:
    access: Access = request.state.access
    return access


async def _dispatcher(request: Request) -> Dispatcher:
    dispatcher: Dispatcher = request.app.state.dispatcher
    return dispatcher


CallerAccess = Annotated[Access, Depends(_access)]
"""What this caller may read and load."""

Jobs = Annotated[Dispatcher, Depends(_dispatcher)]
"""The way to jobs, and through `.engine` to the store and the settings."""


def check_caller() -> None:
    """In a route that runs on a thread, raise if its caller has gone and it stores nothing."""
    anyio.from_thread.check_cancelled()


class Slots:
    """Bounds a slow route: each request holds one of the server's threads, which all routes share.

    Entering with no slot free raises `BusyError` with the `refusal`.
    """

    def __init__(self, count: int, refusal: str) -> None:
        self._free, self._refusal = threading.BoundedSemaphore(count), refusal

    def __enter__(self) -> None:
        if not self._free.acquire(blocking=False):
            raise BusyError(self._refusal)

    def __exit__(self, *_error: object) -> None:
        self._free.release()
