"""The route for uploads. Starlette's forms keep every file open, so this one has its own reader."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header

from denota.core.errors import InputError, LimitError
from denota.core.uploads import Upload, safe_name, save_upload
from denota.core.web import Jobs

MAX_FILES = 10_000
_FILES = {"type": "array", "items": {"type": "string", "format": "binary"}}
_FORM = {"type": "object", "properties": {"files": _FILES}, "required": ["files"]}
_BODY = {"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _FORM}}}}
_HOW = "Send files as multipart/form-data: curl -F files=@photos.zip"

router = APIRouter(tags=["jobs"])


class _Form:
    """Writes a form's files into a folder as they arrive, with one open at a time."""

    def __init__(self, boundary: bytes, folder: Path) -> None:
        self.names: list[str] = []
        self.whole = False
        self._folder, self._parts = folder, 0
        self._file: IO[bytes] | None = None
        self._field = self._value = b""
        events = ("part_begin", "header_field", "header_value", "header_end", "part_data", "end")
        callbacks: Any = {f"on_{event}": getattr(self, f"_{event}") for event in events}
        self.write = MultipartParser(boundary, callbacks).write

    def _part_begin(self) -> None:
        self.close()
        self._parts += 1
        if self._parts > MAX_FILES:
            raise LimitError(f"An upload takes {MAX_FILES:,} files. Send more as one archive.")

    def _header_field(self, data: bytes, start: int, end: int) -> None:
        self._field += data[start:end]

    def _header_value(self, data: bytes, start: int, end: int) -> None:
        self._value += data[start:end]

    def _header_end(self) -> None:
        if self._field.lower() == b"content-disposition" and not self._file:
            name = parse_options_header(self._value)[1].get(b"filename")
            if name is not None:
                self._file = (self._folder / str(len(self.names))).open("wb")
                # Browsers and curl write a quote as %22.
                self.names.append(
                    safe_name(name.decode(errors="backslashreplace").replace("%22", '"'))
                )
        self._field = self._value = b""

    def _part_data(self, data: bytes, start: int, end: int) -> None:
        if self._file:
            self._file.write(data[start:end])

    def _end(self) -> None:
        self.close()
        self.whole = True

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file = None

    def files(self) -> Iterator[tuple[str, IO[bytes]]]:
        for number, name in enumerate(self.names):
            with (self._folder / str(number)).open("rb") as file:
                yield name, file


@router.post("/v1/uploads", status_code=201, openapi_extra=_BODY)
async def upload(request: Request, jobs: Jobs) -> Upload:
    """Store files or an archive. A file's name may hold folders, as in `dog/1.jpg`."""
    boundary = parse_options_header(request.headers.get("content-type"))[1].get(b"boundary")
    if not boundary:
        raise InputError(_HOW)
    folder = TemporaryDirectory(prefix="denota-")
    try:
        with closing(_Form(boundary, Path(folder.name))) as form:
            async for piece in request.stream():
                await run_in_threadpool(form.write, piece)
        if not (form.whole and form.names):
            raise InputError(f"The form is cut short, or holds no file. {_HOW}")
        return await run_in_threadpool(save_upload, jobs.engine.store, form.files())
    except FormParserError:
        raise InputError(f"The form is malformed. {_HOW}") from None
    finally:
        await run_in_threadpool(folder.cleanup)
