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

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from denota.analysis.results import Result
from denota.core import Space
from denota.core.errors import ConflictError
from denota.core.jobs import Context, JobRequest

FORMAT = 1
RESULTS = 3
"""Raised when the analyses change, so that their results are not reused but the spaces are."""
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


class Done(BaseModel):
    """What some of a study's steps left, by step: a space's name, a result's key, a job's id.

    `held` are the spaces that were read from files. `reused` says which were found finished.
    """

    spaces: dict[str, str] = {}
    held: dict[str, str] = {}
    results: dict[str, str] = {}
    jobs: dict[str, str] = {}
    reused: dict[str, bool] = {}
    notes: list[str] = []
    uploads: list[str] = []

    def __or__(self, later: "Done") -> "Done":
        mine, theirs = dict(self), dict(later)
        return Done(
            **{k: v + theirs[k] if isinstance(v, list) else v | theirs[k] for k, v in mine.items()}
        )


class Steps:
    """`before` is what earlier stages did, and `done` is what this shard does."""

    def __init__(self, study: str, context: Context, before: Done) -> None:
        self.study, self.context, self.before, self.done = study, context, before, Done()

    def _name(self, step: str, inputs: Any) -> str:
        return f"{self.study}.{step}-{digest(step, inputs)[:10]}"

    def delegate(self, step: str, inputs: Any, request: Callable[[str], JobRequest]) -> None:
        """Have a job of its own make a space, for the next stage."""
        name = self.done.spaces[step] = self._name(step, inputs)
        self.done.reused[step] = self.context.catalog.find(name) is not None
        if not self.done.reused[step]:
            self.done.jobs[step] = self.context.delegate(request(name), required=False)

    def compute(self, step: str, inputs: Any, make: Callable[[], Space]) -> None:
        name = self._name(step, inputs)
        if not (reused := self.context.catalog.find(name) is not None):
            try:
                self.context.keep(make(), name)
            except ConflictError:  # Another run of the study may have finished the step first.
                self.context.check_wanted()
                self.context.catalog.info(name)
        self.done.spaces[step], self.done.reused[step] = name, reused

    def adopt(self, step: str, reference: str, reader: Context) -> None:
        """A finished space. One from a file is parsed once, and held while the job lasts."""
        if self.context.catalog.find(reference):
            self.done.spaces[step] = reference
            return
        space, store = reader.space(reference), self.context.store
        key = self.done.held[step] = self.context.ledger.work_key(f"spaces/{step}")
        store.put_json(
            f"{key}.json", {"name": space.name, "keys": space.keys, "record": space.record}
        )
        store.put_array(f"{key}.npy", space.vectors)

    def check_jobs(self) -> None:
        """Raise the error of a delegated job, unless another run has made its space."""
        for step, job in self.before.jobs.items():
            if not self.context.catalog.find(self.before.spaces[step]):
                self.context.result_of(job)

    def has(self, step: str) -> bool:
        return step in self.before.spaces or step in self.before.held

    def space(self, step: str) -> Space:
        if step in self.before.spaces:
            return self.context.catalog.load(self.before.spaces[step])
        store, key = self.context.store, self.before.held[step]
        return Space(**store.get_json(f"{key}.json"), vectors=store.get_array(f"{key}.npy"))

    def measure(self, step: str, inputs: Any, make: Callable[[], Result]) -> None:
        key = f"studies/{digest(step, RESULTS, version('denota'), inputs)}.json"
        reused = self.context.store.find(key) is not None
        if not reused:
            self.context.store.put(key, make().model_dump_json().encode())
        self.done.results[step], self.done.reused[step] = key, reused

    def results(self, start: str, kind: type[R]) -> dict[str, R]:
        """The results of the earlier steps whose names start so, by the rest of the name."""
        return {
            step.removeprefix(start): kind.model_validate_json(self.context.store.get(key))
            for step, key in self.before.results.items()
            if step.startswith(start)
        }
