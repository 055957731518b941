"""Doing each step of a study once.

A step is known by a digest of its settings and inputs. Its space carries that digest in its
name, so a changed study makes new spaces and never replaces one.
"""

import hashlib
import json
from collections.abc import Callable, Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from pydantic_core import to_jsonable_python

from denota.analysis.results import Result
from denota.core import Space
from denota.core.errors import ConflictError
from denota.core.jobs import Context, Engine, JobRequest
from denota.core.jobs.context import JobEndedError
from denota.core.jobs.engine import result_of
from denota.core.store import Json
from denota.embedder import KINDS

FORMAT = 1
R = TypeVar("R", bound=Result)


def digest(*parts: Any) -> str:
    """Of settings, of spaces by their contents, and of files by theirs."""

    def contents(part: object) -> str:
        if isinstance(part, Space):
            keys = json.dumps(part.keys).encode()
            return hashlib.sha256(
                keys + hashlib.sha256(part.vectors.ravel().data).digest()
            ).hexdigest()
        if isinstance(part, Path):
            with part.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
        return to_jsonable_python(part)

    described = json.dumps([FORMAT, parts], default=contents, sort_keys=True)
    return hashlib.sha256(described.encode()).hexdigest()


def stamps(files: Iterable[Path]) -> list[tuple[str, int, int]]:
    """Media are too many to read twice. A needless miss costs little: their vectors are cached."""
    found = ((file, file.stat()) for file in files if file.is_file())
    return [(str(file), status.st_size, status.st_mtime_ns) for file, status in found]


class Steps:
    """`reused` says, for each step so far, whether it was found finished."""

    def __init__(self, study: str, context: Context) -> None:
        self.study, self.context = study, context
        self.reused: dict[str, bool] = {}

    def space(self, step: str, inputs: Any, store_as: Callable[[str], object]) -> Space:
        name = f"{self.study}.{step}-{digest(step, inputs)[:10]}"
        self.reused[step] = self.context.catalog.find(name) is not None
        if not self.reused[step]:
            try:
                store_as(name)
            except ConflictError:  # Another run of the study may have finished the step first.
                self.context.check_wanted()
                if not self.context.catalog.find(name):
                    raise
        return self.context.catalog.load(name)

    def computed(self, step: str, inputs: Any, make: Callable[[], Space]) -> Space:
        return self.space(step, inputs, lambda name: self.context.keep(make(), name))

    def result(self, step: str, kind: type[R], inputs: Any, make: Callable[[], R]) -> R:
        key = f"studies/{digest(step, version('denota'), inputs)}.json"
        stored = self.context.store.find(key)
        self.reused[step] = stored is not None
        if stored is None:
            self.context.store.put(key, stored := make().model_dump_json().encode())
        return kind.model_validate_json(stored)

    def run(self, request: JobRequest) -> Json:
        """Run one of the embedder's jobs here: waiting for a worker could wait for this one."""
        engine = Engine(KINDS, self.context.settings)
        job = engine.create(request, self.context.access)

        def watch(_stage: str, _done: int, _total: int) -> None:
            try:
                self.context.advance()
            except JobEndedError:
                engine.cancel(job.id)

        try:
            return result_of(engine.finish(job.id, watch))
        finally:
            engine.cancel(job.id)
