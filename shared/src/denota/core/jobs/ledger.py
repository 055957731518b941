"""A job's records in the store. Its whole state can be read from them."""

from __future__ import annotations

import os
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from denota.core.access import Access
from denota.core.catalog import SpaceInfo, check_name
from denota.core.errors import ConflictError, DamagedError, DenotaError, NotFoundError, error_for
from denota.core.jobs.stages import QueueName, Stage, overall
from denota.core.store import Json, Store, is_id, to_json

FORMAT = 1
ATTENDED_SECONDS = 10
"""How long a command's job counts as running after the command's last sign of life."""


def _now() -> datetime:
    return datetime.now(UTC)


class Job(BaseModel, frozen=True):
    """What was asked. `folder` is where the request's relative paths start.

    It may replace the spaces whose data `replaces` lists, and those asked for before it was:
    at `asked` if it repeats an earlier job, and else at `created`. A `parent` delegated it, and
    fails with it if it is `required`.
    """

    format: int = FORMAT
    id: str
    queue: QueueName
    request: dict[str, Any]
    access: Access
    folder: str = Field(default_factory=os.getcwd)
    created: datetime = Field(default_factory=_now)
    asked: datetime | None = None
    replaces: list[str] = []
    parent: str | None = None
    required: bool = True

    def locate(self, path: str) -> Path:
        return Path(self.folder, path)


class Outcome(BaseModel, frozen=True):
    state: Literal["succeeded", "failed", "cancelled"]
    result: dict[str, Any] | None = None
    error: str | None = None
    error_status: int | None = None
    finished: datetime = Field(default_factory=_now)

    @classmethod
    def of(cls, error: DenotaError) -> Outcome:
        return cls(state="failed", error=str(error), error_status=error.status)


class Staged(BaseModel, frozen=True):
    """A space that will appear when its job succeeds."""

    space: SpaceInfo
    replace: bool


class JobStatus(BaseModel, frozen=True):
    """`done` of `total` items of the current `stage` are finished, and `progress` of the whole.

    `waiting` says why a step is being put off. An `interrupted` job's command has died.
    """

    id: str
    kind: str
    state: Literal["queued", "running", "interrupted", "succeeded", "failed", "cancelled"]
    request: dict[str, Any]
    created: datetime
    finished: datetime | None = None
    stage: str | None = None
    done: int = 0
    total: int = 0
    progress: float = 0
    waiting: str | None = None
    result: dict[str, Any] | None = None
    error: str | None = None
    error_status: int | None = None
    files: list[str] = []

    @property
    def ended(self) -> bool:
        return self.finished is not None


