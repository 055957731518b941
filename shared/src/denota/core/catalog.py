"""Named spaces in a store.

The rows go first, into a folder of their own. One conditional write of the manifest then
claims the name, so a space appears whole or not at all and two writers cannot mix.
"""

from __future__ import annotations

import re
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator, BaseModel

from denota.core.errors import ConflictError, InputError, NotFoundError, suggest
from denota.core.space import Space, Vectors
from denota.core.store import Store, check_format
from denota.core.text import nfc

FORMAT = 1
PART_BYTES = 16 << 20
_NAME = re.compile(r"\w[\w.+-]*")

Rows = tuple[Sequence[str], Vectors]


def _is_name(name: str) -> bool:
    return _NAME.fullmatch(nfc(name)) is not None and len(nfc(name).encode()) <= 200


def check_name(name: str) -> str:
    """A name that is safe as a key, a file name and part of a URL."""
    if not _is_name(name):
        raise InputError(
            f'"{name[:200]}" cannot be a name. Use up to 200 letters, digits and "_.+-", '
            "starting with a letter or digit."
        )
    return nfc(name)


Name = Annotated[str, AfterValidator(check_name)]


class SpaceInfo(BaseModel, frozen=True):
    """A stored space's manifest."""

    format: int = FORMAT
    name: str
    count: int
    dims: int
    created: datetime
    record: dict[str, Any]
    job: str | None = None
    data: str
    parts: list[int]
    arrays: list[str]

    def summary(self) -> dict[str, Any]:
        """How a job's result lists a space that it made."""
        return self.model_dump(include={"name", "count", "dims"})


