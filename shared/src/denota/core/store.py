"""Objects in a local folder or an S3 bucket, behind one interface."""

from __future__ import annotations

import io
import json
import os
import re
import secrets
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from obstore.exceptions import (
    AlreadyExistsError,
    BaseError,
    InvalidPathError,
    PermissionDeniedError,
    PreconditionError,
    UnauthenticatedError,
)
from obstore.store import LocalStore, S3Store
from pydantic import BaseModel, ValidationError

from denota.core.errors import (
    DamagedError,
    InputError,
    LimitError,
    NotFoundError,
    UnavailableError,
)
from denota.core.folder import Folder

Json = dict[str, Any]
T = TypeVar("T")
R = TypeVar("R")
Record = TypeVar("Record", bound=BaseModel)

AT_ONCE = 32
SMALL_WRITE_BYTES = 1 << 20
WRITE_AHEAD_BYTES = 64 << 20
SILENCE = timedelta(seconds=30)
LONGEST_WRITE = timedelta(minutes=10)
LONGEST_READ = timedelta(days=1)
_ODD_KEY = re.compile(r"//|(^|/)\.\.?(/|$)|[\x00-\x1f\x7f\ud800-\udfff]")
_ODD_KEY_ADVICE = 'A key cannot hold "//", a part "." or "..", or a control character. Rename it.'


class StoreRefusedError(UnavailableError):
    """The credentials are wrong or a quota is spent. Jobs wait, as an operator can mend that."""


@dataclass(frozen=True, slots=True)
class Entry:
    key: str
    size: int
    modified: datetime


