"""Running a job where the settings say: on workers, or in this process."""

import logging
import signal
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from denota.core.errors import DamagedError, InputError, NotFoundError, UnavailableError
from denota.core.jobs.dispatch import Dispatcher
from denota.core.jobs.embedded import Embedded
from denota.core.jobs.ending import end_job
from denota.core.jobs.engine import Engine, Watcher, result_of
from denota.core.jobs.kind import JobRequest
from denota.core.jobs.ledger import Job, JobStatus, Outcome
from denota.core.store import Json

log = logging.getLogger("denota.jobs")


def dispatcher_for(engine: Engine) -> Dispatcher:
    """Celery workers if `DENOTA_REDIS_URL` is set, and else threads of this process."""
    if engine.settings.redis_url:
        from denota.core.jobs.cluster import Cluster

        return Cluster(engine)
    return Embedded(engine)


def complete(engine: Engine, job_id: str, watch: Watcher | None = None) -> JobStatus:
    """See a job to its end: on workers if Redis is set, and else in this process."""
    if not engine.settings.redis_url:
        try:
            with _stopping_cleanly(engine, job_id):
                return engine.finish(job_id, watch)
        except (KeyboardInterrupt, UnavailableError):
            log.warning("Interrupted. To go on: denota jobs resume %s", job_id)
            raise
    with closing(dispatcher_for(engine)) as cluster:
        cluster.ping()
        cluster.submit(job_id)
        try:
            return cluster.wait(job_id, watch)
        except KeyboardInterrupt:
            log.warning("The job goes on. To stop it: denota jobs cancel %s", job_id)
            raise


@contextmanager
def _stopping_cleanly(engine: Engine, job_id: str) -> Iterator[None]:
    """SIGTERM, as a batch scheduler sends, still ends the process, but is not taken for a crash."""

    def stop(number: int, _frame: object) -> None:
        engine.excuse_steps()
        with suppress(UnavailableError):
            engine.ledger(job_id).attend(0)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    in_main = threading.current_thread() is threading.main_thread()
    if ours := in_main and signal.getsignal(signal.SIGTERM) is signal.SIG_DFL:
        signal.signal(signal.SIGTERM, stop)
    try:
        yield
    finally:
        if ours:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)


def run_job(engine: Engine, request: JobRequest, watch: Watcher | None = None) -> Json:
    """Create a job, complete it, and return its result with its id as `job`."""
    job = engine.create(request)
    result = result_of(complete(engine, job.id, watch))
    if result.get("spaces") and not engine.settings.redis_url:
        _end_earlier_tries(engine, job)
    return result


def _end_earlier_tries(engine: Engine, job: Job) -> None:
    """The same command, interrupted before, has nothing left to do."""
    engine.history.complete()
    for entry in list(engine.store.entries("commands")):
        ledger = engine.ledger(entry.key.rpartition("/")[2])
        with suppress(DamagedError, InputError, NotFoundError):
            earlier = ledger.job()
            if (earlier.request, earlier.folder) == (job.request, job.folder):
                end_job(ledger, Outcome(state="cancelled", error=f"Job {job.id} did its work."))
