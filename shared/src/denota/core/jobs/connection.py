"""Reaching Redis, without letting one that has frozen hold up every thread."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import redis
from kombu.exceptions import OperationalError

from denota.core.errors import InputError, UnavailableError
from denota.core.settings import Settings


def connect(settings: Settings, seconds: float = 5) -> Any:
    try:
        return redis.Redis.from_url(
            settings.redis_url or "", socket_timeout=seconds, socket_connect_timeout=min(2, seconds)
        )
    except ValueError:
        raise InputError(
            "Set DENOTA_REDIS_URL to a URL such as redis://localhost:6379/0."
        ) from None


@contextmanager
def reaching() -> Iterator[None]:
    try:
        yield
    except (redis.RedisError, OperationalError) as error:
        raise UnavailableError(f"Redis failed: {error}") from error


class Breaker:
    """After a time-out, one caller at a time waits for Redis. The others fail at once."""

    def __init__(self) -> None:
        self._silent, self._trying = False, threading.RLock()

    @contextmanager
    def reaching(self) -> Iterator[None]:
        if (doubtful := self._silent) and not self._trying.acquire(blocking=False):
            raise UnavailableError("Redis does not answer.")
        with reaching():
            try:
                yield
                self._silent = False
            except redis.TimeoutError:
                self._silent = True
                raise
            finally:
                if doubtful:
                    self._trying.release()
