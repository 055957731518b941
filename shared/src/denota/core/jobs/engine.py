"""Creating jobs and running their steps. Workers and the in-process loop share this code."""

from __future__ import annotations

import hashlib
import logging
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from denota.core.access import Access
from denota.core.catalog import Catalog
from denota.core.errors import (
    ConflictError,
    DenotaError,
    NotFoundError,
    UnavailableError,
    error_for,
)
from denota.core.jobs.context import Context, JobEndedError, Progress
from denota.core.jobs.kind import JobKind, JobRequest
from denota.core.jobs.ledger import PLANNING, Job, JobStatus, Ledger, Outcome, Step
from denota.core.jobs.stages import Stage
from denota.core.settings import Settings
from denota.core.store import Json, Store

log = logging.getLogger("denota.jobs")

MAX_CRASHES = 4
Watcher = Callable[[str, int, int], None]
"""Called with a stage's name, and how many of how many items it has done."""


class Engine:
    """Runs the given kinds of job against one store."""

    def __init__(self, kinds: Iterable[JobKind[Any]], settings: Settings | None = None) -> None:
        self.kinds = {kind.name: kind for kind in kinds}
        self.settings = settings or Settings()
        self.store = Store(self.settings.store)

    def ledger(self, job_id: str) -> Ledger:
        return Ledger(self.store, job_id)

    def detached(self, access: Access | None = None) -> Context:
        """A context for work that is done at once and leaves no job behind."""
        job = Job(id=secrets.token_hex(8), queue="embed", request={}, access=access or Access())
        return Context(job, self.store, self.settings)

    @staticmethod
    def id_for(idempotency_key: str) -> str:
        return hashlib.sha256(idempotency_key.encode()).hexdigest()[:16]

    def create(
        self, request: JobRequest, access: Access | None = None, idempotency_key: str | None = None
    ) -> Job:
        """Check a request and record it. The same key with the same request gives the same job."""
        kind = self.kinds[request.kind]
        job = Job(
            id=self.id_for(idempotency_key) if idempotency_key else secrets.token_hex(8),
            queue=kind.queue,
            request=request.model_dump(mode="json"),
            access=access or Access(),
        )
        ledger = self.ledger(job.id)
        if not ledger.exists():
            with Context(job, self.store, self.settings) as context:
                kind.check(request, context)
            ledger.create(job)
        if (stored := ledger.job()).request != job.request:
            raise ConflictError("This Idempotency-Key was already used for a different request.")
        return stored

    def request_again(self, job_id: str) -> JobRequest:
        """A job's request, set to replace the spaces that it made, but no one else's."""
        status, catalog = self.ledger(job_id).status(), Catalog(self.store)
        made = [catalog.find(space["name"]) for space in (status.result or {}).get("spaces", [])]
        request = dict(status.request)
        if any(made):
            request["replace"] = all(info.job == job_id for info in made if info)
        again: JobRequest = self.kinds[status.kind].request.model_validate(request)
        return again

    def statuses(self, limit: int | None = None) -> list[JobStatus]:
        """The newest jobs, newest first."""
        records = (entry for entry in self.store.entries("jobs") if entry.key.count("/") == 2)
        jobs = [entry for entry in records if entry.key.endswith("/job.json")]
        found = []
        for entry in sorted(jobs, key=lambda entry: entry.modified, reverse=True)[:limit]:
            with suppress(NotFoundError):
                found.append(self.ledger(entry.key.split("/")[1]).status())
        return sorted(found, key=lambda status: status.created, reverse=True)

    def cancel(self, job_id: str) -> JobStatus:
        ledger = self.ledger(job_id)
        ledger.job()
        ledger.end(Outcome(state="cancelled"))
        return ledger.status()

    def next_steps(self, job_id: str) -> tuple[Stage, list[Step]] | None:
        """What can run now. If nothing is left, this ends the job and returns `None`."""
        ledger = self.ledger(job_id)
        remaining = ledger.remaining()
        outcome = ledger.outcome()
        if outcome is None and remaining:
            return remaining
        if outcome is None:
            result = ledger.result(Step(ledger.stages()[-1].name, 0))
            outcome = Outcome(state="succeeded", result=result)
            log.info("job succeeded", extra={"job": job_id})
        ledger.end(outcome)
        return None

    def run_step(self, job_id: str, step: Step, progress: Progress | None = None) -> None:
        """Run one step, unless it is done or the job has ended.

        An outage raises `UnavailableError` and leaves the step to be tried again. Any other
        error fails the job.
        """
        ledger = self.ledger(job_id)
        if ledger.is_done(step) or ledger.outcome():
            return
        job = ledger.job()
        # This count is put back however the step ends, so only a dead process leaves it raised.
        marker = ledger.work_key(f"crashes/{step}")
        crashes = self.store.find_json(marker) or 0
        try:
            if crashes >= MAX_CRASHES:
                raise DenotaError(
                    f"Step {step} killed its process {crashes} times. Is the worker out of memory?"
                )
            self.store.put_json(marker, crashes + 1)
            with Context(job, self.store, self.settings, progress, crashes) as context:
                self._perform(context, step)
            log.info("step done", extra={"job": job_id, "step": str(step)})
        except JobEndedError:
            pass
        except (UnavailableError, KeyboardInterrupt, SystemExit):
            self._restore(marker, crashes)
            raise
        except DenotaError as error:
            log.info("job failed: %s", error, extra={"job": job_id, "step": str(step)})
            ledger.end(Outcome(state="failed", error=str(error), error_status=error.status))
        except Exception as error:
            if not ledger.outcome():
                log.exception("job failed", extra={"job": job_id, "step": str(step)})
            message = f"Internal error in step {step}: {type(error).__name__}: {error}"
            ledger.end(Outcome(state="failed", error=message, error_status=500))
        if ledger.outcome():  # Ended meanwhile: drop what this step wrote after the clean-up.
            self.store.delete_under(f"{ledger.prefix}/work")

    def _restore(self, marker: str, crashes: int) -> None:
        with suppress(UnavailableError):
            if crashes:
                self.store.put_json(marker, crashes)
            else:
                self.store.delete(marker)  # Unlike a write, this works on a full disk.

    def _perform(self, context: Context, step: Step) -> None:
        kind = self.kinds[context.job.request["kind"]]
        request = kind.request.model_validate(context.job.request)
        if step.stage == PLANNING.name:
            context.ledger.set_stages(list(kind.plan(request, context)))
        else:
            context.ledger.set_result(step, kind.run(request, context, *step))

    def finish(self, job_id: str, watch: Watcher | None = None) -> JobStatus:
        """Run what is left of a job in this process."""
        done = 0

        def report(stage: Stage, items: int) -> None:
            nonlocal done
            done += items
            if watch:
                watch(stage.name, done, stage.items)

        while upcoming := self.next_steps(job_id):
            stage, steps = upcoming
            done = stage.done(len(steps))
            report(stage, 0)
            for step in steps:
                self.run_step(job_id, step, partial(report, stage))
        return self.ledger(job_id).status()


def result_of(status: JobStatus) -> Json:
    """An ended job's result, or the error that ended it, raised again."""
    if status.state == "succeeded":
        return {"job": status.id, **(status.result or {})}
    if status.state == "cancelled":
        raise ConflictError(f"Job {status.id} was cancelled.")
    raise error_for(status.error_status or 500, status.error or "The job failed.")
