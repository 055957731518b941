"""Stored spaces."""

import lzma
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from pathlib import Path
from urllib.parse import quote

import numpy as np

from denota.core.catalog import SpaceInfo
from denota.core.compression import open_file
from denota.core.errors import ConflictError, GoneError, NotFoundError
from denota.core.space import Neighbor, Space, Vectors
from denota.core.vector_files import FORMATS, format_of
from denota.gateway.client.connection import Connection, route

# Proxies commonly refuse a request line of more than 8 kB.
QUERY_BYTES = 4000


def _in_queries(keys: Iterable[str]) -> Iterator[list[str]]:
    """The keys in groups, each short enough for one URL."""
    group, size = list[str](), 0
    for key in keys:
        length = len(f"&key={quote(key, safe='')}")
        if group and size + length > QUERY_BYTES:
            yield group
            group, size = [], 0
        group.append(key)
        size += length
    if group:
        yield group


def _same(first: Path, second: Path) -> bool:
    """Unpacked, since gzip notes the time."""
    with suppress(OSError, EOFError, lzma.LZMAError), open_file(first) as a, open_file(second) as b:
        return all(x == y for x, y in zip_longest(a, b))
    return False


class SpaceCalls(Connection):
    def spaces(self) -> list[SpaceInfo]:
        return [SpaceInfo(**info) for info in self._listing("spaces")["spaces"]]

    def info(self, space: str) -> SpaceInfo:
        """A space's size, and the record of how it was made."""
        return SpaceInfo(**self._get("spaces", space))

    def space(self, name: str) -> Space:
        """Download a space of any size. Its `vectors` are a NumPy array."""
        while True:
            info = self.info(name)
            with suppress(GoneError):  # It was replaced while we read; start on the new one.
                return info.assemble(partial(self._stored_file, info))

    def _stored_file(self, info: SpaceInfo, file: str) -> bytes:
        return self._call("GET", route("spaces", info.name, "data", info.version, file)).content

    def vectors(self, space: str, keys: Iterable[str]) -> Vectors:
        """The vectors of these keys, in this order, without the rest: (keys, dims)."""
        groups = _in_queries([keys] if isinstance(keys, str) else keys)
        blocks = [
            np.array(self._get("spaces", space, "vectors", key=group)["vectors"], np.float32)
            for group in groups
        ]
        return np.concatenate(blocks or [np.empty((0, self.info(space).dims), np.float32)])

    def first_keys(self, space: str, count: int) -> list[str]:
        return list(self._get("spaces", space, "vectors", limit=count)["keys"])

    def neighbors(self, space: str, key: str, k: int = 10) -> list[Neighbor]:
        found = self._get("spaces", space, "neighbors", key=key, k=k)["neighbors"]
        return [Neighbor(**neighbor) for neighbor in found]

    def find_keys(self, space: str, text: str, limit: int = 20) -> list[str]:
        """The keys that hold `text` in any letter case, best first."""
        return list(self._get("spaces", space, "keys", q=text, limit=limit)["keys"])

    def export(
        self, space: str, path: str | Path, format: str | None = None, *, replace: bool = False
    ) -> Path:
        """Save a space as a file, whole or not at all. By default its ending gives the format.

        An existing file that holds anything else is replaced only on request.
        """
        path = Path(path)
        wanted = format_of(path, format)
        if not path.parent.is_dir():
            raise NotFoundError(f"There is no folder {path.parent}.")
        query = {"format": next(name for name, known in FORMATS.items() if known == wanted)}
        with (
            self._stream("GET", route("spaces", space, "export"), params=query) as response,
            tempfile.TemporaryDirectory(dir=path.parent, prefix=".denota-") as folder,
        ):
            with open_file(Path(folder, path.name), "wb") as file:
                file.writelines(response.iter_bytes())
            if path.exists() and not replace and not _same(path, Path(folder, path.name)):
                raise ConflictError(f"{path} exists. Choose another name, or ask to replace it.")
            return Path(folder, path.name).replace(path)

    def delete(self, space: str) -> None:
        self._call("DELETE", route("spaces", space))
