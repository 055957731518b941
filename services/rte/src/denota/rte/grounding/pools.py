"""Named pools in a store. Like a space, a pool appears whole or not at all.

A pool holds its own vectors and thumbnails, so it outlives the folder that it was made from.
"""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from denota.core.catalog import check_name
from denota.core.errors import ConflictError, DamagedError, InputError, NotFoundError, suggest
from denota.core.store import Entry as File
from denota.core.store import Store, is_id, parse_record
from denota.rte.grounding.pool import Contents, Entry, PoolInfo

log = logging.getLogger("denota.store")

HOW_TO_ADD = "`denota pool add CAPTIONS.tsv --name POOL` makes one."
_FILE = re.compile(r"pool-data/[0-9a-f]{16}/(photos/\d+|entries\.json|(vectors|index|judged)\.npy)")


class Pools:
    def __init__(self, store: Store) -> None:
        self.store = store

    def names(self) -> list[str]:
        keys = (entry.key.removeprefix("pools/") for entry in self.store.entries("pools"))
        return sorted(key.removesuffix(".json") for key in keys if key.endswith(".json"))

    def infos(self) -> list[PoolInfo]:
        """The pools that can be read. Any other is named in the log."""
        infos = []
        for name in self.names():
            try:
                infos.append(self.find(name))
            except (DamagedError, InputError) as error:
                log.warning(str(error))
        return list(filter(None, infos))

    def find(self, name: str) -> PoolInfo | None:
        return self.store.find_record(_manifest(name), PoolInfo)

    def info(self, name: str) -> PoolInfo:
        if info := self.find(name):
            return info
        raise NotFoundError(f'No pool is named "{name}".{suggest(name, self.names())} {HOW_TO_ADD}')

    def read(self, info: PoolInfo) -> Contents:
        folder = _folder(info.data)
        entries = [Entry(*row) for row in self.store.get_json(f"{folder}/entries.json")]
        vectors, index = (self.store.get_array(f"{folder}/{n}.npy") for n in ("vectors", "index"))
        if info.judge and info.judge != info.reader:
            return Contents(entries, vectors, index, self.store.get_array(f"{folder}/judged.npy"))
        return Contents(entries, vectors, index, index if info.judge else None)

    def thumbnail(self, data: str, number: int) -> bytes | None:
        return self.store.find(f"{_folder(data)}/photos/{number}") if is_id(data) else None

    def put_thumbnail(self, data: str, number: int, jpeg: bytes) -> None:
        self.store.put(f"{_folder(data)}/photos/{number}", jpeg)

    def check_free(self, name: str, replace: bool) -> None:
        if self.store.exists(_manifest(name)) and not replace:
            raise _taken(name)

    def publish(self, info: PoolInfo, contents: Contents, replace: bool) -> PoolInfo | None:
        """Claim the name. Returns the pool that had it, for the caller to `discard`."""
        folder, manifest = _folder(info.data), info.model_dump_json().encode()
        self.store.put_json(f"{folder}/entries.json", contents.entries)
        self.store.put_array(f"{folder}/vectors.npy", contents.vectors)
        self.store.put_array(f"{folder}/index.npy", contents.index)
        if contents.judged is not None and info.judge != info.reader:
            self.store.put_array(f"{folder}/judged.npy", contents.judged)
        key = _manifest(info.name)
        while (held := self.store.find(key)) != manifest:  # It is ours if a write was retried.
            if held is not None and not replace:
                raise _taken(info.name)
            if self.store.swap(key, held, manifest):
                with suppress(DamagedError):
                    return parse_record(key, held, PoolInfo) if held else None
        return None

    def discard(self, data: str) -> None:
        self.store.delete_under(_folder(data))

    def delete(self, name: str) -> None:
        """A damaged pool loses its name, and clean-up takes its files."""
        data = None
        with suppress(DamagedError):
            data = self.info(name).data
        self.store.delete(_manifest(name))
        if data:
            self.discard(data)

    def abandoned(self, before: datetime) -> Iterator[File]:
        """What a killed `pool add` left: files of no pool, in a folder untouched since `before`."""
        folders = set(self.store.folders("pool-data"))
        # A pool that cannot be read raises here, since any folder may be its own.
        for data in folders - {info.data for info in map(self.find, self.names()) if info}:
            files = list(self.store.entries(_folder(data)))
            if all(file.modified < before for file in files):
                yield from (file for file in files if _FILE.fullmatch(file.key))


def _manifest(name: str) -> str:
    return f"pools/{check_name(name)}.json"


def _folder(data: str) -> str:
    return f"pool-data/{data}"


def _taken(name: str) -> ConflictError:
    return ConflictError(
        f'A pool is already named "{name}". Choose another name, or replace it (--replace). '
        "To join several sources, give them all to one `denota pool add`."
    )
