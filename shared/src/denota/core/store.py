"""Objects in a local folder or an S3 bucket, behind one interface."""

from __future__ import annotations

import io
import json
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from obstore.exceptions import (
    AlreadyExistsError,
    BaseError,
    PermissionDeniedError,
    PreconditionError,
    UnauthenticatedError,
)
from obstore.store import LocalStore, S3Store

from denota.core.errors import InputError, NotFoundError, UnavailableError

Json = dict[str, Any]


class StoreRefusedError(UnavailableError):
    """The credentials are wrong or a quota is spent. Jobs wait, as an operator can mend that."""


@dataclass(frozen=True, slots=True)
class Entry:
    key: str
    size: int
    modified: datetime


class Store:
    """A folder or an `s3://bucket/prefix`. Every write is atomic.

    S3 takes its credentials and endpoint from the usual `AWS_*` variables.
    """

    def __init__(self, location: str | Path) -> None:
        self.location = str(location)
        self._objects: LocalStore | S3Store
        if self.location.startswith("s3://"):
            endpoint = os.environ.get("AWS_ENDPOINT_URL") or os.environ.get("AWS_ENDPOINT", "")
            with self._reaching():
                self._objects = S3Store.from_url(
                    self.location,
                    client_options={"allow_http": endpoint.startswith("http://")},
                    retry_config={"max_retries": 5, "retry_timeout": timedelta(seconds=20)},
                )
        elif "://" in self.location:
            raise InputError(f'A store is a folder or an s3:// URL, not "{self.location}".')
        else:
            folder = Path(location).expanduser().resolve()
            with self._reaching():
                self._objects = LocalStore(folder, mkdir=True, automatic_cleanup=True)

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except (BaseError, OSError) as error:
            cause = str(error).partition("\n")[0]
            refused = isinstance(error, PermissionDeniedError | UnauthenticatedError)
            kind = StoreRefusedError if refused else UnavailableError
            raise kind(f"The store at {self.location} failed: {cause}") from error

    def find(self, key: str) -> bytes | None:
        """The object's bytes, or `None` if it does not exist."""
        with self._reaching(), suppress(FileNotFoundError):
            return bytes(self._objects.get(key).bytes())
        return None

    def get(self, key: str) -> bytes:
        data = self.find(key)
        if data is None:
            raise NotFoundError(f"The store has no object {key}.")
        return data

    def stream(self, key: str) -> Iterator[bytes]:
        """The object in pieces, for those too large to hold."""
        with self._reaching(), suppress(FileNotFoundError):
            for piece in self._objects.get(key).stream():
                yield bytes(piece)
            return
        raise NotFoundError(f"The store has no object {key}.")

    def size(self, key: str) -> int | None:
        """The object's length, or `None` if it does not exist."""
        with self._reaching(), suppress(FileNotFoundError):
            return self._objects.head(key)["size"]
        return None

    def exists(self, key: str) -> bool:
        return self.size(key) is not None

    def put(self, key: str, data: bytes | IO[bytes]) -> None:
        with self._reaching():
            self._objects.put(key, data)

    def claim(self, key: str, data: bytes) -> bool:
        """Write only if the key is free. Of several racing writers, exactly one gets `True`."""
        with self._reaching(), suppress(AlreadyExistsError, PreconditionError):
            self._objects.put(key, data, mode="create")
            return True
        return False

    def entries(self, prefix: str = "") -> Iterator[Entry]:
        """Every object under a folder-like prefix, in no set order."""
        with self._reaching():
            for page in self._objects.list(prefix or None, chunk_size=1000):
                for meta in page:
                    yield Entry(meta["path"], meta["size"], meta["last_modified"])

    def folders(self, prefix: str) -> list[str]:
        """The names of the folders directly under a prefix."""
        with self._reaching():
            found = self._objects.list_with_delimiter(prefix)["common_prefixes"]
        return sorted(folder.rpartition("/")[2] for folder in found)

    def delete(self, key: str) -> None:
        with self._reaching(), suppress(FileNotFoundError):
            self._objects.delete(key)

    def delete_under(self, prefix: str) -> None:
        for key in [entry.key for entry in self.entries(prefix)]:
            self.delete(key)

    def ping(self) -> None:
        """Raise unless the store takes writes."""
        key = f"probes/{secrets.token_hex(8)}"  # Some servers are slow when writers share a key.
        self.put(key, b"ready")
        self.delete(key)

    def get_json(self, key: str) -> Any:
        return json.loads(self.get(key))

    def find_json(self, key: str) -> Any:
        data = self.find(key)
        return None if data is None else json.loads(data)

    def put_json(self, key: str, value: object) -> None:
        self.put(key, to_json(value))

    def get_array(self, key: str) -> NDArray[Any]:
        return from_npy(self.get(key))

    def put_array(self, key: str, array: NDArray[Any]) -> None:
        self.put(key, to_npy(array))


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
