"""Jobs on Celery workers, with Redis holding only what the store can rebuild.

A message carries a job's id and grants it one turn. The worker that gets it leases the job's
next step, at once sends the next turn to the back of the queue, and then runs the step. So a
job spreads over any number of workers, jobs alternate, and a doubled message does no harm.
A dead worker's lease runs out, and its step is leased again.
"""

from __future__ import annotations

import logging
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import redis
from celery import Celery
from kombu.exceptions import OperationalError

from denota.core.errors import InputError, NotFoundError, UnavailableError
from denota.core.jobs.context import Progress
from denota.core.jobs.dispatch import Dispatcher
from denota.core.jobs.engine import Engine
from denota.core.jobs.ledger import Step
from denota.core.jobs.stages import QueueName
from denota.core.settings import Settings

log = logging.getLogger("denota.jobs")

TASK = "denota.turn"
JOBS = "denota:jobs"
RETRY_SECONDS = 2
_NOW = "local t = redis.call('TIME'); local now = t[1] + t[2] / 1e6\n"
# A step's score is the time from which it may be leased, on Redis's own clock.
_LEASE = """
local step = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', now, 'LIMIT', 0, 1)[1]
if step then redis.call('ZADD', KEYS[1], now + ARGV[1], step) end
if redis.call('GET', KEYS[2]) == ARGV[2] then redis.call('DEL', KEYS[2]) end
return step
"""
_HOLD = "return redis.call('ZADD', KEYS[1], 'XX', now + ARGV[1], ARGV[2])"
_OFFER = """
if not redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', now, 'LIMIT', 0, 1)[1] then return nil end
return redis.call('SET', KEYS[2], ARGV[2], 'NX', 'PX', math.ceil(ARGV[1] * 1000))
"""


def outstanding_key(queue: str) -> str:
    """The set of a queue's waiting and running steps: what an autoscaler should count."""
    return f"denota:outstanding:{queue}"


def connect(settings: Settings) -> Any:
    try:
        return redis.Redis.from_url(
            settings.redis_url or "", socket_timeout=5, socket_connect_timeout=2
        )
    except ValueError:
        raise InputError(
            "Set DENOTA_REDIS_URL to a URL such as redis://localhost:6379/0."
        ) from None


def celery_app(settings: Settings) -> Celery:
    app = Celery("denota", broker=settings.redis_url, set_as_current=False)
    app.conf.update(
        accept_content=["json"],
        task_serializer="json",
        task_ignore_result=True,
        task_publish_retry=False,
        # A busy worker must not hold a turn that an idle one could take. A prefetch count of one
        # would see to that, but an ack lost in a Redis restart then uses it up for good.
        worker_disable_prefetch=True,
        worker_prefetch_multiplier=0,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={"socket_timeout": 5, "socket_connect_timeout": 2},
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_redirect_stdouts=False,
    )
    return app


@contextmanager
def _reaching() -> Iterator[None]:
    try:
        yield
    except (redis.RedisError, OperationalError) as error:
        raise UnavailableError(f"Redis failed: {error}") from error