class Store:
    """A folder or an `s3://bucket/prefix`. Every write is atomic, and by default durable.

    S3 takes its credentials and endpoint from the usual `AWS_*` variables.
    """

    def __init__(self, location: str | Path) -> None:
        self.location = str(location)
        self._objects: LocalStore | S3Store
        self._folder: Folder | None = None
        if self.location.startswith("s3://"):
            self._objects = self._open_bucket(SILENCE)
        elif "://" in self.location:
            raise InputError(f'A store is a folder or an s3:// URL, not "{self.location}".')
        else:
            folder = Path(location).expanduser().resolve()
            self._folder = Folder(folder)
            with self._reaching():
                self._objects = LocalStore(folder, mkdir=True, automatic_cleanup=True)

    def _open_bucket(self, silence: timedelta) -> S3Store:
        endpoint = os.environ.get("AWS_ENDPOINT_URL") or os.environ.get("AWS_ENDPOINT", "")
        with self._reaching():
            return S3Store.from_url(
                self.location,
                client_options={
                    "allow_http": endpoint.startswith("http://"),
                    "timeout": LONGEST_READ,
                    "read_timeout": silence,
                },
                retry_config={"max_retries": 5, "retry_timeout": timedelta(seconds=20)},
            )

    @cached_property
    def _patient(self) -> S3Store:
        """A server says nothing until a write has arrived, so large ones need a longer wait."""
        return self._open_bucket(LONGEST_WRITE)

    def _writer(self, data: bytes | IO[bytes]) -> LocalStore | S3Store:
        small = isinstance(data, bytes) and len(data) <= SMALL_WRITE_BYTES
        return self._objects if small or self._folder else self._patient

    @contextmanager
    def _reaching(self, key: str = "") -> Iterator[None]:
        if _ODD_KEY.search(key):
            raise InputError(f"Cannot use the key {key!r} in {self.location}. {_ODD_KEY_ADVICE}")
        try:
            yield
        except (BaseError, OSError) as error:
            cause = str(error).partition("\n")[0]
            if isinstance(error, InvalidPathError):
                message = f"Cannot list {self.location}. {cause}. {_ODD_KEY_ADVICE}"
                raise InputError(message) from None
            refused = isinstance(error, PermissionDeniedError | UnauthenticatedError)
            kind = StoreRefusedError if refused else UnavailableError
            raise kind(f"The store at {self.location} failed: {cause}") from error

    def find(self, key: str, limit: int | None = None) -> bytes | None:
        """The object's bytes, or `None` if it does not exist. One over `limit` is not read."""
        with self._reaching(key), suppress(FileNotFoundError):
            found = self._objects.get(key)
            if limit is not None and found.meta["size"] > limit:
                raise LimitError(f"{key} is larger than {limit:,} bytes.")
            return bytes(found.bytes())
        return None

    def get(self, key: str, limit: int | None = None) -> bytes:
        data = self.find(key, limit)
        if data is None:
            raise _missing(key)
        return data

    def read_range(self, key: str, start: int, size: int) -> bytes:
        with self._reaching(key), suppress(FileNotFoundError):
            return bytes(self._objects.get_range(key, start=start, length=size)) if size else b""
        raise _missing(key)

    def ranges(self, key: str, starts: Sequence[int], ends: Sequence[int]) -> list[bytes] | None:
        """Several pieces of an object, or `None` if it does not exist."""
        with self._reaching(key), suppress(FileNotFoundError):
            return list(map(bytes, self._objects.get_ranges(key, starts=starts, ends=ends)))
        return None

    def stream(self, key: str) -> Iterator[bytes]:
        """The object in pieces, for those too large to hold."""
        with self._reaching(key), suppress(FileNotFoundError):
            for piece in self._objects.get(key).stream():
                yield bytes(piece)
            return
        raise _missing(key)

    def size(self, key: str) -> int | None:
        """The object's length, or `None` if it does not exist."""
        with self._reaching(key), suppress(FileNotFoundError):
            return self._objects.head(key)["size"]
        return None

    def exists(self, key: str) -> bool:
        return self.size(key) is not None

    def each(
        self, call: Callable[[T], R], items: Iterable[T], at_once: int = AT_ONCE
    ) -> Iterator[R]:
        """`map`, but with several calls under way where each has to wait for a network."""
        return map(call, items) if self._folder else _overlapped(call, items, at_once)

    def put(self, key: str, data: bytes | IO[bytes], durable: bool = True) -> None:
        """What is not `durable` is quicker to write, but a power cut may leave it empty."""
        with self._reaching(key):
            if self._folder and durable:
                self._folder.write(key, data)
            else:
                self._writer(data).put(key, data)

    def put_many(self, objects: Iterable[tuple[str, bytes]]) -> None:
        """Write several at a time, reading only a little way ahead in `objects`."""
        with ThreadPoolExecutor(AT_ONCE) as threads:
            writes: deque[tuple[Future[None], int]] = deque()
            for key, data in objects:
                writes.append((threads.submit(self.put, key, data), len(data)))
                while len(writes) > AT_ONCE or sum(n for _, n in writes) > WRITE_AHEAD_BYTES:
                    writes.popleft()[0].result()
            for write, _ in writes:
                write.result()

    def claim(self, key: str, data: bytes) -> bool:
        """Write only if the key is free. Of several racing writers, exactly one gets `True`."""
        with self._reaching(key), suppress(AlreadyExistsError, PreconditionError):
            if self._folder:
                return self._folder.write(key, data, overwrite=False)
            self._writer(data).put(key, data, mode="create")
            return True
        return False

    def swap(self, key: str, old: bytes | None, new: bytes | None) -> bool:
        """Change an object only if it still holds `old`. `None` stands for no object.

        The change outlasts a power cut, which may undo the last `put` or `claim`. On S3 a removal
        is checked first and made afterwards, as obstore has no conditional one.
        """
        if old is None:
            won = new is None or self.claim(key, new)
            if self._folder:
                self._folder.flush_name(key)
            return won
        with self._reaching(key), suppress(FileNotFoundError, PreconditionError):
            if self._folder:
                return self._swap_file(self._folder, key, old, new)
            found = self._objects.get(key)
            tag = found.meta["e_tag"]
            if bytes(found.bytes()) != old:
                return False
            if new is None:
                self.delete(key)
            else:
                self._writer(new).put(key, new, mode={"e_tag": tag})
            return True
        return False

    def _swap_file(self, folder: Folder, key: str, old: bytes, new: bytes | None) -> bool:
        with folder.locked():
            if self.find(key) != old:
                return False
            if new is None:
                self.delete(key)
            else:
                folder.write(key, new)
        folder.flush_name(key)
        return True

    def entries(self, prefix: str = "") -> Iterator[Entry]:
        """Every object under a folder-like prefix, in no set order."""
        with self._reaching(prefix):
            for page in self._objects.list(prefix or None, chunk_size=1000):
                for meta in page:
                    yield Entry(meta["path"], meta["size"], meta["last_modified"])

    def ascending(self, prefix: str, after: str = "") -> Iterator[str]:
        """The keys under a prefix that follow `after`, in order and only as far as they are read.

        The names at each depth must be of one length.
        """
        with self._reaching(prefix):
            if self._folder:
                yield from self._folder.ascending(prefix, after)
                return
            for page in self._objects.list(prefix, offset=after or None, chunk_size=100):
                yield from (meta["path"] for meta in page)

    def folders(self, prefix: str) -> list[str]:
        """The names of the folders directly under a prefix."""
        with self._reaching(prefix):
            found = self._objects.list_with_delimiter(prefix)["common_prefixes"]
        return sorted(folder.rpartition("/")[2] for folder in found)

    def delete(self, key: str) -> None:
        with self._reaching(key), suppress(FileNotFoundError):
            self._objects.delete(key)

    def delete_under(self, prefix: str) -> None:
        keys = [entry.key for entry in self.entries(prefix)]
        if self._folder:  # There, one key that is gone already would stop a bulk delete.
            for key in keys:
                self.delete(key)
        elif keys:
            with self._reaching():
                self._objects.delete(keys)

    def ping(self) -> None:
        """Raise unless the store takes writes, and refuses those whose condition does not hold."""
        key = f"probes/{secrets.token_hex(8)}"  # Some servers are slow when writers share a key.
        self.put(key, b"ready", durable=False)
        try:
            if not self._folder:
                self._check_conditions(key)
        finally:
            self.delete(key)

    def _check_conditions(self, key: str) -> None:
        conditions: Json = {"If-None-Match": "create", "If-Match": {"e_tag": f'"{"0" * 32}"'}}
        for header, mode in conditions.items():
            with self._reaching(), suppress(AlreadyExistsError, PreconditionError):
                self._objects.put(key, b"", mode=mode)
                raise StoreRefusedError(
                    f"The store at {self.location} ignores {header}, so one job could overwrite "
                    "another's space. Use an S3 server that supports conditional writes."
                )

    def get_json(self, key: str) -> Any:
        return _from_json(key, self.get(key))

    def find_json(self, key: str) -> Any:
        data = self.find(key)
        return None if data is None else _from_json(key, data)

    def find_record(self, key: str, kind: type[Record]) -> Record | None:
        data = self.find(key)
        return None if data is None else parse_record(key, data, kind)

    def put_json(self, key: str, value: object) -> None:
        self.put(key, to_json(value))

    def get_array(self, key: str) -> NDArray[Any]:
        data = self.get(key)
        try:
            return from_npy(data)
        except (EOFError, ValueError):
            raise damaged(key) from None

    def put_array(self, key: str, array: NDArray[Any]) -> None:
        self.put(key, to_npy(array))


