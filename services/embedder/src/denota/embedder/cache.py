"""Vectors that were computed before, found by the hash of an item's content.

Each layer of each recipe has a folder. Under `packs` an object holds many vectors, and under
`index` a small one says where they lie. A job reads the index once, so a miss costs no request and
hits are read together. Anything here may vanish or be cut short: that is only a miss.
"""

from __future__ import annotations

import hashlib
import secrets
import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from denota.core.space import Vectors
from denota.core.store import Store

MAX_ENTRIES = 10_000_000
"""For one layer. The index is held in memory, at 32 bytes an entry, and drops the oldest."""
MAX_INDEX_FILES = 32
_CHECK_BYTES = 16
_RANDOM_BITS = 20
_LISTINGS = 3

Index = NDArray[np.uint64]
"""Four rows: each item's number, sorted, and then the fields of its `Place`."""


class Place(NamedTuple):
    """A pack's number starts with the time at which it was written."""

    pack: int
    start: int
    end: int


class LayerCache:
    def __init__(self, store: Store, fingerprint: str, keep_days: float) -> None:
        self._store, self._folder = store, f"cache/{fingerprint}"
        self._oldest = _pack_number(time.time() - keep_days * 86_400)
        self._adding = threading.Lock()
        self._indexes = [self._load()]

    def find(self, digest: str) -> Place | None:
        number = np.uint64(_number(digest))
        for index in reversed(self._indexes):
            at = index[0].searchsorted(number)
            if at < index.shape[1] and index[0, at] == number:
                return Place(*index[1:, at].tolist())
        return None

    def read(self, wanted: Sequence[tuple[str, Place]]) -> list[Vectors | None]:
        """Each digest's array, unless its pack is gone or damaged."""
        by_pack = defaultdict(list)
        for row, (_, place) in enumerate(wanted):
            by_pack[place.pack].append(row)

        def fetch(pack: int) -> list[bytes]:
            _, starts, ends = zip(*(wanted[row][1] for row in by_pack[pack]), strict=True)
            key = self._key("packs", pack)
            whole = (self._store.size(key) or 0) >= max(ends)
            return (whole and self._store.ranges(key, starts, ends)) or []

        arrays: list[Vectors | None] = [None] * len(wanted)
        for rows, records in zip(by_pack.values(), self._store.each(fetch, by_pack), strict=True):
            for row, record in zip(rows, records, strict=False):
                arrays[row] = _unpacked(wanted[row][0], record)
        return arrays

    def write(self, arrays: Sequence[tuple[str, Vectors]]) -> None:
        pack = _pack_number(time.time()) + secrets.randbits(_RANDOM_BITS)
        records = [_packed(digest, array) for digest, array in arrays]
        ends = np.cumsum([len(record) for record in records]).tolist()
        numbers = [_number(digest) for digest, _ in arrays]
        index = _merged([np.array([numbers, [pack] * len(ends), [0, *ends[:-1]], ends], np.uint64)])
        self._store.put(self._key("packs", pack), b"".join(records), durable=False)
        self._store.put(self._key("index", pack), _to_bytes(index), durable=False)
        with self._adding:  # Merging only those of like size keeps them few and the work small.
            indexes = [*self._indexes, index]
            while len(indexes) > 1 and indexes[-2].size <= 2 * indexes[-1].size:
                indexes[-2:] = [_merged(indexes[-2:])]
            self._indexes = indexes

    def _key(self, kind: str, number: int) -> str:
        return f"{self._folder}/{kind}/{number:016x}"

    def _load(self) -> Index:
        """Every index file as one. When there are many, the one takes their place in the store."""
        for _ in range(_LISTINGS):
            keys = [entry.key for entry in self._store.entries(f"{self._folder}/index")]
            files = list(self._store.each(self._store.find, keys))
            if None not in files:  # Otherwise, someone else has just merged them.
                break
        index = _merged([_from_bytes(file or b"") for file in [b"", *files]])
        index = np.ascontiguousarray(index[:, index[1] >= self._oldest])
        if len(keys) > MAX_INDEX_FILES:
            data = _to_bytes(index)
            merged = self._key("index", int.from_bytes(hashlib.sha256(data).digest()[:8]))
            self._store.put(merged, data)
            list(self._store.each(self._store.delete, set(keys) - {merged}))
        return index


def _pack_number(seconds: float) -> int:
    return max(0, int(1000 * seconds)) << _RANDOM_BITS


def _number(digest: str) -> int:
    return int.from_bytes(hashlib.sha256(digest.encode()).digest()[:8])


def _merged(indexes: Sequence[Index]) -> Index:
    """Where an item is listed twice, the newer pack counts."""
    index = np.concatenate(indexes, axis=1)
    index = index[:, np.argsort(index[1], kind="stable")[::-1][:MAX_ENTRIES]]
    return np.ascontiguousarray(index[:, np.unique(index[0], return_index=True)[1]])


def _to_bytes(index: Index) -> bytes:
    return _sealed("index", index.astype("<u8").tobytes())


def _from_bytes(data: bytes) -> Index:
    return np.frombuffer(_opened("index", data) or b"", "<u8").reshape(4, -1)


def _packed(digest: str, array: Vectors) -> bytes:
    """The number of columns, or 0 for a plain vector, and then the values."""
    columns = array.shape[1] if array.ndim == 2 else 0
    return _sealed(digest, columns.to_bytes(4) + array.astype("<f4", copy=False).tobytes())


def _unpacked(digest: str, record: bytes) -> Vectors | None:
    if (body := _opened(digest, record)) is None:
        return None
    values, columns = np.frombuffer(body, "<f4", offset=4), int.from_bytes(body[:4])
    return values.reshape(-1, columns) if columns else values


def _sealed(owner: str, body: bytes) -> bytes:
    """With a check that the bytes are whole, and are this owner's."""
    return hashlib.sha256(owner.encode() + body).digest()[:_CHECK_BYTES] + body


def _opened(owner: str, data: bytes) -> bytes | None:
    return body if _sealed(owner, body := data[_CHECK_BYTES:]) == data else None


class Cache:
    """A recipe's layers. An item is a hit only if every layer has it."""

    def __init__(self, store: Store, fingerprints: Sequence[str], keep_days: float) -> None:
        self._store = store
        self._layers = list(store.each(lambda one: LayerCache(store, one, keep_days), fingerprints))

    def find(self, digest: str) -> list[Place]:
        """Where each layer's vector lies, or nothing."""
        places = []
        for layer in self._layers:
            if (place := layer.find(digest)) is None:
                return []
            places.append(place)
        return places

    def read(self, wanted: Sequence[tuple[str, list[Place]]]) -> list[list[Vectors]]:
        """Each item's layers, or nothing for an item that has lost one."""

        def of_layer(at: int) -> list[Vectors | None]:
            return self._layers[at].read([(digest, places[at]) for digest, places in wanted])

        items = zip(*self._store.each(of_layer, range(len(self._layers))), strict=True)
        found = ([array for array in arrays if array is not None] for arrays in items)
        return [arrays if len(arrays) == len(self._layers) else [] for arrays in found]

    def write(self, items: Sequence[tuple[str, Sequence[Vectors]]]) -> None:
        def of_layer(at: int) -> None:
            self._layers[at].write([(digest, outputs[at]) for digest, outputs in items])

        list(self._store.each(of_layer, range(len(self._layers) if items else 0)))
