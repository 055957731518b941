"""A study's files, whether they lie on a disk that the workers share or came as an upload."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from denota.core import uploads
from denota.core.errors import InputError, NotFoundError
from denota.core.jobs import Context

_ABSOLUTE = "absolute"
"""The folder of an upload in which the embedder looks for a manifest's absolute paths."""


def _fetch(reference: str, context: Context, needed: Iterable[str] | None) -> Path:
    """The study's file. Of an upload, the `needed` files and folders lie beside it, or all."""
    if not reference.startswith(uploads.SCHEME):
        return context.path(reference)
    source, _, name = reference.partition("/")
    upload, folder = uploads.load_upload(context.store, source), context.scratch()
    studies = [file for file in upload.files if file.endswith(".toml") or not upload.files[1:]]
    if len(found := [uploads.safe_name(name)] if name else studies) != 1:
        raise InputError(f"Say which file is the study, as in {source}/study.toml.")
    start = posixpath.dirname(found[0])
    places = [posixpath.normpath(posixpath.join(start, place)) for place in needed or ()]
    for number, file in enumerate(upload.files):
        if needed is None or file == found[0] or any(map(Path(file).is_relative_to, places)):
            uploads.download(context.store, upload.key(number), folder / file)
    return folder / found[0]


class StudyFiles:
    """`context` reads from the study's folder on. `sent` lists the uploads made for other jobs."""

    def __init__(self, study: Path, context: Context, local: tuple[Path, ...]) -> None:
        self.study, self.context, self._local = study, context, local
        self.sent: list[str] = []

    @classmethod
    @contextmanager
    def of(
        cls, reference: str, context: Context, needed: Iterable[str] | None = None
    ) -> Iterator["StudyFiles"]:
        study = _fetch(reference, context, needed)
        job = context.job.model_copy(update={"folder": str(study.parent)})
        with Context(job, context.store, context.settings, context.advance) as inner:
            local = tuple(one.scratch().parent.resolve() for one in (context, inner))
            if (roots := context.access.roots) is not None:
                widened = (*roots, *map(str, local))
                inner.access = context.access.model_copy(update={"roots": widened})
            yield cls(study, inner, local)

    def existing(self, reference: str) -> Path:
        if not (path := self.context.path(reference)).exists():
            raise NotFoundError(f"There is no file or folder {reference} (at {path}).")
        return path

    def under(self, reference: str) -> list[Path]:
        """A file, or a folder's files."""
        return self.context.files(str(self.existing(reference)))

    def write(self, name: str, data: bytes) -> Path:
        (path := self.context.scratch() / name).write_bytes(data)
        return path

    def _is_local(self, path: Path) -> bool:
        return any(map(path.resolve().is_relative_to, self._local))

    def for_workers(self, path: Path, named: Iterable[Path] = ()) -> str:
        """A reference by which any worker can read a file or folder, and the files that it names.

        What only this step can see goes into the store as an upload. The rest stays where it is.
        """
        if not self._is_local(path):
            return str(path)
        if path.is_dir():
            return self._send({f.relative_to(path).as_posix(): f for f in self.under(str(path))})
        own = {_ABSOLUTE + f.as_posix(): f for f in named if self._is_local(f) and f.is_file()}
        return f"{self._send({path.name: path} | own)}/{path.name}"

    def _send(self, files: Mapping[str, Path]) -> str:
        def opened() -> Iterator[tuple[str, IO[bytes]]]:
            for name, path in files.items():
                self.context.advance()
                with path.open("rb") as file:
                    yield name, file

        self.sent.append(uploads.save_upload(self.context.store, opened()).source)
        return self.sent[-1]
