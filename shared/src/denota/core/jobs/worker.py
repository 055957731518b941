"""The Celery worker."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from denota.core.jobs.cluster import TASK, Cluster, celery_app, connect
from denota.core.jobs.engine import Engine
from denota.core.jobs.kind import JobKind
from denota.core.settings import Settings


def work(kinds: Sequence[JobKind[Any]], settings: Settings, queues: Sequence[str]) -> int:
    """Take turns from the queues until told to stop. SIGTERM lets the running step finish.

    Steps run in one child process, which uses `settings.threads` cores and is replaced if it
    dies. The store, the models and CUDA are first touched there, after the fork.
    """
    connect(settings)
    app = celery_app(settings)

    @cache
    def cluster() -> Cluster:
        return Cluster(Engine(kinds, settings))

    def turn(job_id: str, token: str) -> None:
        cluster().take_turn(job_id, token)

    app.task(name=TASK)(turn)
    worker = app.Worker(
        queues=list(queues),
        pool_cls="prefork",
        concurrency=1,
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    worker.start()
    return int(worker.exitcode or 0)
