"""Keeping the last few of something that is slow to make and large to hold."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """Values whose sizes add up to at most `capacity`. Threads may share it.

    Unlike the usual caches, it makes one value at a time and drops old ones first, so that memory
    stays within the capacity while a model or a space is loading.
    """

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._held: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        self._looking, self._making = threading.Lock(), threading.Lock()

    def find(self, key: Hashable) -> T | None:
        """The value, if it is held. This never waits for one that is being made."""
        with self._looking:
            if key not in self._held:
                return None
            self._held.move_to_end(key)
            return self._held[key][0]

    def get(self, key: Hashable, make: Callable[[], T], size: int = 1) -> T:
        if (value := self.find(key)) is not None:
            return value
        with self._making:
            if (value := self.find(key)) is None:
                self._make_room(size)
                value = make()
                with self._looking:
                    self._held[key] = value, size
            return value

    def _make_room(self, size: int) -> None:
        with self._looking:
            while self._held and size + sum(n for _, n in self._held.values()) > self._capacity:
                self._held.popitem(last=False)
