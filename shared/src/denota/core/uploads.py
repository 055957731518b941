"""Files that a caller has put in the store for a job to read."""

import secrets
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import IO

from pydantic import BaseModel

from denota.core.errors import InputError, NotFoundError
from denota.core.store import Store, check_format, is_id
from denota.core.text import nfc

FORMAT = 1
SCHEME = "upload:"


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
    named = [(safe_name(name), file) for name, file in files]
    names = [name for name, _ in named]
    if len(set(names)) < len(names):
        raise InputError("Two files have one name. Send them with their folders, or as an archive.")
    upload_id = secrets.token_hex(8)
    upload = Upload(id=upload_id, source=SCHEME + upload_id, files=names)
    for number, (_, file) in enumerate(named):
        store.put(upload.key(number), file)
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
