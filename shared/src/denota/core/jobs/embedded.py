"""Jobs on threads of the server's own process."""

import threading
import time
from collections import Counter, deque
from dataclasses import dataclass, field
from functools import partial

from denota.core.errors import NotFoundError, UnavailableError
from denota.core.jobs.dispatch import RETRY_SECONDS, Dispatcher, Live
from denota.core.jobs.engine import Engine
from denota.core.jobs.ledger import Step
from denota.core.jobs.stages import QUEUES, QueueName
from denota.core.jobs.watchdog import Watchdog

CLOSE_SECONDS = 5


@dataclass
class _Track:
    """An unfinished job. It is `lined_up` while it has a turn coming or running."""

    queue: QueueName
    steps: deque[Step] = field(default_factory=deque)
    lined_up: bool = False
    items: Counter[Step] = field(default_factory=Counter)
    waiting: str | None = None
    waiting_since: float | None = None
    not_before: float = 0


class Embedded(Dispatcher):
    """A thread for each queue. Its jobs take turns step by step, so none waits for another."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._turns: dict[QueueName, deque[str]] = {queue: deque() for queue in QUEUES}
        self._tracks: dict[str, _Track] = {}
        self._threads: dict[QueueName, threading.Thread] = {}
        self._changed = threading.Condition()
        self._closed = False
        for queue in QUEUES:
            self._staff(queue)

    def _staff(self, queue: QueueName) -> None:
        thread = threading.Thread(target=self._work, args=[queue], name=queue, daemon=True)
        with self._changed:
            self._threads[queue] = thread
            thread.start()

    def nudge(self, job_id: str) -> None:
        track = self._tracks.get(job_id) or _Track(self.engine.ledger(job_id).job().queue)
        with self._changed:
            track = self._tracks.setdefault(job_id, track)
            if not track.lined_up and time.monotonic() >= track.not_before:
                track.lined_up = True
                self._turns[track.queue].append(job_id)
                self._changed.notify_all()

    def reconcile(self) -> None:
        super().reconcile()
        for job_id in list(self._tracks):  # One that was put off may have been cancelled since.
            self.nudge(job_id)

    def live(self, job_id: str) -> Live:
        with self._changed:
            if (track := self._tracks.get(job_id)) is None:
                return Live({})
            counts = Counter[str]()
            for step, items in track.items.items():
                counts[step.stage] += items
            return Live(counts, track.waiting)

    def outstanding(self, queue: QueueName) -> int:
        with self._changed:
            return sum(len(track.steps) for track in self._tracks.values() if track.queue == queue)

    def ping(self) -> None:
        with self._changed:
            if not all(thread.is_alive() for thread in self._threads.values()):
                raise UnavailableError("The threads that run jobs have stopped.")

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self.engine.excuse_steps()
        deadline = time.monotonic() + CLOSE_SECONDS
        for thread in list(self._threads.values()):
            thread.join(timeout=max(0, deadline - time.monotonic()))
        self.engine.excuse_steps()  # One may have been starting.

    def _work(self, queue: QueueName) -> None:
        turns = self._turns[queue]
        while True:
            with self._changed:
                self._changed.wait_for(lambda: turns or self._closed)
                if self._closed:
                    return
                track = self._tracks[job_id := turns.popleft()]
            more = False
            try:
                more = self._take_turn(job_id, track)
            except SystemExit:
                return
            except NotFoundError:
                self._drop(job_id)
            except Exception as error:
                self._put_off(job_id, track, error)
            with self._changed:
                if self._threads[queue] is not threading.current_thread():
                    return
                track.lined_up = more
                if more:
                    turns.append(job_id)

    def _take_turn(self, job_id: str, track: _Track) -> bool:
        """Whether the job has more to do at once."""
        if not track.steps:
            steps = self._next_steps(job_id)
            if steps is None:
                self._drop(job_id)
            if not steps:
                return False
            track.steps.extend(steps)
        step, ledger = track.steps[0], self.engine.ledger(job_id)
        give_up = partial(self._abandon, job_id, track.queue)
        with Watchdog(ledger, step, self.engine.settings, give_up) as watchdog:

            def count(items: int) -> None:
                if self._closed:
                    raise SystemExit  # The step stays unfinished, and resumes at the next start.
                watchdog.count(items)
                with self._changed:
                    track.items[step] = max(track.items[step], watchdog.items)

            count(0)
            wanted = self.engine.run_step(job_id, step, count)
        track.waiting = track.waiting_since = None
        track.steps.popleft()
        if not wanted:
            track.steps.clear()
        return True

    def _put_off(self, job_id: str, track: _Track, error: Exception) -> None:
        now = time.monotonic()
        track.waiting, track.waiting_since = str(error), track.waiting_since or now
        seconds = self._delay(job_id, error, now - track.waiting_since)
        if seconds is None:
            track.waiting_since = None
        track.not_before = now + (seconds or RETRY_SECONDS)

    def _drop(self, job_id: str) -> None:
        with self._changed:
            self._tracks.pop(job_id, None)

    def _abandon(self, job_id: str, queue: QueueName) -> None:
        """A thread cannot be ended from outside, so the queue goes on without it."""
        self._drop(job_id)
        self._staff(queue)
