"""The logic engine on a bounded number of processes."""

import json
import os
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from denota.core.errors import UnavailableError
from denota.core.settings import Settings
from denota.rte.answer import Answer, Sentence
from denota.rte.problem import Problem
from denota.rte.serving.backlog import Backlog
from denota.rte.settings import EntailmentSettings

MOST_BY_DEFAULT = 8


class _Worker:
    def __init__(self, settings: EntailmentSettings) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "denota.rte.serving.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
        )
        greeting = self.exchange(settings.model_dump_json())
        if greeting != b"":
            self.close()
            cause = json.loads(greeting) if greeting else "The log has the details."
            raise UnavailableError(f"The logic engine cannot start. {cause}")

    def exchange(self, line: str) -> bytes | None:
        """The reply, or None if the process has ended."""
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(line.encode() + b"\n")
            self._process.stdin.flush()
        except OSError:
            return None
        reply = self._process.stdout.readline()
        return reply[:-1] if reply.endswith(b"\n") else None

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:
            pass


class LogicProcesses:
    """A process starts when a problem finds none idle. One that dies is replaced."""

    def __init__(self, settings: EntailmentSettings) -> None:
        self._settings = settings
        # With two at least, one hard problem never holds up the rest.
        self.size = settings.entailment_workers or min(max(Settings().threads, 2), MOST_BY_DEFAULT)
        self._threads = ThreadPoolExecutor(self.size, "entailment")
        self._idle: deque[_Worker] = deque()
        self._backlog = Backlog()

    def submit(self, problem: Problem) -> Future[bytes]:
        """The answer as JSON, which a server can send on as it is."""
        future = self._backlog.add(problem)
        self._threads.submit(self._answer_one)
        return future

    def answer_all(self, problems: Sequence[Problem]) -> Iterator[Answer]:
        ahead: deque[Future[bytes]] = deque()
        for problem in problems:
            ahead.append(self.submit(problem))
            if len(ahead) > 32 * self.size:
                yield Answer.model_validate_json(ahead.popleft().result())
        yield from (Answer.model_validate_json(future.result()) for future in ahead)

    def _answer_one(self) -> None:
        # Under load, a thread takes back the process that it has just put down.
        problem, future = self._backlog.take(threading.get_ident())
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(self._answer(problem))
            except Exception as error:  # It is the caller's to see.
                future.set_exception(error)

    def _answer(self, problem: Problem) -> bytes:
        # The first process may have died while it was idle.
        for fresh in (False, True):
            worker, started = self._take(fresh), time.monotonic()
            if reply := worker.exchange(json.dumps(problem.texts)):
                self._idle.append(worker)
                return reply
            worker.close()
            if time.monotonic() - started >= self._settings.hard_limit:
                return _timed_out(problem).model_dump_json().encode()
        raise UnavailableError("The prover's process ended twice on this problem.")

    def _take(self, fresh: bool) -> _Worker:
        with suppress(IndexError):
            worker = self._idle.pop()
            if not fresh:
                return worker
            worker.close()
        return _Worker(self._settings)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self._backlog.cancel()
        while self._idle:
            self._idle.pop().close()


def _timed_out(problem: Problem) -> Answer:
    *premises, hypothesis = (Sentence(text=text) for text in problem.texts)
    return Answer(
        label="neutral",
        decided_by="timeout",
        engine="logic",
        premises=tuple(premises),
        hypothesis=hypothesis,
    )
