"""Files that a caller has put in the store for a job to read."""

import secrets
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from pydantic import BaseModel

from denota.core.errors import InputError, NotFoundError
from denota.core.store import Store, check_format, is_id
from denota.core.text import nfc

FORMAT = 1
SCHEME = "upload:"
SMALL_FILE_BYTES = 4 << 20


def safe_name(name: str) -> str:
    """A caller's file name as a relative path that cannot leave its folder."""
    path = PurePosixPath(nfc(name).replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or not path.parts or "\0" in name:
        raise InputError(f'"{name}" is not a relative path inside its folder.')
    return str(path)


class Upload(BaseModel, frozen=True):
    """Objects are stored by number, so that no caller's text becomes part of a key."""

    format: int = FORMAT
    id: str
    source: str
    files: list[str]

    def key(self, number: int) -> str:
        return f"uploads/{self.id}/{number}"


def save_upload(store: Store, files: Iterable[tuple[str, IO[bytes]]]) -> Upload:
    """Store named files. The upload's `source` is what a job's request refers to."""
    upload_id = secrets.token_hex(8)
    upload = Upload(id=upload_id, source=SCHEME + upload_id, files=[])
    names: dict[str, int] = {}

    def small_files() -> Iterator[tuple[str, bytes]]:
        """A large one is streamed instead. Each is read before the next is asked for."""
        for number, (name, file) in enumerate(files):
            if names.setdefault(safe_name(name), number) != number:
                raise InputError(
                    f'Two files are named "{name}". Send them with their folders, or as an archive.'
                )
            if len(data := file.read(SMALL_FILE_BYTES)) < SMALL_FILE_BYTES:
                yield upload.key(number), data
            else:
                file.seek(0)
                store.put(upload.key(number), file)

    try:
        store.put_many(small_files())
    except BaseException:
        delete_upload(store, upload)
        raise
    upload = upload.model_copy(update={"files": list(names)})
    store.put_json(f"uploads/{upload.id}/index.json", upload.model_dump())
    return upload


def load_upload(store: Store, source: str) -> Upload:
    upload_id = source.removeprefix(SCHEME)
    index = store.find_json(f"uploads/{upload_id}/index.json") if is_id(upload_id) else None
    if index is None:
        raise NotFoundError(f"There is no {source}. It may have expired; upload the files again.")
    return Upload(**check_format(index, FORMAT, source))


def delete_upload(store: Store, upload: Upload) -> None:
    store.delete_under(f"uploads/{upload.id}")


def download(store: Store, key: str, target: Path) -> Path:
    """Copy a stored object to a local file."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as file:
        file.writelines(store.stream(key))
    return target
