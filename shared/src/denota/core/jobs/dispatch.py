"""Running handed-over jobs in the background."""

from __future__ import annotations

import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from denota.core.errors import DamagedError, InputError, NotFoundError, UnavailableError
from denota.core.jobs.ending import end_job
from denota.core.jobs.engine import Engine, Watcher
from denota.core.jobs.ledger import JobStatus, Outcome, Step, active_jobs
from denota.core.jobs.stages import QueueName

log = logging.getLogger("denota.jobs")

RETRY_SECONDS = 2
LONGEST_RETRY_SECONDS = 30
PATIENCE_SECONDS = 3600


class Live(NamedTuple):
    """The most items that each stage's steps have reported, and why a step is being put off."""

    counted: Mapping[str, int]
    waiting: str | None = None


class Dispatcher(ABC):
    """Sees each active job in the store through to its end."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    @abstractmethod
    def nudge(self, job_id: str) -> None:
        """Make sure that the job's next steps are on their way. Repeating this is harmless."""

    @abstractmethod
    def live(self, job_id: str) -> Live:
        """What the store does not know of an unfinished job."""

    @abstractmethod
    def outstanding(self, queue: QueueName) -> int:
        """How many of a queue's steps are waiting or running."""

    @abstractmethod
    def ping(self) -> None:
        """Raise `UnavailableError` if jobs cannot be queued."""

    @abstractmethod
    def close(self) -> None: ...

    def submit(self, job_id: str) -> None:
        self.engine.ledger(job_id).activate()
        with suppress(UnavailableError):  # It is in the store, so `reconcile` will find it.
            self.nudge(job_id)

    def reconcile(self) -> None:
        """Pick up whatever the store shows as unfinished."""
        for job_id in active_jobs(self.engine.store):
            try:
                self.nudge(job_id)
            except (DamagedError, InputError, NotFoundError) as error:  # It holds up no other.
                log.warning("job passed over: %s", error, extra={"job": job_id})

    def status(self, job_id: str) -> JobStatus:
        """The store's account of a job, with live progress added."""
        live = Live({})
        with suppress(UnavailableError):  # Read first, as it is dropped when the job ends.
            live = self.live(job_id)
        status = self.engine.ledger(job_id).status(live.counted)
        return status if status.ended else status.model_copy(update={"waiting": live.waiting})

    def _next_steps(self, job_id: str) -> list[Step] | None:
        """A job's next steps: none while it waits for other jobs, and `None` once it has ended."""
        upcoming = self.engine.next_steps(job_id)
        if upcoming is None:
            with suppress(NotFoundError, DamagedError):
                parent = self.engine.ledger(job_id).job().parent
                if parent and self.engine.ledger(parent).is_active():
                    self.nudge(parent)
            return None
        if isinstance(upcoming, tuple):
            return upcoming[1]
        for child in upcoming:
            if not self.engine.ledger(child).is_active():
                self.engine.ledger(child).activate()
            self.nudge(child)
        return []

    def _delay(self, job_id: str, error: Exception, waited: float) -> float | None:
        """How long to put off a job whose steps have failed for `waited` seconds.

        In the end the job fails, unless the store itself is out. `None` restarts the wait.
        """
        log.warning("step put off: %s", error, extra={"job": job_id})
        if waited < PATIENCE_SECONDS:
            return min(LONGEST_RETRY_SECONDS, max(RETRY_SECONDS, waited / 4))
        with suppress(UnavailableError, DamagedError):
            self.engine.store.ping()
            failure = UnavailableError(f"Gave up after {waited / 60:.0f} minutes. {error}")
            end_job(self.engine.ledger(job_id), Outcome.of(failure))
        return None

    def wait(
        self, job_id: str, watch: Watcher | None = None, timeout: float | None = None
    ) -> JobStatus:
        """Follow a job until it ends or the time is up."""
        started, told = time.monotonic(), False
        while not (status := self.status(job_id)).ended:
            waited = time.monotonic() - started
            if timeout is not None and waited > timeout:
                break
            if watch:
                queued = status.state == "queued"
                stage = "waiting for a worker" if queued else status.stage or "publish"
                watch(stage, status.done, status.total)
                if queued and waited > 10 and not told:
                    log.warning("No worker has taken the job yet. Is `denota worker` running?")
                    told = True
            with suppress(UnavailableError):
                self.nudge(job_id)
            time.sleep(min(0.5, 0.01 + waited / 20))
        return status
