"""A space as a file to download, made a few at a time and only for callers who still wait."""

import io
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anyio
from fastapi.responses import FileResponse
from starlette.types import Receive, Scope, Send

from denota.core.errors import BusyError
from denota.core.space import Space
from denota.core.vector_files import format_named
from denota.core.web import check_caller
from denota.gateway.http.jobs import attachment

AT_ONCE = 2
MAX_WAITING = 100


class _Wanted(io.FileIO):
    """A file that stops its writer once the caller has gone."""

    def write(self, data: Any) -> int:
        check_caller()
        return super().write(data)


class _Download(FileResponse):
    """Deletes its folder however the answer ends: whole, cut off, or refused for its range."""

    def __init__(self, path: Path, name: str, folder: tempfile.TemporaryDirectory[str]) -> None:
        super().__init__(path, media_type="application/octet-stream", headers=attachment(name))
        self._folder = folder

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._folder:
            await super().__call__(scope, receive, send)


class Exports:
    """Those that wait their turn hold none of the threads that other routes need."""

    def __init__(self) -> None:
        self._turns = anyio.CapacityLimiter(AT_ONCE)

    async def download(self, load: Callable[[], Space], format: str) -> FileResponse:
        chosen = format_named(format)
        if self._turns.statistics().tasks_waiting >= MAX_WAITING:
            raise BusyError("Too many exports are waiting. Try again in a few seconds.")
        folder = tempfile.TemporaryDirectory(prefix="denota-")
        path = Path(folder.name, "export")

        def write() -> str:
            space = load()
            with io.BufferedWriter(_Wanted(path, "wb"), 1 << 20) as file:
                chosen.write(file, space)
            return space.name + chosen.endings[0]

        try:
            return _Download(
                path, await anyio.to_thread.run_sync(write, limiter=self._turns), folder
            )
        except BaseException:
            folder.cleanup()
            raise
