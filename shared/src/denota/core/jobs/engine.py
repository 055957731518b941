"""Creating jobs and running their steps. Workers and the in-process loop share this code."""

from __future__ import annotations

import hashlib
import logging
import secrets
import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from typing import Any

from denota.core.access import Access
from denota.core.catalog import Catalog
from denota.core.errors import (
    ConflictError,
    DamagedError,
    DenotaError,
    InputError,
    NotFoundError,
    UnavailableError,
)
from denota.core.jobs.context import Context, JobEndedError, Progress
from denota.core.jobs.ending import end_job, tidy
from denota.core.jobs.history import History, cursor_of, id_at
from denota.core.jobs.kind import JobKind, JobRequest
from denota.core.jobs.ledger import (
    ATTENDED_SECONDS,
    PLANNING,
    Job,
    JobPage,
    JobStatus,
    Ledger,
    Outcome,
    Step,
)
from denota.core.jobs.ledger import result_of as result_of
from denota.core.jobs.stages import QUEUES, Stage
from denota.core.settings import Settings
from denota.core.store import Store, to_json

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
        self.history = History(self.store)
        self._running: dict[str, int] = {}

    def start(self, queues: Collection[str] = QUEUES) -> None:
        """Get this process ready to run the queues' steps for a server."""
        for kind in self.kinds.values():
            if kind.start and kind.queue in queues:
                kind.start(self)

    def ledger(self, job_id: str) -> Ledger:
        return Ledger(self.store, job_id)

    def detached(self, access: Access | None = None) -> Context:
        """A context for work that is done at once and leaves no job behind."""
        job = Job(id=secrets.token_hex(8), queue="embed", request={}, access=access or Access())
        return Context(job, self.store, self.settings, detached=True)

    @staticmethod
    def id_for(idempotency_key: str) -> str:
        return hashlib.sha256(idempotency_key.encode()).hexdigest()[:16]

    def create(
        self, request: JobRequest, access: Access | None = None, idempotency_key: str | None = None
    ) -> Job:
        """Check a request and record it. The same key with the same request gives the same job."""
        job = Job(
            id=self.id_for(idempotency_key) if idempotency_key else secrets.token_hex(8),
            queue=self.kinds[request.kind].queue,
            request=request.model_dump(mode="json"),
            access=access or Access(),
        )
        if (stored := self._record(job, request)).request != job.request:
            raise ConflictError("This Idempotency-Key was already used for a different request.")
        return stored

    def _record(self, job: Job, request: JobRequest) -> Job:
        kind, ledger = self.kinds[request.kind], self.ledger(job.id)
        if not ledger.exists():
            with Context(job, self.store, self.settings, detached=True) as context:
                kind.check(request, context)
            # A new job may replace whatever it finds, even what a fast clock dates after it.
            replaces = job.replaces if job.asked else context.replacing
            job = job.model_copy(update={"queue": kind.queue, "replaces": replaces})
            self.history.add(job)
            ledger.attend()
            ledger.record_once(ledger.job_key, job)
        return ledger.job()

    def _made_by(self, job_id: str) -> list[str]:
        return [info.data for info in Catalog(self.store).infos() if info.job == job_id]

    def request_again(self, job_id: str) -> JobRequest:
        """A job's request, set to replace if any space that it made is still there."""
        request = self.ledger(job_id).job().request
        if "replace" in request and self._made_by(job_id):
            request = request | {"replace": True}
        again: JobRequest = self.kinds[request["kind"]].request.model_validate(request)
        return again

    def again(self, job_id: str, access: Access) -> Job:
        """Repeat a job. It may replace that job's spaces and what that job might, but no other."""
        first, request = self.ledger(job_id).job(), self.request_again(job_id)
        never = datetime.fromtimestamp(0, UTC)
        job = Job(
            id=secrets.token_hex(8),
            queue=first.queue,
            request=request.model_dump(mode="json"),
            access=access,
            folder=first.folder,
            asked=(first.asked or first.created) if first.request.get("replace") else never,
            replaces=[*first.replaces, *self._made_by(job_id)],
        )
        return self._record(job, request)

    def page(self, limit: int | None = None, before: str | None = None) -> JobPage:
        """The newest jobs, or those that follow the page whose `next` is `before`."""
        page, cursors = JobPage(), self.history.cursors(before)

        def read(cursor: str) -> JobStatus | str | None:
            try:
                found = self.ledger(id_at(cursor)).status()
            except NotFoundError:
                return None
            except (DamagedError, InputError) as error:
                return str(error)
            return found if cursor_of(found.id, found.created) == cursor else None

        while some := list(islice(cursors, limit and limit - len(page.jobs))):
            before = some[-1]
            for found in self.store.each(read, some):
                if isinstance(found, JobStatus):
                    page.jobs.append(found)
                elif found and found not in page.damaged:
                    page.damaged.append(found)
        page.next = before if next(cursors, None) else None
        return page

    def statuses(self, limit: int | None = None) -> list[JobStatus]:
        """The newest jobs, newest first."""
        return self.page(limit).jobs

    def cancel(self, job_id: str) -> JobStatus:
        ledger = self.ledger(job_id)
        ledger.job()
        end_job(ledger, Outcome(state="cancelled"))
        return ledger.status()

    def delete(self, job_id: str) -> None:
        """Delete an ended or damaged job's record and files. Its spaces stay."""
        ledger, job = self.ledger(job_id), None
        with suppress(DamagedError):
            job = ledger.job()
            if not ledger.status().ended:
                raise ConflictError(f"Job {job_id} has not ended. Cancel it first.")
            tidy(ledger)
        self.store.delete(ledger.job_key)
        tidy(ledger)
        if job:
            self.history.remove(job)

    def next_steps(self, job_id: str) -> tuple[Stage, list[Step]] | list[str] | None:
        """What can run now: a stage's steps, or else the jobs that this one waits for.

        If nothing is left, this ends the job and returns `None`.
        """
        ledger = self.ledger(job_id)
        try:
            remaining = ledger.remaining()
            if not ledger.is_wanted():
                tidy(ledger)
                return None
            if upcoming := self._awaited(ledger) or remaining:
                return upcoming
            result = ledger.result(Step(ledger.stages()[-1].name, 0))
            outcome = Outcome(state="succeeded", result=result)
        except UnavailableError:
            raise
        except DenotaError as error:
            outcome = Outcome.of(error)
        self._end(ledger, outcome)
        return None

    def _awaited(self, ledger: Ledger) -> list[str]:
        """Create the jobs that were delegated, and return those that are unfinished."""
        awaited = []
        for child in ledger.children():
            if not child.exists():
                self._begin(child, ledger)
            if not (outcome := child.outcome()):
                awaited.append(child.id)
            elif outcome.state != "succeeded" and child.job().required:
                try:
                    result_of(child.status())
                except UnavailableError as error:  # The child has given up waiting for it.
                    raise DenotaError(str(error)) from None
        return awaited

    def _begin(self, child: Ledger, parent: Ledger) -> None:
        """A delegated request that is refused becomes a failed job, for its parent to find."""
        if (job := self.store.find_record(parent.child_key(child.id), Job)) is None:
            return
        try:
            self._record(job, self._request(job))
        except UnavailableError:
            raise
        except DenotaError as error:
            child.record_once(child.job_key, job)
            self._end(child, Outcome.of(error))
        if not parent.is_wanted():
            self.cancel(child.id)

    def _end(self, ledger: Ledger, outcome: Outcome) -> None:
        end_job(ledger, outcome)
        if ended := ledger.outcome():
            reason = f": {ended.error}" if ended.error else ""
            log.info("job %s%s", ended.state, reason, extra={"job": ledger.id})

    def run_step(self, job_id: str, step: Step, progress: Progress | None = None) -> bool:
        """Run one step unless it is done, and return whether the job goes on.

        An outage raises `UnavailableError` and leaves the step to be tried again. Any other
        error fails the job.
        """
        ledger, fields = self.ledger(job_id), {"job": job_id, "step": str(step)}
        marker = ledger.work_key(f"crashes/{step}")
        reads: list[Callable[[], Any]] = [
            ledger.has_ended,
            partial(ledger.is_done, step),
            ledger.job,
            partial(self._crashes, marker),
        ]
        ended, done, job, crashes = self.store.each(lambda read: read(), reads)
        if ended or done:
            return not ended
        try:
            with (
                self._counted(marker, step, crashes),
                Context(job, self.store, self.settings, progress, crashes) as context,
            ):
                self._perform(context, step)
            log.info("step done", extra=fields)
        except JobEndedError:
            pass
        except UnavailableError:
            raise
        except DenotaError as error:
            self._end(ledger, Outcome.of(error))
        except MemoryError:
            message = f"Step {step} ran out of memory. Give its process more, or fewer threads."
            self._end(ledger, Outcome.of(DenotaError(message)))
        except Exception as error:
            if ledger.is_wanted():
                log.exception("step failed", extra=fields)
            message = f"Internal error in step {step}: {type(error).__name__}: {error}"
            self._end(ledger, Outcome.of(DenotaError(message)))
        if not (wanted := ledger.is_wanted()):
            tidy(ledger)
        return wanted

    def _crashes(self, marker: str) -> int:
        with suppress(DamagedError):
            return int(self.store.find_json(marker) or 0)
        return 0

    @contextmanager
    def _counted(self, marker: str, step: Step, crashes: int) -> Iterator[None]:
        """Count a crash in advance. A step that raises takes it back; one that is done need not."""
        if crashes >= MAX_CRASHES:
            raise DenotaError(
                f"Step {step} killed its process {crashes} times. Is the worker out of memory?"
            )
        self.store.put(marker, to_json(crashes + 1), durable=False)
        self._running[marker] = crashes
        try:
            yield
        except BaseException:
            self._excuse(marker)
            raise
        self._running.pop(marker, None)

    def excuse_steps(self) -> None:
        """The process was told to stop, so its death will not be the running steps' fault."""
        for marker in list(self._running):
            self._excuse(marker)

    def _excuse(self, marker: str) -> None:
        with suppress(UnavailableError, KeyError):
            if crashes := self._running.pop(marker):
                self.store.put(marker, to_json(crashes), durable=False)
            else:
                self.store.delete(marker)  # Unlike a write, this works on a full disk.

    def _request(self, job: Job) -> Any:
        return self.kinds[job.request["kind"]].request.model_validate(job.request)

    def _perform(self, context: Context, step: Step) -> None:
        request = self._request(context.job)
        kind = self.kinds[request.kind]
        if step.stage == PLANNING.name:
            context.ledger.set_stages(list(kind.plan(request, context)))
        else:
            context.ledger.set_result(step, kind.run(request, context, *step))

    @contextmanager
    def attending(self, job_id: str) -> Iterator[None]:
        """Show that this process has the job in hand, so that it is not taken for interrupted."""
        ledger, left = self.ledger(job_id), threading.Event()

        def renew() -> None:
            while not left.wait(ATTENDED_SECONDS / 4):
                with suppress(UnavailableError):
                    ledger.attend()

        ledger.attend()
        (thread := threading.Thread(target=renew, daemon=True)).start()
        try:
            yield
        finally:
            left.set()
            thread.join()
            with suppress(UnavailableError):
                if ledger.is_wanted():
                    ledger.attend(0)
                else:
                    self.store.delete(ledger.command_key)

    def finish(self, job_id: str, watch: Watcher | None = None) -> JobStatus:
        """Run what is left of a job in this process."""
        done = 0

        def report(stage: Stage, items: int) -> None:
            nonlocal done
            done += items
            if watch and items:
                watch(stage.name, done, stage.items)

        with self.attending(job_id):
            while upcoming := self.next_steps(job_id):
                if isinstance(upcoming, list):
                    self.finish(upcoming[0], watch)
                    continue
                stage, steps = upcoming
                done = stage.done(len(steps))
                if watch:
                    watch(stage.name, done, stage.items)
                for step in steps:
                    if not self.run_step(job_id, step, partial(report, stage)):
                        break
        return self.ledger(job_id).status()
