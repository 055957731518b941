"""Jobs on Celery workers, with Redis holding only what the store can rebuild.

A message carries a job's id and grants it one turn. The worker that gets it leases the job's
next step, at once sends the next turn to the back of the queue, and then runs the step. So a
job spreads over any number of workers, jobs alternate, and a doubled message does no harm.
A dead worker's lease runs out, and its step is leased again.
"""

from __future__ import annotations

import logging
import os
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import redis
from celery import Celery

from denota.core.errors import DamagedError, NotFoundError, UnavailableError
from denota.core.jobs.connection import Breaker, connect, reaching
from denota.core.jobs.context import Progress
from denota.core.jobs.dispatch import RETRY_SECONDS, Dispatcher, Live
from denota.core.jobs.engine import Engine
from denota.core.jobs.ledger import Step
from denota.core.jobs.stages import QueueName
from denota.core.jobs.watchdog import Watchdog
from denota.core.settings import Settings

log = logging.getLogger("denota.jobs")

TASK = "denota.turn"
JOBS = "denota:jobs"
_NOW = "local t = redis.call('TIME'); local now = t[1] + t[2] / 1e6\n"
# A step's score is the time from which it may be leased, on Redis's own clock.
_FREE = """
local step = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', now, 'LIMIT', 0, 1)[1]
if tonumber(redis.call('HGET', KEYS[3], 'not before') or 0) > now then step = nil end
"""
_LEASE = f"""{_FREE}
if step then redis.call('ZADD', KEYS[1], now + ARGV[1], step) end
if redis.call('GET', KEYS[2]) == ARGV[2] then redis.call('DEL', KEYS[2]) end
return step
"""
# A step that runs again counts from nothing, so only what passes its record adds to its stage.
_HOLD = """
if not redis.call('ZSCORE', KEYS[1], ARGV[2]) then return end
redis.call('ZADD', KEYS[1], now + ARGV[1], ARGV[2])
local more = math.max(0, ARGV[4] - (redis.call('HGET', KEYS[4], ARGV[2]) or 0))
redis.call('HINCRBY', KEYS[4], ARGV[2], more)
redis.call('HINCRBY', KEYS[3], 'stage ' .. ARGV[3], more)
"""
_WAITED = """
if redis.call('EXISTS', KEYS[1]) == 0 then return '0' end
redis.call('HSETNX', KEYS[3], 'since', now)
redis.call('HSET', KEYS[3], 'waiting', ARGV[1])
return tostring(now - redis.call('HGET', KEYS[3], 'since'))
"""
_PUT_OFF = """
if redis.call('EXISTS', KEYS[1]) == 0 then return end
redis.call('ZADD', KEYS[1], 'XX', now + ARGV[1], ARGV[2])
redis.call('HSET', KEYS[3], 'not before', now + ARGV[1])
"""
_OFFER = f"""{_FREE}
if not step then return nil end
return redis.call('SET', KEYS[2], ARGV[2], 'NX', 'PX', math.ceil(ARGV[1] * 1000))
"""


def outstanding_key(queue: str) -> str:
    """The set of a queue's waiting and running steps: what an autoscaler should count."""
    return f"denota:outstanding:{queue}"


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


