"""Waiting problems, handed to the process that has already parsed one of their sentences."""

import threading
from collections import OrderedDict, deque
from concurrent.futures import Future
from itertools import islice

from denota.rte.problem import Problem

LOOKAHEAD = 32
"""How far down the line a process may look, and how often the first may be passed over."""
_REMEMBERED = 4096

Waiting = tuple[Problem, Future[bytes]]


class Backlog:
    """Callers often send one premise with many hypotheses, and each process keeps its parses."""

    def __init__(self) -> None:
        self._waiting: deque[Waiting] = deque()
        self._readers: OrderedDict[str, int] = OrderedDict()
        self._passed_over = 0
        self._lock = threading.Lock()

    def add(self, problem: Problem) -> Future[bytes]:
        future: Future[bytes] = Future()
        with self._lock:
            self._waiting.append((problem, future))
        return future

    def take(self, reader: int) -> Waiting:
        """The oldest of the problems that suit this reader best. One must be waiting."""

        def fit(waiting: Waiting) -> int:
            known = [self._readers[text] for text in waiting[0].texts if text in self._readers]
            return sum(1 if one == reader else -1 for one in known)

        with self._lock:
            reach = LOOKAHEAD if self._passed_over < LOOKAHEAD else 1
            fits = list(map(fit, islice(self._waiting, reach)))
            chosen = self._waiting[position := fits.index(max(fits))]
            del self._waiting[position]
            self._passed_over = self._passed_over + 1 if position else 0
            self._readers.update(dict.fromkeys(chosen[0].texts, reader))
            while len(self._readers) > _REMEMBERED:
                self._readers.popitem(last=False)
            return chosen

    def cancel(self) -> None:
        with self._lock:
            while self._waiting:
                self._waiting.pop()[1].cancel()
