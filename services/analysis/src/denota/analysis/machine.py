"""Memory, threads and compiled code."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeVar, cast

from denota.core.errors import LimitError

F = TypeVar("F", bound=Callable[..., object])
T = TypeVar("T")
U = TypeVar("U")

_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def free_memory() -> int:
    """What this process can still take, within its container's limit if it has one."""
    import psutil

    free = [psutil.virtual_memory().available]
    for limit in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            free.append(int(Path(limit).read_text()) - psutil.Process().memory_info().rss)
    return int(min(free))


def check_memory(needed: float, what: str, advice: str) -> None:
    if needed > (free := free_memory()):
        raise LimitError(
            f"{what} would take {needed / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB "
            f"are free. {advice}"
        )


def compiled(function: F) -> F:
    """Machine code that releases the GIL, kept on disk if there is a place to write it."""
    from numba import njit

    options = {"nogil": True, "fastmath": True, "error_model": "numpy"}
    try:
        return cast(F, njit(function, cache=True, **options))
    except RuntimeError:
        return cast(F, njit(function, **options))


def in_threads(function: Callable[[T], U], items: Iterable[T], threads: int) -> Iterator[U]:
    """`map` on a pool that runs only a little ahead, so that stopping early is quick."""
    from threadpoolctl import threadpool_limits

    waiting = iter(items)
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(threads) as pool:
        running = [pool.submit(function, item) for item in islice(waiting, 2 * threads)]
        while running:
            yield running.pop(0).result()
            running += [pool.submit(function, item) for item in islice(waiting, 1)]
