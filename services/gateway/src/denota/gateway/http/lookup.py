"""Reading spaces for the routes, with caches that keep to their budgets.

Everything is cached under the id of a space's data, which a replacement never reuses.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np

from denota.core.catalog import Catalog, SpaceInfo
from denota.core.errors import GoneError, LimitError, NotFoundError, UnavailableError
from denota.core.jobs.connection import Breaker, connect
from denota.core.recent import Recent
from denota.core.space import Space, Vectors
from denota.core.text import nfc
from denota.gateway.settings import ServerSettings

HOT_SECONDS = 1
"""A slower answer is worth less than reading the store."""
HOT_KEYS = ["denota:hot:vectors", "denota:hot:used", "denota:hot:bytes"]
# An entry is charged for its name twice and for Redis's own overhead, which rounds sizes up.
_KEEP = """
local function cost(name, size) return math.ceil(1.25 * size) + 2 * #name + 200 end
local now = redis.call('TIME')
for i = 2, #ARGV, 2 do
  if redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1]) == 1 then
    redis.call('INCRBY', KEYS[3], cost(ARGV[i], #ARGV[i + 1]))
  end
  redis.call('ZADD', KEYS[2], now[1] + now[2] / 1e6, ARGV[i])
  while tonumber(redis.call('GET', KEYS[3])) > tonumber(ARGV[1]) do
    local oldest = redis.call('ZPOPMIN', KEYS[2])[1]
    if not oldest then redis.call('DEL', KEYS[1], KEYS[3]) return end
    redis.call('DECRBY', KEYS[3], cost(oldest, redis.call('HSTRLEN', KEYS[1], oldest)))
    redis.call('HDEL', KEYS[1], oldest)
  end
end
"""
_RECALL = """
local now = redis.call('TIME')
for _, name in ipairs(ARGV) do redis.call('ZADD', KEYS[2], 'XX', now[1] + now[2] / 1e6, name) end
return redis.call('HMGET', KEYS[1], unpack(ARGV))
"""


class HotVectors:
    """The most recently asked-for vectors, in Redis. An outage only makes every look-up miss."""

    def __init__(self, redis: Any, budget: int) -> None:
        self._keep, self._recall = redis.register_script(_KEEP), redis.register_script(_RECALL)
        self._budget, self._breaker = budget, Breaker()

    def get(self, data: str, keys: Sequence[str]) -> dict[str, Vectors]:
        with suppress(UnavailableError), self._breaker.reaching():
            values = self._recall(HOT_KEYS, [f"{data}/{key}" for key in keys])
            return {k: np.frombuffer(v, "<f4") for k, v in zip(keys, values, strict=True) if v}
        return {}

    def put(self, data: str, vectors: dict[str, Vectors]) -> None:
        pairs = (
            (f"{data}/{key}", vector.astype("<f4").tobytes()) for key, vector in vectors.items()
        )
        with suppress(UnavailableError), self._breaker.reaching():
            self._keep(HOT_KEYS, [self._budget, *(value for pair in pairs for value in pair)])


class Lookup:
    def __init__(self, catalog: Catalog, settings: ServerSettings) -> None:
        self.catalog = catalog
        self._budget = settings.space_cache_bytes
        self._spaces = Recent[Space](self._budget)
        self._rows = lru_cache(maxsize=64)(self._read_rows)
        self._hot = None
        if settings.redis_url and settings.hot_cache_bytes:
            self._hot = HotVectors(connect(settings, HOT_SECONDS), settings.hot_cache_bytes)

    def space(self, name: str) -> Space:
        """A whole space. The most recently used ones stay in memory."""
        while True:
            with suppress(GoneError):
                return self.whole(self.catalog.info(name))

    def whole(self, info: SpaceInfo) -> Space:
        if (size := 4 * info.count * info.dims) > self._budget:
            raise LimitError(
                f'"{info.name}" takes {size:,} bytes, more than this server holds at once '
                "(DENOTA_SPACE_CACHE_BYTES). Page through its /vectors, or use the Python client."
            )
        return self._spaces.get(info.data, lambda: self.catalog.read(info), size)

    def _read_rows(self, data: str, part: int) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.catalog.read_keys(data, part))}

    def vectors(self, info: SpaceInfo, keys: Sequence[str]) -> Vectors:
        """Some keys' vectors, without loading the space."""
        keys = [nfc(key) for key in keys]
        found = self._hot.get(info.data, keys) if self._hot else {}
        fetched, missing = dict[str, Vectors](), set(keys) - found.keys()
        for part in range(len(info.parts)):
            if not missing:
                break
            rows = self._rows(info.data, part)
            if here := missing & rows.keys():
                block = self.catalog.read_vectors(info.data, part)
                fetched |= {key: block[rows[key]].copy() for key in here}
                missing -= here
        if missing:
            raise NotFoundError(f'{info.name} has no key "{min(missing)}".')
        if self._hot and fetched:
            self._hot.put(info.data, fetched)
        found |= fetched
        return np.array([found[key] for key in keys])

    def page(self, info: SpaceInfo, offset: int, limit: int) -> tuple[list[str], Vectors]:
        keys, blocks, start = list[str](), [np.empty((0, info.dims), np.float32)], 0
        for part, size in enumerate(info.parts):
            if start < offset + limit and offset < start + size:
                rows = slice(max(0, offset - start), offset + limit - start)
                keys += list(self._rows(info.data, part))[rows]
                blocks.append(self.catalog.read_vectors(info.data, part)[rows])
            start += size
        return keys, np.concatenate(blocks)