class Catalog:
    """Save, load, list and delete the spaces of one store."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def names(self) -> list[str]:
        keys = (entry.key for entry in self.store.entries("spaces"))
        return sorted(key[len("spaces/") : -len(".json")] for key in keys if key.endswith(".json"))

    def infos(self) -> list[SpaceInfo]:
        return [info for name in self.names() if (info := self.find(name))]

    def find(self, name: str) -> SpaceInfo | None:
        document = self.store.find_json(self._manifest(name)) if _is_name(name) else None
        if document is None:
            return None
        return SpaceInfo(**check_format(document, FORMAT, f'The space "{name}"'))

    def info(self, name: str) -> SpaceInfo:
        if info := self.find(name):
            return info
        raise NotFoundError(
            f'No space is named "{name}".{suggest(name, self.names())} `denota spaces` lists them.'
        )

    def check_free(self, name: str, replace: bool = False) -> None:
        """Refuse early, before any work, a name that `save` would refuse."""
        if self.find(check_name(name)) and not replace:
            raise _taken(name)

    def load(self, name: str) -> Space:
        while True:
            info = self.info(name)
            try:
                return self.read(info)
            except NotFoundError:
                if self.info(name) == info:
                    raise
                # It was replaced while we read; start again on the new one.

    def open(self, reference: str | Path) -> Space:
        """A stored space by name, or a vector file by path."""
        from denota.core.vector_files import read_vectors

        name = str(reference)
        if isinstance(reference, str) and self.find(name):
            return self.load(name)
        if Path(reference).is_file() or not _is_name(name):
            return read_vectors(Path(reference))
        return self.load(name)

    def read_keys(self, data: str, part: int) -> list[str]:
        keys: list[str] = self.store.get_json(f"{data}/keys-{part}.json")
        return keys

    def read_vectors(self, data: str, part: int) -> Vectors:
        return self.store.get_array(f"{data}/vectors-{part}.npy")

    def read_array(self, info: SpaceInfo, name: str) -> NDArray[Any]:
        return self.store.get_array(f"{info.data}/array-{name}.npy")

    def read(self, info: SpaceInfo) -> Space:
        keys: list[str] = []
        vectors = np.empty((info.count, info.dims), dtype=np.float32)
        for part, rows in enumerate(info.parts):
            vectors[len(keys) : len(keys) + rows] = self.read_vectors(info.data, part)
            keys += self.read_keys(info.data, part)
        vectors.flags.writeable = False
        arrays = {name: self.read_array(info, name) for name in info.arrays}
        return Space(info.name, keys, vectors, info.record, arrays)

    def save(
        self,
        space: Space,
        name: str | None = None,
        *,
        replace: bool = False,
        job: str | None = None,
    ) -> SpaceInfo:
        """Store a space under its own name, or under `name`."""
        rows = [(space.keys, space.vectors)]
        name = name or space.name
        return self.save_rows(name, rows, space.record, space.arrays, replace=replace, job=job)

    def save_rows(
        self,
        name: str,
        rows: Iterable[Rows],
        record: Mapping[str, Any],
        arrays: Mapping[str, NDArray[Any]] | None = None,
        *,
        replace: bool = False,
        job: str | None = None,
    ) -> SpaceInfo:
        """Store a space that arrives in pieces, holding one part in memory at a time.

        The keys must be distinct and the vectors finite. A job that saves one name twice
        gets its first result back, so a step can safely run again.
        """
        name, arrays = check_name(name), arrays or {}
        if (existing := self.find(name)) and job and existing.job == job:
            return existing
        self.check_free(name, replace)
        data, parts, dims = f"vectors/{secrets.token_hex(8)}", list[int](), 0
        try:
            for keys, vectors in _into_parts(rows):
                self.store.put_json(f"{data}/keys-{len(parts)}.json", keys)
                self.store.put_array(f"{data}/vectors-{len(parts)}.npy", vectors)
                parts.append(len(keys))
                dims = vectors.shape[1]
            if not parts:
                raise InputError(f'There are no vectors to store as "{name}".')
            for label, array in arrays.items():
                self.store.put_array(f"{data}/array-{check_name(label)}.npy", array)
        except BaseException:
            self.store.delete_under(data)
            raise
        info = SpaceInfo(
            name=name,
            count=sum(parts),
            dims=dims,
            created=datetime.now(UTC),
            record=dict(record),
            job=job,
            data=data,
            parts=parts,
            arrays=list(arrays),
        )
        return self._publish(info, replace)

    def _publish(self, info: SpaceInfo, replace: bool) -> SpaceInfo:
        key, manifest = self._manifest(info.name), info.model_dump_json().encode()
        while not self.store.claim(key, manifest):
            holder = self.find(info.name)
            if holder is None:
                continue
            if holder.data == info.data:  # Our own write, retried after its reply was lost.
                break
            ours = info.job is not None and holder.job == info.job
            if replace and not ours:
                self.store.put(key, manifest)
                self.store.delete_under(holder.data)
                break
            self.store.delete_under(info.data)
            if ours:
                return holder
            raise _taken(info.name)
        return info

    def delete(self, name: str) -> None:
        info = self.info(name)
        self.store.delete(self._manifest(name))
        self.store.delete_under(info.data)

    @staticmethod
    def _manifest(name: str) -> str:
        return f"spaces/{nfc(name)}.json"


def _taken(name: str) -> ConflictError:
    return ConflictError(
        f'A space is already named "{name}". Choose another name, or ask to replace it (--replace).'
    )


def _into_parts(rows: Iterable[Rows]) -> Iterator[Rows]:
    """Pieces of any size, cut and joined into parts of about `PART_BYTES`."""
    keys: list[str] = []
    blocks: list[Vectors] = []
    for piece_keys, piece in rows:
        capacity, start = max(1, PART_BYTES // (4 * max(1, piece.shape[1]))), 0
        while start < len(piece_keys):
            stop = start + capacity - len(keys)
            keys += piece_keys[start:stop]
            blocks.append(piece[start:stop])
            start = stop
            if len(keys) == capacity:
                yield keys, np.concatenate(blocks, dtype=np.float32)
                keys, blocks = [], []
    if keys:
        yield keys, np.concatenate(blocks, dtype=np.float32)