def _overlapped(call: Callable[[T], R], items: Iterable[T], at_once: int) -> Iterator[R]:
    with ThreadPoolExecutor(at_once) as threads:
        ahead: deque[Future[R]] = deque()
        for item in items:
            ahead.append(threads.submit(call, item))
            if len(ahead) >= at_once:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()


def _missing(key: str) -> NotFoundError:
    return NotFoundError(f"The store has no object {key}.")


def damaged(key: str) -> DamagedError:
    return DamagedError(
        f"The store's {key} is damaged. Restore it from a backup, or delete what it belongs to."
    )


def _from_json(key: str, data: bytes) -> Any:
    try:
        return json.loads(data)
    except ValueError:
        raise damaged(key) from None


def parse_record(key: str, data: bytes, kind: type[Record]) -> Record:
    """A stored model. If it has a `format`, that field's default is the newest that is read."""
    document, version = _from_json(key, data), kind.model_fields.get("format")
    try:
        if version:
            check_format(document, version.default, key)
        return kind.model_validate(document)
    except (KeyError, TypeError, ValidationError):
        raise damaged(key) from None


def to_json(value: object) -> bytes:
    return json.dumps(value, allow_nan=False, separators=(",", ":")).encode()


def to_npy(array: NDArray[Any]) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, array, allow_pickle=False)
    return buffer.getvalue()


def from_npy(data: bytes) -> NDArray[Any]:
    array: NDArray[Any] = np.load(io.BytesIO(data), allow_pickle=False)
    return array


def is_id(text: str) -> bool:
    """Whether the text has the form of a job's or an upload's id, and so is safe in a key."""
    return re.fullmatch(r"[0-9a-f]{16}", text) is not None


def check_format(document: Json, newest: int, what: str) -> Json:
    """Refuse a stored document that a later release wrote."""
    if document["format"] > newest:
        raise InputError(
            f"{what} has format {document['format']}, and this release reads up to {newest}. "
            "Upgrade Denota."
        )
    return document
