"""What a running step may use."""

from __future__ import annotations

import hashlib
import json
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, Self

from numpy.typing import NDArray
from pydantic import BaseModel

from denota.core import uploads
from denota.core.catalog import Catalog, Rows, SpaceInfo, check_name
from denota.core.errors import ConflictError, NotFoundError
from denota.core.jobs.ending import replaced_by
from denota.core.jobs.ledger import Job, Ledger, Staged, result_of
from denota.core.settings import Settings
from denota.core.space import Space
from denota.core.store import Json, Store

Progress = Callable[[int], None]


class JobEndedError(ConflictError):
    """The job was cancelled, or finished elsewhere, while this step ran."""


class Context:
    """A step reads users' files and spaces only through here, so the job's `access` holds.

    `crashes` counts earlier tries of this step whose process died. A `detached` context has no job
    in the store. `replacing` gathers the data of the spaces that `check_name` found in the way.
    """

    def __init__(
        self,
        job: Job,
        store: Store,
        settings: Settings,
        progress: Progress | None = None,
        crashes: int = 0,
        detached: bool = False,
    ) -> None:
        self.job = job
        self.access = job.access
        self.store = store
        self.catalog = Catalog(store)
        self.settings = settings
        self.ledger = Ledger(store, job.id)
        self.crashes = crashes
        self.replacing: list[str] = []
        self._detached = detached
        self._progress = progress
        self._checked = time.monotonic()
        self._scratch: TemporaryDirectory[str] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._scratch:
            self._scratch.cleanup()

    def advance(self, items: int = 0) -> None:
        """Report finished items, or just a sign of life, and stop the step if its job has ended."""
        if self._progress:
            self._progress(items)
        if time.monotonic() - self._checked > 1:
            self.check_wanted()

    def check_wanted(self) -> None:
        self._checked = time.monotonic()
        if not self._detached and not self.ledger.is_wanted():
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
        if holder := replaced_by(self.job, self.catalog, name, replace):
            self.replacing.append(holder.data)

    def publish(self, space: Space, name: str, replace: bool) -> SpaceInfo:
        """Store a result. It appears, with the job's other spaces, when the job succeeds."""
        rows = [(space.keys, space.vectors)]
        return self.publish_rows(name, rows, space.record, space.arrays, replace)

    def publish_rows(
        self,
        name: str,
        rows: Iterable[Rows],
        record: Mapping[str, Any],
        arrays: Mapping[str, NDArray[Any]],
        replace: bool,
    ) -> SpaceInfo:
        """`publish` for a space that arrives in pieces. A step that runs again gets its first."""
        self.check_wanted()
        self.check_name(name, replace)
        key = self.ledger.work_key(f"staged/{check_name(name)}")
        if first := self.store.find_record(key, Staged):
            return first.space
        space = self.catalog.write_rows(name, rows, record, arrays, self.job.id)
        self.store.claim(key, Staged(space=space, replace=replace).model_dump_json().encode())
        if (first := self.store.find_record(key, Staged)) and first.space.data != space.data:
            self.catalog.discard(space)
            return first.space
        return space

    def keep(self, space: Space, name: str) -> SpaceInfo:
        """Store at once a space that later steps need. It replaces none, and outlasts a cancel."""
        self.check_wanted()
        return self.catalog.save(space, name, job=self.job.id)

    def delegate(self, request: BaseModel, required: bool = True) -> str:
        """Have a job's request run as a job of its own, on its own queue, and return its id.

        This job's next stage waits for it, and this job's end cancels it. If it fails and is
        `required`, this job fails too.
        """
        fields = request.model_dump(mode="json")
        digest = hashlib.sha256(json.dumps([self.job.id, fields], sort_keys=True).encode())
        child = Job(
            id=digest.hexdigest()[:16],
            queue=self.job.queue,
            request=fields,
            access=self.access,
            folder=self.job.folder,
            parent=self.job.id,
            required=required,
        )
        self.store.claim(self.ledger.child_key(child.id), child.model_dump_json().encode())
        return child.id

    def result_of(self, job_id: str) -> Json:
        """The result of a job that an earlier stage delegated."""
        return result_of(Ledger(self.store, job_id).status())

    def put_file(self, name: str, data: bytes) -> None:
        """Keep a result that is not a space, to be fetched from `/v1/jobs/ID/files/NAME`."""
        self.store.put(self.ledger.file_key(name), data)


def _is_a_path(reference: str) -> bool:
    return any(mark in reference for mark in "/\\:")
