"""Running handed-over jobs in the background."""

from __future__ import annotations

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections import Counter, deque
from contextlib import suppress
from functools import partial

from denota.core.errors import InputError, NotFoundError, UnavailableError
from denota.core.jobs.engine import Engine, Watcher
from denota.core.jobs.ledger import JobStatus, Step, active_jobs
from denota.core.jobs.stages import QUEUES, QueueName

log = logging.getLogger("denota.jobs")


class Dispatcher(ABC):
    """Sees each active job in the store through to its end."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    @abstractmethod
    def nudge(self, job_id: str) -> None:
        """Make sure that the job's next steps are on their way. Repeating this is harmless."""

    @abstractmethod
    def under_way(self, job_id: str) -> int | None:
        """How many items the job's running steps have done, or `None` if no step is running."""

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
            except (InputError, NotFoundError) as error:  # One unreadable job holds up no other.
                log.warning("job passed over: %s", error, extra={"job": job_id})

    def status(self, job_id: str) -> JobStatus:
        """The store's account of a job, with live progress added."""
        status = self.engine.ledger(job_id).status()
        with suppress(UnavailableError):
            if not status.ended and (items := self.under_way(job_id)) is not None:
                done = min(status.total, status.done + items)
                return status.model_copy(update={"state": "running", "done": done})
        return status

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


class Embedded(Dispatcher):
    """A thread for each queue. Its jobs take turns step by step, so none waits for another."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._turns: dict[QueueName, deque[str]] = {queue: deque() for queue in QUEUES}
        self._known: dict[str, deque[Step]] = {}
        self._queues: dict[str, QueueName] = {}
        self._items: Counter[str] = Counter()
        self._changed = threading.Condition()
        self._closed = False
        self._threads = [
            threading.Thread(target=self._work, args=[queue], name=queue, daemon=True)
            for queue in QUEUES
        ]
        for thread in self._threads:
            thread.start()

    def nudge(self, job_id: str) -> None:
        if job_id in self._known:
            return
        queue = self.engine.ledger(job_id).job().queue
        with self._changed:
            if job_id not in self._known:
                self._known[job_id], self._queues[job_id] = deque(), queue
                self._turns[queue].append(job_id)
                self._changed.notify_all()

    def under_way(self, job_id: str) -> int | None:
        return self._items.get(job_id)

    def outstanding(self, queue: QueueName) -> int:
        with self._changed:
            ids = [job_id for job_id, on in self._queues.items() if on == queue]
            return sum(len(self._known[job_id]) + (job_id in self._items) for job_id in ids)

    def ping(self) -> None:
        if not all(thread.is_alive() for thread in self._threads):
            raise UnavailableError("The threads that run jobs have stopped.")

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for thread in self._threads:
            thread.join(timeout=5)

    def _work(self, queue: QueueName) -> None:
        turns = self._turns[queue]
        while True:
            with self._changed:
                self._changed.wait_for(lambda: turns or self._closed)
                if self._closed:
                    return
                job_id = turns.popleft()
            try:
                more = self._take_turn(job_id)
            except SystemExit:
                return
            except Exception as error:
                log.warning("step put off: %s", error, extra={"job": job_id})
                more = False
            with self._changed:
                if more:
                    turns.append(job_id)
                else:
                    del self._known[job_id], self._queues[job_id]

    def _take_turn(self, job_id: str) -> bool:
        steps = self._known[job_id]
        if not steps:
            upcoming = self.engine.next_steps(job_id)
            if upcoming is None:
                return False
            steps.extend(upcoming[1])
        self._items[job_id] = 0
        try:
            self.engine.run_step(job_id, steps.popleft(), partial(self._count, job_id))
        finally:
            del self._items[job_id]
        return True

    def _count(self, job_id: str, items: int) -> None:
        if self._closed:
            raise SystemExit  # The step stays unfinished, and resumes at the next start.
        self._items[job_id] += items
