"""Files by relative name, whether in a folder, a bucket, an upload or an unpacked archive."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Protocol

from denota.core.access import Access
from denota.core.errors import ForbiddenError, InputError
from denota.core.text import nfc
from denota.embedder.items import Location, is_clutter, is_litter, open_bucket

MISSING = Location("nowhere", "no such file")
ABSOLUTE = "absolute"
"""The folder in which an archive holds the files that its manifest names by absolute path."""


class Tree(Protocol):
    name: str
    skipped: set[str]
    """What `files` left out: hidden files and folders, and an archive's links."""

    def files(self) -> dict[str, Location]:
        """Every visible file."""

    def find(self, name: str) -> Location:
        """The file that a manifest names."""


def key_of(name: str) -> str:
    """A file name as a key. Bytes that are not UTF-8 are spelt out."""
    return nfc(os.fsencode(name).decode(errors="backslashreplace"))


def passed_over(tree: Tree) -> list[str]:
    """What a tree skipped, without the litter. A hidden folder counts once."""
    names = (name for name in tree.skipped if not is_litter(name))
    return sorted({re.sub(r"((^|/)\.[^/]*/).*", r"\1", name, flags=re.DOTALL) for name in names})


def collect(files: Iterator[tuple[str, Location]]) -> dict[str, Location]:
    found: dict[str, Location] = {}
    for name, location in files:
        if found.setdefault(key_of(name), location) != location:
            raise InputError(f'Two files are both named "{key_of(name)}". Rename one.')
    return found


class _Spellings:
    """Windows ignores letter case in paths, so a manifest made there may have it wrong."""

    def __init__(self, names: Iterable[str]) -> None:
        self._exact = {key_of(name): name for name in names}
        self._folded: dict[str, list[str]] = {}
        for key, name in self._exact.items():
            self._folded.setdefault(key.casefold(), []).append(name)

    def of(self, wanted: str) -> str:
        """The one name that is meant, or else `wanted` itself."""
        alike = self._folded.get(nfc(wanted).casefold(), [])
        return self._exact.get(nfc(wanted), alike[0] if len(alike) == 1 else wanted)


class Listed:
    """`beyond` is where to look for an absolute name that is not among the files."""

    def __init__(
        self,
        name: str,
        files: dict[str, Location],
        skipped: Iterable[str] = (),
        beyond: Tree | None = None,
    ) -> None:
        self.name = name
        self.skipped = {*skipped, *filter(is_clutter, files)}
        self._files = files
        self._beyond = beyond

    def files(self) -> dict[str, Location]:
        return {name: found for name, found in self._files.items() if not is_clutter(name)}

    def find(self, name: str) -> Location:
        if name.startswith("s3://"):
            return Location("s3", name)
        inside = ABSOLUTE + name if posixpath.isabs(name) else name
        wanted = posixpath.normpath(nfc(inside))
        if found := self._files.get(wanted) or self._files.get(self._spellings.of(wanted)):
            return found
        return self._beyond.find(name) if self._beyond and posixpath.isabs(name) else MISSING

    @cached_property
    def _spellings(self) -> _Spellings:
        return _Spellings(self._files)


class Folder:
    def __init__(self, path: Path, access: Access) -> None:
        self.name = key_of(path.name)
        self.skipped = set[str]()
        self._path = path
        self._access = access
        self._listings: dict[str, _Spellings] = {}

    def files(self) -> dict[str, Location]:
        return collect(self._walk(self._path, "", frozenset()))

    def _walk(
        self, folder: Path, prefix: str, above: frozenset[Path]
    ) -> Iterator[tuple[str, Location]]:
        if (real := self._access.path(folder)) in above:  # A link back to a parent.
            return
        try:
            entries = list(os.scandir(folder))
        except OSError as error:
            raise InputError(f"Cannot list {folder}: {error.strerror}.") from None
        for entry in entries:
            if is_clutter(entry.name):
                self.skipped.add(key_of(prefix + entry.name + "/" * os.path.isdir(entry)))
            elif os.path.isdir(entry):
                yield from self._walk(Path(entry), f"{prefix}{entry.name}/", above | {real})
            else:
                yield prefix + entry.name, Location("file", entry.path)

    def find(self, name: str) -> Location:
        if name.startswith("s3://"):
            return Location("s3", name)
        if "://" in name:
            return Location("nowhere", "Denota fetches no URLs")
        path = self._path / name
        if self._access.confined:
            try:
                self._access.path(path)
            except ForbiddenError:
                return Location("nowhere", "it lies outside the places that this job may read")
        return Location("file", str(path) if os.path.exists(path) else self._respelt(path))

    def _respelt(self, path: Path) -> str:
        """The path as the disk spells it, where accents or letter case differ."""
        found = path.anchor
        for part in path.parts[1:]:
            if found not in self._listings:
                names = os.listdir(found) if os.access(found + "/.", os.R_OK) else []
                self._listings[found] = _Spellings(names)
            found = os.path.join(found, self._listings[found].of(part))
        return found


class Prefix:
    def __init__(self, bucket: str, prefix: str) -> None:
        self.name = posixpath.basename(prefix) or bucket
        self.skipped = set[str]()
        self._bucket = bucket
        self._prefix = prefix

    def files(self) -> dict[str, Location]:
        start = len(self._prefix) + 1 if self._prefix else 0
        try:
            entries = open_bucket(self._bucket).entries(self._prefix)
            keys = {entry.key[start:]: entry.key for entry in entries}
        except InputError as error:  # obstore loses a whole page of keys to one such as "a//b.jpg".
            raise InputError(f"{error} Or list the other files in a manifest.") from None
        self.skipped = set(filter(is_clutter, keys))
        return collect(
            (name, Location("s3", f"s3://{self._bucket}/{key}"))
            for name, key in keys.items()
            if name not in self.skipped
        )

    def find(self, name: str) -> Location:
        if name.startswith("s3://"):
            return Location("s3", name)
        key = posixpath.normpath(posixpath.join(self._prefix, name))
        return MISSING if key.startswith("..") else Location("s3", f"s3://{self._bucket}/{key}")


def open_prefix(url: str) -> tuple[Tree, str | None]:
    """The tree at an S3 URL, and the object's name if the URL is of one object."""
    bucket, _, key = url.removeprefix("s3://").rstrip("/").partition("/")
    if key and open_bucket(bucket).size(key):
        return Prefix(bucket, posixpath.dirname(key)), posixpath.basename(key)
    return Prefix(bucket, key), None
