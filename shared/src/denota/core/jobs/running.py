"""Running a job where the settings say: on workers, or in this process."""

import logging
from contextlib import closing, suppress

from denota.core.errors import InputError, NotFoundError
from denota.core.jobs.dispatch import Dispatcher, Embedded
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
            return engine.finish(job_id, watch)
        except KeyboardInterrupt:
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


def run_job(engine: Engine, request: JobRequest, watch: Watcher | None = None) -> Json:
    """Create a job, complete it, and return its result with its id as `job`."""
    job = engine.create(request)
    result = result_of(complete(engine, job.id, watch))
    if result.get("spaces") and not engine.settings.redis_url:
        _end_earlier_tries(engine, job)
    return result


def _end_earlier_tries(engine: Engine, job: Job) -> None:
    """The same command, interrupted before, has nothing left to do."""
    keys = {entry.key for entry in engine.store.entries("jobs")}
    for job_id in (key.split("/")[1] for key in keys if key.endswith("/job.json")):
        ledger = engine.ledger(job_id)
        if f"{ledger.prefix}/outcome.json" not in keys:
            with suppress(InputError, NotFoundError):
                if ((earlier := ledger.job()).request, earlier.folder) == (
                    job.request,
                    job.folder,
                ):
                    ledger.end(Outcome(state="cancelled", error=f"Job {job.id} did its work."))
