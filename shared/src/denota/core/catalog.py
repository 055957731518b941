"""Named spaces in a store.

The rows go first, into a folder of their own. One conditional write of the manifest then
claims the name, so a space appears whole or not at all and two writers cannot mix.
"""

from __future__ import annotations

import json
import logging
import re
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator, BaseModel

from denota.core.errors import (
    ConflictError,
    DamagedError,
    GoneError,
    InputError,
    NotFoundError,
    suggest,
)
from denota.core.space import Space, Vectors
from denota.core.store import Store, damaged, from_npy, parse_record
from denota.core.text import nfc

log = logging.getLogger("denota.store")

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

    @property
    def version(self) -> str:
        """Tells this space from any other that has had its name."""
        return self.data.rpartition("/")[2]

    def files(self) -> list[str]:
        """What lies in its folder, `data`."""
        parts = range(len(self.parts))
        rows = [name for n in parts for name in (f"keys-{n}.json", f"vectors-{n}.npy")]
        return [*rows, *(f"array-{name}.npy" for name in self.arrays)]

    def assemble(self, read: Callable[[str], bytes]) -> Space:
        """The space, given a way to read each of its files."""
        keys: list[str] = []
        vectors = np.empty((self.count, self.dims), dtype=np.float32)
        try:
            for part, rows in enumerate(self.parts):
                vectors[len(keys) : len(keys) + rows] = from_npy(read(f"vectors-{part}.npy"))
                keys += json.loads(read(f"keys-{part}.json"))
            arrays = {name: from_npy(read(f"array-{name}.npy")) for name in self.arrays}
        except (EOFError, ValueError):
            raise damaged(f'{self.data} (the space "{self.name}")') from None
        vectors.flags.writeable = False
        return Space(self.name, keys, vectors, self.record, arrays)

    def summary(self) -> dict[str, Any]:
        """How a job's result lists a space that it made."""
        return self.model_dump(include={"name", "count", "dims"})


class Change(BaseModel, frozen=True):
    """A space whose rows are written, and the one that it is to replace."""

    new: SpaceInfo
    old: SpaceInfo | None


class Catalog:
    """Save, load, list and delete the spaces of one store."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def names(self) -> list[str]:
        keys = (entry.key for entry in self.store.entries("spaces"))
        return sorted(key[len("spaces/") : -len(".json")] for key in keys if key.endswith(".json"))

    def infos(self, faults: list[str] | None = None) -> list[SpaceInfo]:
        """The spaces that can be read. Any other is named in `faults`, or else in the log."""

        def readable(name: str) -> SpaceInfo | None:
            try:
                return self.find(name)
            except (DamagedError, InputError) as error:
                (log.warning if faults is None else faults.append)(str(error))
                return None

        return [info for info in self.store.each(readable, self.names()) if info]

    def find(self, name: str) -> SpaceInfo | None:
        return self.store.find_record(self._manifest(name), SpaceInfo) if _is_name(name) else None

    def info(self, name: str) -> SpaceInfo:
        if info := self.find(name):
            return info
        raise NotFoundError(
            f'No space is named "{name}".{suggest(name, self.names())} `denota spaces` lists them.'
        )

    def check_free(self, name: str, replace: bool = False) -> None:
        """Refuse early, before any work, a name that `save` would refuse."""
        self.holder(name, replace)

    def holder(self, name: str, replace: bool, job: str | None = None) -> SpaceInfo | None:
        """What storing under this name would replace. Without `replace`, only `job`'s own."""
        holder = self._current(check_name(name))[1] if replace else self.find(check_name(name))
        if holder and not replace and not (job and holder.job == job):
            raise _taken(name)
        return holder

    def load(self, name: str) -> Space:
        while True:
            with suppress(GoneError):  # It was replaced while we read; start on the new one.
                return self.read(self.info(name))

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
        try:
            return info.assemble(lambda file: self.store.get(f"{info.data}/{file}"))
        except NotFoundError:
            if self.find(info.name) == info:
                raise
            raise GoneError(f'"{info.name}" has just been replaced or deleted.') from None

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
        old = self.holder(name, replace, job)
        if old and job and old.job == job:
            return old
        new = self.write_rows(name, rows, record, arrays, job)
        try:
            self.apply(Change(new=new, old=old))
        except ConflictError:
            self.discard(new)
            if job and (twin := self.find(name)) and twin.job == job:
                return twin
            raise
        self.discard(old)
        return new

    def write_rows(
        self,
        name: str,
        rows: Iterable[Rows],
        record: Mapping[str, Any],
        arrays: Mapping[str, NDArray[Any]] | None = None,
        job: str | None = None,
    ) -> SpaceInfo:
        """Write a space's rows. It has no name until its manifest, returned here, is applied."""
        name, arrays = check_name(name), arrays or {}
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
        return SpaceInfo(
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

    def apply(self, change: Change) -> None:
        """Give a name to its new rows, unless it has come to stand for any but the old ones."""
        new, key = change.new, self._manifest(change.new.name)
        manifest = new.model_dump_json().encode()
        while True:
            stored, holder = self._current(new.name)
            if holder and holder.data == new.data:
                return
            if holder and not change.old:
                raise _taken(new.name)
            if holder and change.old and holder.data != change.old.data:
                raise _changed(new.name)
            if self.store.swap(key, stored, manifest):
                break
        if not self._has_rows(new):  # It was published and deleted while this process was paused.
            self.store.swap(key, manifest, stored)
            raise _changed(new.name)

    def undo(self, change: Change) -> None:
        """Put back what `apply` replaced, if nothing has changed since."""
        stored, holder = self._current(change.new.name)
        if holder and holder.data == change.new.data:
            old = change.old
            manifest = old.model_dump_json().encode() if old and self._has_rows(old) else None
            self.store.swap(self._manifest(holder.name), stored, manifest)

    def discard(self, info: SpaceInfo | None) -> None:
        """Delete a space's rows, unless its name still stands for them."""
        if info and not ((holder := self._current(info.name)[1]) and holder.data == info.data):
            self.store.delete_under(info.data)

    def delete(self, name: str) -> None:
        """Delete a space, even one whose manifest is damaged."""
        while True:
            stored, holder = self._current(name) if _is_name(name) else (None, None)
            if stored is None:
                self.info(name)
            elif self.store.swap(self._manifest(name), stored, None):
                return self.discard(holder)

    def _current(self, name: str) -> tuple[bytes | None, SpaceInfo | None]:
        """A name's manifest as it is stored, and as it reads unless it is damaged."""
        stored = self.store.find(key := self._manifest(name))
        with suppress(DamagedError):
            return stored, None if stored is None else parse_record(key, stored, SpaceInfo)
        return stored, None

    def _has_rows(self, info: SpaceInfo) -> bool:
        return self.store.exists(f"{info.data}/vectors-0.npy")

    @staticmethod
    def _manifest(name: str) -> str:
        return f"spaces/{nfc(name)}.json"


def _taken(name: str) -> ConflictError:
    return ConflictError(
        f'A space is already named "{name}". Choose another name, or ask to replace it (--replace).'
    )


def _changed(name: str) -> ConflictError:
    return ConflictError(
        f'The space "{name}" was replaced or deleted in the meantime, and stays as it is now.'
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
