"""Noticing a running step that is no longer wanted, or that is getting nowhere."""

import logging
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from denota.core.errors import DenotaError
from denota.core.jobs.ending import end_job
from denota.core.jobs.ledger import Ledger, Outcome, Step
from denota.core.settings import Settings

log = logging.getLogger("denota.jobs")

CHECK_SECONDS = 1
GRACE_SECONDS = 5
BUSY_CORES = 0.03
BUSY_BLOCKS_A_SECOND = 100


def _effort() -> float:
    """The seconds that the process's use of the CPU and the disk would last at a trickle."""
    seconds = time.process_time() / BUSY_CORES
    if sys.platform != "win32":
        import resource

        usage = resource.getrusage(resource.RUSAGE_SELF)
        seconds += (usage.ru_inblock + usage.ru_oublock) / BUSY_BLOCKS_A_SECOND
    return seconds


class Watchdog:
    """Counts a step's items. If the step outlives its job or stalls, it calls `give_up`.

    A step that reports nothing may yet be computing or downloading. So it has stalled only if its
    process is also idle, or if the silence goes on far longer.
    """

    def __init__(
        self, ledger: Ledger, step: Step, settings: Settings, give_up: Callable[[], None]
    ) -> None:
        self.items = 0
        self._ledger, self._step, self._settings, self._give_up = ledger, step, settings, give_up
        self._heard = time.monotonic()
        self._busy = self._heard, _effort()
        self._returned = threading.Event()
        self._deciding = threading.Lock()

    def count(self, items: int) -> None:
        self.items += items
        self._heard = time.monotonic()

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, name="watchdog", daemon=True).start()
        return self

    def __exit__(self, *_error: object) -> None:
        with self._deciding:
            self._returned.set()

    def _watch(self) -> None:
        while not self._returned.wait(CHECK_SECONDS):
            with suppress(DenotaError):
                if reason := self._stall():
                    end_job(self._ledger, Outcome.of(DenotaError(reason)))
                if not self._ledger.is_wanted():
                    break
        self._returned.wait(GRACE_SECONDS)
        with self._deciding:
            if not self._returned.is_set():
                fields = {"job": self._ledger.id, "step": str(self._step)}
                log.warning("step abandoned: it did not stop when its job ended", extra=fields)
                self._give_up()

    def _stall(self) -> str | None:
        now, effort, limits = time.monotonic(), _effort(), self._settings
        if effort - self._busy[1] > now - self._busy[0] or self._heard > self._busy[0]:
            self._busy = now, effort
        if now - self._busy[0] > limits.stall_seconds:
            waited = f"{limits.stall_seconds:g} seconds (DENOTA_STALL_SECONDS)"
        elif now - self._heard > limits.silent_seconds:
            waited = f"{limits.silent_seconds:g} seconds (DENOTA_SILENT_SECONDS)"
        else:
            return None
        return f"Step {self._step} made no progress for {waited}. Can its files be read?"
