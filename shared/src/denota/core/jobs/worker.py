"""The Celery worker: a main process that takes messages, and a child that runs the steps."""

import ctypes
import logging
import os
import shutil
import signal
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.sharedctypes import RawValue
from pathlib import Path
from typing import Any

from celery import bootsteps, signals
from celery.worker.consumer import Consumer
from redis import RedisError

from denota.core.errors import DenotaError
from denota.core.jobs.alive import BEAT_SECONDS
from denota.core.jobs.cluster import JOBS, TASK, Cluster, celery_app
from denota.core.jobs.connection import connect
from denota.core.jobs.engine import Engine
from denota.core.jobs.kind import JobKind
from denota.core.settings import Settings

log = logging.getLogger("denota.jobs")

START_SECONDS = 900
FROZEN_BEATS = 3
PULSE_SECONDS = 0.25


class _Shared(ctypes.Structure):
    """What the main process and its child know of each other."""

    _fields_ = (
        ("child", ctypes.c_int),
        ("pulse", ctypes.c_uint),
        ("job", ctypes.c_char * 16),
        ("started", ctypes.c_bool),
        ("unfit", ctypes.c_bool),
        ("stopping", ctypes.c_bool),
    )


class _Child:
    """The store, the models and CUDA are first touched here, after the fork."""

    def __init__(
        self, kinds: Sequence[JobKind[Any]], settings: Settings, queues: Sequence[str], scratch: str
    ) -> None:
        self.shared = RawValue(_Shared)
        self._kinds, self._settings, self._queues, self._scratch = kinds, settings, queues, scratch

    def start(self, **_signal: object) -> None:
        self.shared.child, self.shared.job = os.getpid(), b""
        try:
            shutil.rmtree(self._scratch, ignore_errors=True)  # What the child before this one left.
            os.makedirs(self._scratch, 0o700, exist_ok=True)
            tempfile.tempdir = self._scratch
            self._cluster = Cluster(Engine(self._kinds, self._settings))
            self._cluster.engine.start(self._queues)
        except Exception as error:
            log.error("cannot work: %s", error, exc_info=not isinstance(error, DenotaError))
            self.shared.unfit = True
            os.kill(os.getppid(), signal.SIGTERM)
        else:
            self.shared.started = True
            threading.Thread(target=self._pulse, daemon=True).start()

    def _pulse(self) -> None:
        while True:
            self.shared.pulse += 1
            if self.shared.stopping:
                self._cluster.engine.excuse_steps()
            time.sleep(PULSE_SECONDS)

    def turn(self, job_id: str, token: str) -> None:
        if not self.shared.unfit:
            self.shared.job = job_id.encode()
            self._cluster.take_turn(job_id, token)
            self.shared.job = b""


class _Keeper:
    """Shows that the main process's loop is turning, and ends a child that has frozen.

    The child's own watchdog is a thread, so a call that keeps Python's lock stops it too.
    """

    def __init__(self, shared: _Shared, settings: Settings) -> None:
        self._shared, self._settings, self._redis = shared, settings, connect(settings)
        self._pulse, self._missed = 0, 0

    def touch(self) -> None:
        if self._shared.started and not self._shared.unfit:
            with suppress(OSError):
                self._settings.alive_file.touch()

    def beat(self) -> None:
        self.touch()
        shared = self._shared
        self._missed = self._missed + 1 if shared.job and shared.pulse == self._pulse else 0
        self._pulse = shared.pulse
        with suppress(RedisError, ProcessLookupError):
            overdue = self._missed * BEAT_SECONDS > self._settings.silent_seconds
            if overdue or (
                self._missed >= FROZEN_BEATS and not self._redis.hexists(JOBS, shared.job)
            ):
                log.warning("frozen step ended", extra={"job": shared.job.decode()})
                shared.job = b""
                os.kill(shared.child, signal.SIGKILL)


def _kept(keeper: _Keeper) -> tuple[type, type]:
    """A Celery boot step and consumer that keep the beat, with or without a connection."""

    class Beat(bootsteps.StartStopStep):  # type: ignore[misc]
        def start(self, consumer: Any) -> None:
            self.entry = consumer.timer.call_repeatedly(BEAT_SECONDS, keeper.beat)

        def stop(self, _consumer: Any) -> None:
            if entry := getattr(self, "entry", None):
                entry.cancel()

    class Patient(Consumer):  # type: ignore[misc]
        def ensure_connected(self, connection: Any) -> Any:
            """Restarting a worker does not bring Redis back, so it stays alive while it waits."""
            connected = threading.Event()

            def wait() -> None:
                while not connected.wait(BEAT_SECONDS):
                    keeper.touch()

            (thread := threading.Thread(target=wait, daemon=True)).start()
            try:
                return super().ensure_connected(connection)
            finally:
                connected.set()
                thread.join()

    return Beat, Patient


def _forget_earlier_worker(alive_file: Path) -> None:
    try:
        alive_file.touch()
        alive_file.unlink(missing_ok=True)
    except OSError as error:  # It may be another user's, and only a probe needs it.
        log.warning("the liveness probe will fail (DENOTA_ALIVE_FILE): %s", error)


def work(kinds: Sequence[JobKind[Any]], settings: Settings, queues: Sequence[str]) -> int:
    """Take turns from the queues until told to stop. SIGTERM lets the running step finish.

    Steps run in one child process, which uses `settings.threads` cores. Celery replaces it if it
    dies, which is also how a step that does not stop is ended.
    """
    _forget_earlier_worker(settings.alive_file)
    with tempfile.TemporaryDirectory(prefix="denota-worker-") as folder:
        child = _Child(kinds, settings, queues, os.path.join(folder, "steps"))
        beat, consumer = _kept(_Keeper(child.shared, settings))

        def turn(job_id: str, token: str) -> None:
            child.turn(job_id, token)

        def stop(**_signal: object) -> None:
            child.shared.stopping = True

        app = celery_app(settings)
        app.conf.worker_proc_alive_timeout = START_SECONDS
        app.task(name=TASK)(turn)
        app.steps["consumer"].add(beat)
        signals.worker_process_init.connect(child.start, weak=False)
        signals.worker_shutting_down.connect(stop, weak=False)
        worker = app.Worker(
            queues=list(queues),
            pool_cls="prefork",
            consumer_cls=consumer,
            concurrency=1,
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        worker.start()
    return 1 if child.shared.unfit else int(worker.exitcode or 0)