class JobPage(BaseModel):
    """`next` leads to older jobs, and `damaged` says which records could not be read."""

    jobs: list[JobStatus] = []
    next: str | None = None
    damaged: list[str] = []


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
        self.job_key = f"{self.prefix}/job.json"
        self.ending_key = f"{self.prefix}/ending.json"
        self.outcome_key = f"{self.prefix}/outcome.json"
        self.active_key = f"active/{job_id}"
        self.command_key = f"commands/{job_id}"

    def exists(self) -> bool:
        return is_id(self.id) and self.store.exists(self.job_key)

    def has_ended(self) -> bool:
        return self.store.exists(self.outcome_key)

    def is_wanted(self) -> bool:
        exists, ended = self.store.each(self.store.exists, [self.job_key, self.outcome_key])
        return exists and not ended

    def record_once(self, key: str, record: BaseModel) -> None:
        """The first writer's record stands."""
        self.store.swap(key, None, record.model_dump_json().encode())

    def job(self) -> Job:
        job = self.store.find_record(self.job_key, Job) if is_id(self.id) else None
        if job is None:
            raise NotFoundError(f'There is no job "{self.id}". `denota jobs` lists them.')
        return job

    def stages(self) -> list[Stage]:
        plan = self.store.find_json(f"{self.prefix}/plan.json") or []
        return [Stage(**stage) for stage in plan]

    def set_stages(self, stages: list[Stage]) -> None:
        self.store.claim(f"{self.prefix}/plan.json", to_json([s.model_dump() for s in stages]))

    def work_key(self, name: str) -> str:
        """A key for what steps hand to each other. It is deleted when the job ends."""
        return f"{self.prefix}/work/{name}"

    def child_key(self, job_id: str) -> str:
        return self.work_key(f"children/{job_id}")

    def file_key(self, name: str) -> str:
        return f"{self.prefix}/files/{check_name(name)}"

    def result(self, step: Step) -> Json | None:
        result: Json | None = self.store.find_json(self.work_key(f"done/{step}"))
        return result

    def is_done(self, step: Step) -> bool:
        if step.stage == PLANNING.name:
            return self.store.exists(f"{self.prefix}/plan.json")
        return bool(self.store.size(self.work_key(f"done/{step}")))

    def set_result(self, step: Step, result: Json) -> None:
        """If a power cut leaves this empty, the step counts as not done."""
        self.store.put(self.work_key(f"done/{step}"), to_json(result), durable=False)

    def remaining(self) -> tuple[Stage, list[Step]] | None:
        """The first unfinished stage and its unfinished steps, or `None` if all are done."""
        return self._remaining(self.stages())

    def _remaining(self, stages: list[Stage]) -> tuple[Stage, list[Step]] | None:
        if not stages:
            return PLANNING, [Step(PLANNING.name, 0)]
        folder = self.work_key("done")
        done = {
            one.key.removeprefix(f"{folder}/") for one in self.store.entries(folder) if one.size
        }
        for stage in stages:
            steps = (Step(stage.name, shard) for shard in range(stage.shards))
            if left := [step for step in steps if str(step) not in done]:
                return stage, left
        return None

    def staged(self) -> list[Staged]:
        keys = sorted(entry.key for entry in self.store.entries(self.work_key("staged")))
        found = self.store.each(lambda key: self.store.find_record(key, Staged), keys)
        return [staged for staged in found if staged]

    def children(self) -> list[Ledger]:
        """The jobs that this one has delegated work to, whether or not they have begun."""
        entries = sorted(self.store.entries(self.work_key("children")), key=lambda e: e.modified)
        return [Ledger(self.store, entry.key.rpartition("/")[2]) for entry in entries]

    def outcome(self) -> Outcome | None:
        return self.store.find_record(self.outcome_key, Outcome)

    def activate(self) -> None:
        """Hand the job to whichever gateway or workers serve this store."""
        self.store.swap(self.active_key, None, b"")
        self.store.delete(self.command_key)

    def is_active(self) -> bool:
        return self.store.exists(self.active_key)

    def attend(self, seconds: float = ATTENDED_SECONDS) -> None:
        """Note that a command is running the job, and when it is next to be heard from."""
        self.store.put(self.command_key, to_json(time.time() + seconds), durable=False)

    def _is_attended(self, job: Job) -> bool:
        with suppress(DamagedError):
            if (self.store.find_json(self.command_key) or 0) > time.time():
                return True
        if self.is_active():
            return True
        with suppress(NotFoundError):
            parent = Ledger(self.store, job.parent or "")
            return parent._is_attended(parent.job())
        return False

    def status(self, counted: Mapping[str, int] | None = None) -> JobStatus:
        """`counted` has the items that each stage's steps have reported, for those that began."""
        job = self.job()
        known: Json = {
            "id": job.id,
            "kind": job.request["kind"],
            "request": job.request,
            "created": job.created,
        }
        if not (outcome := self.outcome()):
            known |= self._where(job, counted or {})
            # The outcome is read again, because ending a job deletes the record of its steps.
            if not (outcome := self.outcome()):
                return JobStatus(**known)
        stored = self.store.entries(f"{self.prefix}/files")
        files = sorted(entry.key.rpartition("/")[2] for entry in stored)
        total, whole = 0, outcome.state == "succeeded"
        with suppress(DamagedError):
            total = max((stage.items for stage in self.stages()), default=0)
        counts = {"stage": None, "done": total * whole, "total": total, "progress": float(whole)}
        return JobStatus(**known | counts | outcome.model_dump(), files=files)

    def _where(self, job: Job, counted: Mapping[str, int]) -> Json:
        stages = self.stages()
        state = "running" if stages or counted else "queued"
        where: Json = {"state": state if self._is_attended(job) else "interrupted"}
        if (remaining := self._remaining(stages)) is None:
            return where | {"progress": 1}
        stage, steps = remaining
        done = min(stage.items, max(stage.done(len(steps)), counted.get(stage.name, 0)))
        share = done / stage.items if stage.items else 1 - len(steps) / stage.shards
        progress = overall(stages, stage, share) if stages else 0
        return where | {
            "stage": stage.name,
            "done": done,
            "total": stage.items,
            "progress": progress,
        }


def result_of(status: JobStatus) -> Json:
    """An ended job's result, or the error that ended it, raised again."""
    if status.state == "succeeded":
        return {"job": status.id, **(status.result or {})}
    if status.state == "cancelled":
        raise ConflictError(f"Job {status.id} was cancelled.")
    if status.state == "interrupted":
        raise ConflictError(f"Job {status.id} was interrupted. Resume it to finish it.")
    raise error_for(status.error_status or 500, status.error or "The job failed.")


def active_jobs(store: Store) -> list[str]:
    """The ids of the unfinished jobs that were handed over, oldest first."""
    entries = sorted(store.entries("active"), key=lambda entry: entry.modified)
    return [job_id for entry in entries if is_id(job_id := entry.key.rpartition("/")[2])]
