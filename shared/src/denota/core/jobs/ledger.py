"""A job's records in the store. Its whole state can be read from them."""

from __future__ import annotations

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from denota.core.access import Access
from denota.core.catalog import check_name
from denota.core.errors import NotFoundError
from denota.core.jobs.stages import QueueName, Stage
from denota.core.store import Json, Store, check_format, is_id, to_json

FORMAT = 1


def _now() -> datetime:
    return datetime.now(UTC)


class Job(BaseModel, frozen=True):
    """What was asked. `folder` is where the request's relative paths start."""

    format: int = FORMAT
    id: str
    queue: QueueName
    request: dict[str, Any]
    access: Access
    folder: str = Field(default_factory=os.getcwd)
    created: datetime = Field(default_factory=_now)

    def locate(self, path: str) -> Path:
        return Path(self.folder, path)


class Outcome(BaseModel, frozen=True):
    state: Literal["succeeded", "failed", "cancelled"]
    result: dict[str, Any] | None = None
    error: str | None = None
    error_status: int | None = None
    finished: datetime = Field(default_factory=_now)


class JobStatus(BaseModel, frozen=True):
    """`done` of `total` items of the current `stage` are finished."""

    id: str
    kind: str
    state: Literal["queued", "running", "succeeded", "failed", "cancelled"]
    request: dict[str, Any]
    created: datetime
    finished: datetime | None = None
    stage: str | None = None
    done: int = 0
    total: int = 0
    result: dict[str, Any] | None = None
    error: str | None = None
    error_status: int | None = None
    files: list[str] = []

    @property
    def ended(self) -> bool:
        return self.finished is not None


class Step(NamedTuple):
    stage: str
    shard: int

    def __str__(self) -> str:
        return f"{self.stage}/{self.shard}"

    @classmethod
    def parse(cls, text: str) -> Step:
        stage, _, shard = text.partition("/")
        return cls(stage, int(shard))


PLANNING = Stage(name="plan")


class Ledger:
    """Reads and writes what lies under `jobs/ID`."""

    def __init__(self, store: Store, job_id: str) -> None:
        self.store = store
        self.id = job_id
        self.prefix = f"jobs/{job_id}"

    def exists(self) -> bool:
        return self.store.exists(f"{self.prefix}/job.json")

    def create(self, job: Job) -> None:
        self.store.claim(f"{self.prefix}/job.json", job.model_dump_json().encode())

    def job(self) -> Job:
        document = self.store.find_json(f"{self.prefix}/job.json") if is_id(self.id) else None
        if document is None:
            raise NotFoundError(f'There is no job "{self.id}". `denota jobs` lists them.')
        return Job(**check_format(document, FORMAT, f"Job {self.id}"))

    def stages(self) -> list[Stage]:
        plan = self.store.find_json(f"{self.prefix}/plan.json") or []
        return [Stage(**stage) for stage in plan]

    def set_stages(self, stages: list[Stage]) -> None:
        self.store.claim(f"{self.prefix}/plan.json", to_json([s.model_dump() for s in stages]))

    def work_key(self, name: str) -> str:
        """A key for what steps hand to each other. It is deleted when the job ends."""
        return f"{self.prefix}/work/{name}"

    def file_key(self, name: str) -> str:
        return f"{self.prefix}/files/{check_name(name)}"

    def result(self, step: Step) -> Json | None:
        result: Json | None = self.store.find_json(self.work_key(f"done/{step}"))
        return result

    def is_done(self, step: Step) -> bool:
        if step.stage == PLANNING.name:
            return bool(self.stages())
        return self.store.exists(self.work_key(f"done/{step}"))

    def set_result(self, step: Step, result: Json) -> None:
        self.store.put_json(self.work_key(f"done/{step}"), result)

    def remaining(self) -> tuple[Stage, list[Step]] | None:
        """The first unfinished stage and its unfinished steps, or `None` if all are done."""
        stages = self.stages()
        if not stages:
            return PLANNING, [Step(PLANNING.name, 0)]
        for stage in stages:
            entries = self.store.entries(self.work_key(f"done/{stage.name}"))
            done = {entry.key.rpartition("/")[2] for entry in entries}
            if steps := [Step(stage.name, n) for n in range(stage.shards) if str(n) not in done]:
                return stage, steps
        return None

    def outcome(self) -> Outcome | None:
        document = self.store.find_json(f"{self.prefix}/outcome.json")
        return None if document is None else Outcome(**document)

    def end(self, outcome: Outcome) -> None:
        """Record how the job ended, unless it has ended already, and drop its working files."""
        self.store.claim(f"{self.prefix}/outcome.json", outcome.model_dump_json().encode())
        self.store.delete_under(f"{self.prefix}/work")
        self.store.delete(f"active/{self.id}")

    def activate(self) -> None:
        """Hand the job to whichever gateway or workers serve this store."""
        self.store.put(f"active/{self.id}", b"")

    def status(self) -> JobStatus:
        job = self.job()
        known: Json = {
            "id": job.id,
            "kind": job.request["kind"],
            "request": job.request,
            "created": job.created,
        }
        # The outcome is read last, because ending a job deletes the record of its steps.
        remaining = None if self.outcome() else self.remaining()
        if outcome := self.outcome():
            stored = self.store.entries(f"{self.prefix}/files")
            files = sorted(entry.key.rpartition("/")[2] for entry in stored)
            total = max((stage.items for stage in self.stages()), default=0)
            done = total if outcome.state == "succeeded" else 0
            return JobStatus(**known, **outcome.model_dump(), files=files, done=done, total=total)
        if remaining is None:
            return JobStatus(**known, state="running")
        stage, steps = remaining
        return JobStatus(
            **known,
            state="queued" if stage is PLANNING else "running",
            stage=stage.name,
            done=stage.done(len(steps)),
            total=stage.items,
        )


def active_jobs(store: Store) -> list[str]:
    """The ids of the unfinished jobs that were handed over, oldest first."""
    entries = sorted(store.entries("active"), key=lambda entry: entry.modified)
    return [job_id for entry in entries if is_id(job_id := entry.key.rpartition("/")[2])]
