"""Phrases as a text model's vectors."""

import threading
from collections.abc import Callable, Sequence

import numpy as np

from denota.core.settings import Settings
from denota.core.space import Vectors, unit_rows

REMEMBERED_PHRASES = 20_000


class Reader:
    """Remembers the latest phrases. Safe to share between threads."""

    def __init__(self, model: str, prompt: Callable[[str], str], settings: Settings) -> None:
        self._model, self._prompt, self._settings = model, prompt, settings
        self._vectors: dict[str, Vectors] = {}
        self._lock = threading.RLock()

    def learn(self, queries: Sequence[str]) -> None:
        """Encode those that are new, in one batch."""
        from denota.embedder import encode  # The client needs a pool's types, but no encoder.

        with self._lock:
            if len(self._vectors) > REMEMBERED_PHRASES:
                self._vectors = {q: self._vectors[q] for q in queries if q in self._vectors}
            if new := [query for query in dict.fromkeys(queries) if query not in self._vectors]:
                prompts = list(map(self._prompt, new))
                rows = unit_rows(encode(prompts, "text", self._model, settings=self._settings))
                self._vectors.update(zip(new, rows, strict=True))

    def read(self, queries: Sequence[str]) -> Vectors:
        """A unit row for each."""
        with self._lock:
            if not all(query in self._vectors for query in queries):
                self.learn(queries)
            return np.array([self._vectors[query] for query in queries])
