"""What a running step may use."""

from __future__ import annotations

import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Self

from denota.core import uploads
from denota.core.catalog import Catalog, SpaceInfo
from denota.core.errors import ConflictError, NotFoundError
from denota.core.jobs.ledger import Job, Ledger
from denota.core.settings import Settings
from denota.core.space import Space
from denota.core.store import Store

Progress = Callable[[int], None]


class JobEndedError(ConflictError):
    """The job was cancelled, or finished elsewhere, while this step ran."""


class Context:
    """A step reads users' files and spaces only through here, so the job's `access` holds.

    `crashes` counts earlier tries of this step whose process died.
    """

    def __init__(
        self,
        job: Job,
        store: Store,
        settings: Settings,
        progress: Progress | None = None,
        crashes: int = 0,
    ) -> None:
        self.job = job
        self.access = job.access
        self.store = store
        self.catalog = Catalog(store)
        self.settings = settings
        self.ledger = Ledger(store, job.id)
        self.crashes = crashes
        self._progress = progress
        self._checked = time.monotonic()
        self._scratch: TemporaryDirectory[str] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._scratch:
            self._scratch.cleanup()

    def advance(self, items: int = 0) -> None:
        """Report finished items, and stop the step if the job has been cancelled."""
        if self._progress and items:
            self._progress(items)
        if time.monotonic() - self._checked > 1:
            self.check_wanted()

    def check_wanted(self) -> None:
        self._checked = time.monotonic()
        if self.ledger.outcome():
            raise JobEndedError(f"Job {self.job.id} has already ended.")

    def scratch(self) -> Path:
        """A new local folder, removed when the step ends."""
        self._scratch = self._scratch or TemporaryDirectory(prefix="denota-")
        return Path(mkdtemp(dir=self._scratch.name))

    def check_path(self, reference: str) -> None:
        """Refuse what `path` would refuse, without fetching anything."""
        if reference.startswith(uploads.SCHEME):
            uploads.load_upload(self.store, reference.partition("/")[0])
        else:
            self.access.path(self.job.locate(reference))

    def path(self, reference: str) -> Path:
        """A local path for a user's file or folder: a path, `upload:ID` or `upload:ID/NAME`.

        An upload of one file stands for that file, and one of several for their folder.
        """
        if not reference.startswith(uploads.SCHEME):
            return self.access.path(self.job.locate(reference))
        source, _, wanted = reference.partition("/")
        upload, folder = uploads.load_upload(self.store, source), self.scratch()
        fetched = [
            uploads.download(self.store, upload.key(number), folder / name)
            for number, name in enumerate(upload.files)
            if not wanted or name == uploads.safe_name(wanted)
        ]
        if not fetched:
            raise NotFoundError(f'{source} has no file "{wanted}".')
        return fetched[0] if len(fetched) == 1 else folder

    def files(self, reference: str) -> list[Path]:
        """A user's file, or the visible files under a folder, each checked as `path` checks."""
        path = self.path(reference)
        if not path.is_dir():
            return [path]
        visible = [
            file
            for file in sorted(path.rglob("*"))
            if file.is_file() and not any(part[0] == "." for part in file.relative_to(path).parts)
        ]
        for file in () if reference.startswith(uploads.SCHEME) else visible:
            self.access.path(file)
        return visible

    def space(self, reference: str) -> Space:
        """A stored space by name, or a vector file that the job may read."""
        if self.catalog.find(reference):
            return self.catalog.load(reference)
        if _is_a_path(reference) or (not self.access.confined and self.path(reference).is_file()):
            return self.catalog.open(self.path(reference))
        return self.catalog.load(reference)

    def check_space(self, reference: str) -> None:
        """Refuse a space that the job may not read, without loading it."""
        if _is_a_path(reference):
            self.check_path(reference)
        elif self.access.confined:
            self.catalog.info(reference)

    def check_name(self, name: str, replace: bool) -> None:
        """Refuse a name that the job could not publish."""
        self.access.check_replace(replace)
        self.catalog.check_free(name, replace)

    def publish(self, space: Space, name: str, replace: bool) -> SpaceInfo:
        """Store a result. Doing so again in the same job changes nothing."""
        self.check_wanted()
        return self.catalog.save(space, name, replace=replace, job=self.job.id)

    def put_file(self, name: str, data: bytes) -> None:
        """Keep a result that is not a space, to be fetched from `/v1/jobs/ID/files/NAME`."""
        self.store.put(self.ledger.file_key(name), data)


def _is_a_path(reference: str) -> bool:
    return any(mark in reference for mark in "/\\:")