class Cluster(Dispatcher):
    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.redis = connect(engine.settings)
        self._celery = celery_app(engine.settings)
        self._seconds = engine.settings.lease_seconds
        self._lease, self._hold, self._offer = (
            self.redis.register_script(_NOW + script) for script in (_LEASE, _HOLD, _OFFER)
        )

    def ping(self) -> None:
        with _reaching():
            self.redis.ping()

    def close(self) -> None:
        self._celery.close()
        self.redis.close()

    def outstanding(self, queue: QueueName) -> int:
        with _reaching():
            return int(self.redis.scard(outstanding_key(queue)))

    def under_way(self, job_id: str) -> int | None:
        with _reaching():
            counts = self.redis.hvals(_key(job_id, "items"))
        return sum(map(int, counts)) if counts else None

    def reconcile(self) -> None:
        super().reconcile()
        with _reaching():
            for job_id in map(bytes.decode, self.redis.hkeys(JOBS)):
                if not self.engine.store.exists(f"active/{job_id}"):
                    self._forget(job_id)

    def nudge(self, job_id: str) -> None:
        ledger, steps = self.engine.ledger(job_id), _key(job_id, "steps")
        with _reaching():
            if not self.redis.exists(steps) or ledger.outcome():
                try:
                    queue = ledger.job().queue
                except NotFoundError:
                    return self._forget(job_id)
                upcoming = self.engine.next_steps(job_id)
                if upcoming is None:
                    return self._forget(job_id)
                with self.redis.pipeline() as batch:
                    batch.hset(JOBS, job_id, queue)
                    batch.zadd(steps, {str(step): step.shard for step in upcoming[1]}, nx=True)
                    batch.sadd(outstanding_key(queue), *(f"{job_id}/{s}" for s in upcoming[1]))
                    batch.execute()
            return self._send_turn(job_id)

    def _send_turn(self, job_id: str) -> None:
        """Queue a turn if a step is free and no turn is waiting."""
        token, keys = secrets.token_hex(4), [_key(job_id, "steps"), _key(job_id, "turn")]
        if self._offer(keys, [self._seconds, token]) and (queue := self.redis.hget(JOBS, job_id)):
            self._celery.send_task(TASK, [job_id, token], queue=queue.decode())

    def _forget(self, job_id: str) -> None:
        queue = self.redis.hget(JOBS, job_id)
        steps = self.redis.zrange(_key(job_id, "steps"), 0, -1)
        with self.redis.pipeline() as batch:
            if queue and steps:
                members = (f"{job_id}/{step.decode()}" for step in steps)
                batch.srem(outstanding_key(queue.decode()), *members)
            batch.delete(*(_key(job_id, part) for part in ("steps", "turn", "items")))
            batch.hdel(JOBS, job_id)
            batch.execute()

    def take_turn(self, job_id: str, token: str) -> None:
        """What a worker does with a message."""
        try:
            with _reaching():
                keys = [_key(job_id, "steps"), _key(job_id, "turn")]
                if leased := self._lease(keys, [self._seconds, token]):
                    self._send_turn(job_id)
                    self._run(job_id, leased.decode())
                    self.nudge(job_id)
        except UnavailableError as error:
            log.warning("step put off: %s", error, extra={"job": job_id})

    def _run(self, job_id: str, step: str) -> None:
        queue = self.redis.hget(JOBS, job_id) or b""
        try:
            with self._holding(job_id, step) as progress, suppress(NotFoundError):
                self.engine.run_step(job_id, Step.parse(step), progress)
        except UnavailableError:
            self._hold([_key(job_id, "steps")], [RETRY_SECONDS, step])
            raise
        with self.redis.pipeline() as batch:
            batch.zrem(_key(job_id, "steps"), step)
            batch.hdel(_key(job_id, "items"), step)
            batch.srem(outstanding_key(queue.decode()), f"{job_id}/{step}")
            batch.execute()

    @contextmanager
    def _holding(self, job_id: str, step: str) -> Iterator[Progress]:
        """Renew a step's lease and publish its progress, however long it runs."""
        done, finished = 0, threading.Event()

        def count(items: int) -> None:
            nonlocal done
            done += items

        def renew() -> None:
            while not finished.wait(min(0.5, self._seconds / 4)):
                with suppress(redis.RedisError):
                    self._hold([_key(job_id, "steps")], [self._seconds, step])
                    self.redis.hset(_key(job_id, "items"), step, done)
                    self.redis.expire(_key(job_id, "items"), int(self._seconds) + 1)

        thread = threading.Thread(target=renew, daemon=True)
        thread.start()
        try:
            yield count
        finally:
            finished.set()
            thread.join()


def _key(job_id: str, part: str) -> str:
    return f"denota:job:{job_id}:{part}"
