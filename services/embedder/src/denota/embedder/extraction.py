"""Items to vectors: read, look in the cache, decode on every core, and encode in batches."""

from __future__ import annotations

import hashlib
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import numpy as np

from denota.core.jobs import Context
from denota.core.store import from_npy
from denota.core.text import nfc
from denota.embedder import items
from denota.embedder.encoders import registry
from denota.embedder.encoders.base import Encoder, Outputs, Recipe
from denota.embedder.items import Item, ItemError
from denota.embedder.media.probe import Probe


@dataclass(slots=True)
class Result:
    """An item's `outputs`, or the `failure` that says why it has none."""

    item: Item
    digest: str = ""
    outputs: Outputs = ()
    failure: str | None = None
    cached: bool = False
    prepared: Any = None


class Extraction:
    """Encodes items by one recipe. The model is loaded only if something is not in the cache."""

    def __init__(self, recipe: Recipe, context: Context, use_cache: bool = True) -> None:
        self._recipe, self._context = recipe, context
        self._store, threads = context.store, context.settings.threads
        self._folders = [f"cache/{recipe.fingerprint(layer)}" for layer in recipe.layers]
        self._use_cache = use_cache and recipe.family != "static"
        self._encoder: Encoder | None = None
        # More threads than cores, so that some wait on the store while the cores stay busy.
        self._threads = threads + (8 if "://" in self._store.location else 1)
        self._cores = threading.Semaphore(threads)
        suspect = context.crashes and recipe.medium != "text"
        self._probe = Probe(recipe.medium, context.settings) if suspect else None

    @property
    def runtime(self) -> str | None:
        return self._encoder.runtime if self._encoder else None

    def run(self, todo: Iterable[Item]) -> Iterator[Result]:
        """One result for each item, in order."""
        with ExitStack() as stack:
            if self._probe:
                stack.callback(self._probe.close)
            pool = ThreadPoolExecutor(self._threads)
            stack.callback(pool.shutdown, cancel_futures=True)
            writes: deque[Future[None]] = deque()
            for batch in self._batches(pool, todo):
                for result in self._finish(batch):
                    writes.append(pool.submit(self._remember, result))
                while writes and writes[0].done():
                    writes.popleft().result()
                self._context.advance(len(batch))
                yield from batch
            for write in writes:
                write.result()

    def _batches(self, pool: ThreadPoolExecutor, todo: Iterable[Item]) -> Iterator[list[Result]]:
        """Keeps about one batch being prepared ahead of the one that is encoded."""
        ahead: deque[Future[Result]] = deque()
        batch: list[Result] = []
        waiting = iter(todo)
        while True:
            size = self._encoder.batch_size if self._encoder else 1
            while len(ahead) < size + 2 * self._threads and (item := next(waiting, None)):
                ahead.append(pool.submit(self._prepare, item))
            if batch and (not ahead or len(batch) >= size):
                yield batch
                batch = []
            if not ahead:
                return
            batch.append(ahead.popleft().result())

    def _prepare(self, item: Item) -> Result:
        result = Result(item)
        try:
            if self._recipe.medium == "text":
                data = nfc(items.read_text(item.location, self._context)).encode()
            else:
                data = items.read(item.location, self._context)
            crop = "-" + "-".join(map(str, item.box)) if item.box else ""
            result.digest = hashlib.sha256(data).hexdigest() + crop
            if outputs := self._recall(result.digest):
                result.outputs, result.cached = outputs, True
                return result
            if self._probe:
                self._probe.check(data)
            self._encoder = self._encoder or registry.load(self._recipe, self._context)
            with self._cores:
                result.prepared = self._encoder.prepare(data, item.box)
        except ItemError as error:
            result.failure = str(error)
        return result

    def _finish(self, batch: list[Result]) -> list[Result]:
        """Encode what was prepared, and return the results that are new and good."""
        fresh = [result for result in batch if result.prepared is not None]
        if not fresh or self._encoder is None:
            return []
        encoded = self._encoder.finish([result.prepared for result in fresh])
        for result, outputs in zip(fresh, encoded, strict=True):
            result.prepared = None
            if all(np.isfinite(output).all() for output in outputs):
                result.outputs = outputs
            else:
                result.failure = "the model gave a vector that is not finite"
        return [result for result in fresh if result.outputs and self._use_cache]

    def _recall(self, digest: str) -> Outputs:
        outputs = []
        for folder in self._folders if self._use_cache else ():
            try:
                outputs.append(from_npy(self._store.find(_key(folder, digest)) or b""))
            except (EOFError, ValueError):  # Absent, or cut short by a power failure.
                return ()
        return outputs

    def _remember(self, result: Result) -> None:
        for folder, output in zip(self._folders, result.outputs, strict=True):
            self._store.put_array(_key(folder, result.digest), output)


def _key(folder: str, digest: str) -> str:
    return f"{folder}/{digest[:2]}/{digest[2:]}"
