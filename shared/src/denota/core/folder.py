"""What a store in a local folder needs beyond obstore: flushing, locking and ordered listing."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import IO

from filelock import FileLock

LOCK_SECONDS = 10
# obstore does not list a file whose name ends in "#" and digits.
_LOCK = "lock#0"


class Folder:
    def __init__(self, root: Path) -> None:
        self._root = root

    def write(self, key: str, data: bytes | IO[bytes], overwrite: bool = True) -> bool:
        """The bytes reach the disk before the name does, so a power cut leaves no empty file."""
        target = self._root / key
        partial = target.with_name(f"#{secrets.randbits(63)}")
        try:
            with _create(partial) as file:
                if isinstance(data, bytes):
                    file.write(data)
                else:
                    shutil.copyfileobj(data, file)
                file.flush()
                os.fsync(file.fileno())
            (os.replace if overwrite else os.link)(partial, target)
        except FileExistsError:
            return False
        finally:
            partial.unlink(missing_ok=True)
        return True

    def flush_name(self, key: str) -> None:
        """Make sure that a key's arrival or removal outlasts a power cut."""
        with suppress(OSError):  # Windows and some network file systems cannot flush a folder.
            handle = os.open((self._root / key).parent, os.O_RDONLY)
            try:
                os.fsync(handle)
            finally:
                os.close(handle)

    def locked(self) -> AbstractContextManager[object]:
        return FileLock(self._root / _LOCK, timeout=LOCK_SECONDS)

    def ascending(self, prefix: str, after: str) -> Iterator[str]:
        """Reads a folder only when the caller gets to it."""
        try:
            entries = sorted(os.scandir(self._root / prefix), key=lambda entry: entry.name)
        except FileNotFoundError:
            return
        for entry in entries:
            key = f"{prefix}/{entry.name}"
            if not entry.is_dir():
                if key > after and "#" not in entry.name:
                    yield key
            elif key >= after[: len(key)]:
                yield from self.ascending(key, after)


def _create(path: Path) -> IO[bytes]:
    """Deleting a folder's last object removes the folder, perhaps just after it was made here."""
    for _ in range(5):
        with suppress(FileNotFoundError, FileExistsError):
            path.parent.mkdir(parents=True, exist_ok=True)
            return path.open("xb")
    return path.open("xb")
