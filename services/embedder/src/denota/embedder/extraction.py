"""Items to vectors: read, look in the cache, decode on every core, and encode in batches."""

from __future__ import annotations

import hashlib
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import numpy as np

from denota.core.jobs import Context
from denota.core.recent import Recent
from denota.core.text import nfc
from denota.embedder import items
from denota.embedder.cache import Cache, Place
from denota.embedder.encoders import registry
from denota.embedder.encoders.base import Encoder, Outputs, Recipe
from denota.embedder.items import Item, ItemError
from denota.embedder.media.probe import Probe

READS_AT_ONCE = 64
"""From a bucket, where each read is mostly waiting."""
READ_AHEAD_BYTES = 256 << 20
HITS_AT_ONCE = 2048
PACK_BYTES = 32 << 20
PACK_SECONDS = 10
"""The most work that a killed process takes with it."""
_UNCACHED = ("static", "module")  # A look-up is as quick, and a module's code has no hash.

_caches = Recent[Cache](4)


@dataclass(slots=True)
class Result:
    """An item's `outputs`, or the `failure` that says why it has none."""

    item: Item
    digest: str = ""
    outputs: Outputs = ()
    failure: str | None = None
    cached: bool = False
    prepared: Any = None
    places: list[Place] | None = None


class Extraction:
    """Encodes items by one recipe. The model is loaded only if something is not in the cache.

    The cache is used only for a job's `stage`, whose shards share one reading of its index.
    """

    def __init__(self, recipe: Recipe, context: Context, stage: str | None = None) -> None:
        self._recipe, self._context = recipe, context
        self.precision = recipe.precision_on(context.settings)
        self._cache = self._open_cache(stage) if stage and recipe.family not in _UNCACHED else None
        self._unwritten: list[tuple[str, Outputs]] = []
        self._unwritten_bytes, self._written_at = 0, time.monotonic()
        self._encoder: Encoder | None = None
        self._cores = threading.Semaphore(context.settings.threads)
        self._largest = 0
        suspect = context.crashes and recipe.medium != "text"
        self._probe = Probe(recipe.medium, context.settings) if suspect else None

    def _open_cache(self, stage: str) -> Cache:
        store, days = self._context.store, self._context.settings.keep_cache_days
        names = [self._recipe.fingerprint(layer, self.precision) for layer in self._recipe.layers]
        key = (store.location, self._context.job.id, stage, *names)
        return _caches.get(key, lambda: Cache(store, names, days))

    @property
    def runtime(self) -> str | None:
        return self._encoder.runtime if self._encoder else None

    def run(self, todo: Sequence[Item]) -> Iterator[Result]:
        """One result for each item, in order."""
        remote = {"s3", "store"} if "://" in self._context.store.location else {"s3"}
        waits = any(item.location.origin in remote for item in todo)
        # A spare thread reads ahead. With sounds, handing it a core costs more than that saves.
        spare = 0 if self._recipe.medium == "sound" else 1
        threads = self._context.settings.threads + (READS_AT_ONCE if waits else spare)
        with ExitStack() as stack:
            if self._probe:
                stack.callback(self._probe.close)
            stack.callback(self._write_cache)
            pool = ThreadPoolExecutor(threads)
            stack.callback(pool.shutdown, cancel_futures=True)
            for batch in self._batches(pool, threads, todo):
                self._recall(pool, batch)
                self._finish(batch)
                self._context.advance(len(batch))
                yield from batch

    def _batches(
        self, pool: ThreadPoolExecutor, threads: int, todo: Sequence[Item]
    ) -> Iterator[list[Result]]:
        """Keeps about one batch being prepared ahead of the one that is encoded."""
        ahead: deque[Result | Future[Result]] = deque()
        batch, filled, waiting = list[Result](), 0.0, iter(todo)
        while True:
            size = self._encoder.batch_size if self._encoder else 1
            room = READ_AHEAD_BYTES // self._largest if self._largest else 0
            depth = min(size + 2 * threads, max(room, 2 * self._context.settings.threads + 1))
            while len(ahead) < depth and (item := next(waiting, None)):
                at_hand = item.location.origin == "text"  # A thread would cost more than the work.
                ahead.append(self._prepare(item) if at_hand else pool.submit(self._prepare, item))
            if batch and (not ahead or filled >= size or len(batch) >= max(size, HITS_AT_ONCE)):
                yield batch
                batch, filled = [], 0
            if not ahead:
                return
            batch.append(one if isinstance(one := ahead.popleft(), Result) else one.result())
            if self._encoder and batch[-1].prepared is not None:
                filled += self._encoder.weight(batch[-1].prepared)

    def _prepare(self, item: Item, recall: bool = True) -> Result:
        result, part = Result(item), item.box or item.span
        try:
            if self._recipe.medium == "text":
                data = nfc(items.read_text(item.location, self._context)).encode()
            else:
                data = items.read(item.location, self._context)
            self._largest = max(self._largest, len(data))
            result.digest = "-".join([hashlib.sha256(data).hexdigest(), *map(str, part or ())])
            if recall and self._cache and (places := self._cache.find(result.digest)):
                result.places = places
                return result
            if self._probe:
                self._probe.check(data)
            self._encoder = self._encoder or registry.load(self._recipe, self._context)
            with self._cores:
                result.prepared = self._encoder.prepare(data, part)
        except ItemError as error:
            result.failure = str(error)
        return result

    def _recall(self, pool: ThreadPoolExecutor, batch: list[Result]) -> None:
        """Read the hits together. Any that the cache has lost meanwhile are prepared after all."""
        hits = {row: (one.digest, one.places) for row, one in enumerate(batch) if one.places}
        if not (hits and self._cache):
            return
        for row, outputs in zip(hits, self._cache.read(list(hits.values())), strict=True):
            batch[row].outputs, batch[row].cached = outputs, bool(outputs)
        lost = [row for row in hits if not batch[row].cached]
        step = max(self._context.settings.threads, self._encoder.batch_size if self._encoder else 1)
        for rows in (lost[start : start + step] for start in range(0, len(lost), step)):
            again = list(pool.map(lambda row: self._prepare(batch[row].item, recall=False), rows))
            self._finish(again)
            self._context.advance()
            for row, result in zip(rows, again, strict=True):
                batch[row] = result

    def _finish(self, batch: list[Result]) -> None:
        fresh = [result for result in batch if result.prepared is not None]
        if not fresh or self._encoder is None:
            return
        encoded = self._encoder.finish([result.prepared for result in fresh])
        for result, outputs in zip(fresh, encoded, strict=True):
            result.prepared = None
            if isinstance(outputs, ItemError):
                result.failure = str(outputs)
            elif not all(np.isfinite(output).all() for output in outputs):
                result.failure = "the model gave a vector that is not finite"
            else:
                result.outputs = outputs
                if self._cache:
                    self._unwritten.append((result.digest, outputs))
                    self._unwritten_bytes += sum(output.nbytes for output in outputs)
        if self._unwritten_bytes > PACK_BYTES or time.monotonic() > self._written_at + PACK_SECONDS:
            self._write_cache()

    def _write_cache(self) -> None:
        unwritten, self._unwritten = self._unwritten, []
        self._unwritten_bytes, self._written_at = 0, time.monotonic()
        if self._cache:
            self._cache.write(unwritten)