class Cluster(Dispatcher):
    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.redis = connect(engine.settings)
        self._celery, self._breaker = celery_app(engine.settings), Breaker()
        self._seconds = engine.settings.lease_seconds
        self._lease, self._hold, self._offer, self._waited, self._put_off = (
            self.redis.register_script(_NOW + script)
            for script in (_LEASE, _HOLD, _OFFER, _WAITED, _PUT_OFF)
        )

    def ping(self) -> None:
        with reaching():
            self.redis.ping()

    def close(self) -> None:
        self._celery.close()
        self.redis.close()

    def outstanding(self, queue: QueueName) -> int:
        with reaching():
            return int(self.redis.scard(outstanding_key(queue)))

    def live(self, job_id: str) -> Live:
        with self._breaker.reaching():
            stored = self.redis.hgetall(_key(job_id, "live"))
        fields = {name.decode(): value.decode() for name, value in stored.items()}
        stages = (name for name in fields if name.startswith("stage "))
        counted = {name.removeprefix("stage "): int(fields[name]) for name in stages}
        return Live(counted, fields.get("waiting"))

    def reconcile(self) -> None:
        super().reconcile()
        with reaching():
            for job_id in map(bytes.decode, self.redis.hkeys(JOBS)):
                if not self.engine.store.exists(f"active/{job_id}"):
                    self._forget(job_id)

    def nudge(self, job_id: str) -> None:
        with self._breaker.reaching():
            if (
                not self.redis.exists(_key(job_id, "steps"))
                or self.engine.ledger(job_id).has_ended()
            ):
                self._line_up(job_id)
            self._send_turn(job_id)

    def _line_up(self, job_id: str) -> None:
        """Copy the job's next steps from the store to Redis."""
        steps = self._next_steps(job_id)
        if steps is None:
            self._forget(job_id)
        elif steps:
            queue = self.engine.ledger(job_id).job().queue
            with self.redis.pipeline() as batch:
                batch.hset(JOBS, job_id, queue)
                batch.zadd(_key(job_id, "steps"), {str(s): s.shard for s in steps}, nx=True)
                batch.sadd(outstanding_key(queue), *(f"{job_id}/{step}" for step in steps))
                batch.execute()

    def _send_turn(self, job_id: str) -> None:
        """Queue a turn if a step is free and no turn is waiting."""
        token, keys = secrets.token_hex(4), _keys(job_id)
        if self._offer(keys, [self._seconds, token]) and (queue := self.redis.hget(JOBS, job_id)):
            self._celery.send_task(TASK, [job_id, token], queue=queue.decode())

    def _forget(self, job_id: str) -> None:
        queue = self.redis.hget(JOBS, job_id)
        steps = self.redis.zrange(_key(job_id, "steps"), 0, -1)
        with self.redis.pipeline() as batch:
            if queue and steps:
                members = (f"{job_id}/{step.decode()}" for step in steps)
                batch.srem(outstanding_key(queue.decode()), *members)
            batch.delete(*_keys(job_id))
            batch.hdel(JOBS, job_id)
            batch.execute()

    def take_turn(self, job_id: str, token: str) -> None:
        """What a worker does with a message."""
        try:
            with reaching():
                if leased := self._lease(_keys(job_id), [self._seconds, token]):
                    self._send_turn(job_id)
                    self._run(job_id, Step.parse(leased.decode()))
        except UnavailableError as error:
            log.warning("step put off: %s", error, extra={"job": job_id})

    def _run(self, job_id: str, step: Step) -> None:
        queue, keys, wanted = self.redis.hget(JOBS, job_id) or b"", _keys(job_id), False
        try:
            with self._holding(job_id, step) as progress, suppress(NotFoundError, DamagedError):
                wanted = self.engine.run_step(job_id, step, progress)
        except UnavailableError as error:
            seconds = self._delay(job_id, error, float(self._waited(keys, [str(error)])))
            if seconds is None:
                self.redis.hdel(_key(job_id, "live"), "since")
            self._put_off(keys, [seconds or RETRY_SECONDS, str(step)])
            return
        with self.redis.pipeline() as batch:
            batch.zrem(_key(job_id, "steps"), str(step))
            batch.hdel(_key(job_id, "live"), "since", "waiting")
            batch.srem(outstanding_key(queue.decode()), f"{job_id}/{step}")
            batch.exists(_key(job_id, "steps"))
            more = batch.execute()[-1]
        if not (wanted and more):
            with suppress(NotFoundError, DamagedError):
                self._line_up(job_id)
        self._send_turn(job_id)

    @contextmanager
    def _holding(self, job_id: str, step: Step) -> Iterator[Progress]:
        """Renew a step's lease and publish its progress. If it hangs, end this process."""
        finished = threading.Event()
        ledger, settings = self.engine.ledger(job_id), self.engine.settings
        watchdog = Watchdog(ledger, step, settings, give_up=lambda: os._exit(1))

        def hold() -> None:
            with suppress(redis.RedisError):
                self._hold(_keys(job_id), [self._seconds, str(step), step.stage, watchdog.items])

        def renew() -> None:
            while not finished.wait(min(0.5, self._seconds / 4)):
                hold()

        (thread := threading.Thread(target=renew, daemon=True)).start()
        try:
            with watchdog:
                yield watchdog.count
        finally:
            finished.set()
            thread.join()
            hold()


def _key(job_id: str, part: str) -> str:
    return f"denota:job:{job_id}:{part}"


def _keys(job_id: str) -> list[str]:
    """The scripts' KEYS: leases, the waiting turn, what a status shows, and each step's items."""
    return [_key(job_id, part) for part in ("steps", "turn", "live", "counts")]
