"""Copying a job's files into a folder, which may hold the user's own files too."""

from hashlib import sha256
from pathlib import Path

from pydantic import BaseModel, ValidationError

from denota.core.errors import ConflictError, InputError
from denota.core.jobs import Engine
from denota.core.store import check_format
from denota.core.wording import some

FORMAT = 1
INDEX = ".denota-files.json"


class _Written(BaseModel):
    kind: str
    sha256: str

    def is_still(self, file: Path) -> bool:
        return file.is_file() and sha256(file.read_bytes()).hexdigest() == self.sha256


class _Index(BaseModel):
    """What earlier jobs wrote into a folder."""

    format: int = FORMAT
    files: dict[str, _Written] = {}


def save_files(engine: Engine, job: str, folder: Path) -> None:
    ledger = engine.ledger(job)
    status = ledger.status()
    files = {name: engine.store.get(ledger.file_key(name)) for name in status.files}
    write_files(files, status.kind, folder, job)


def write_files(files: dict[str, bytes], kind: str, folder: Path, job: str | None = None) -> None:
    """Only what Denota wrote, and nobody has changed since, is replaced.

    Files of an earlier job of this kind are removed, or they would pass for part of this result.
    If one of another kind is in the way, all of that kind move: results.csv to map-results.csv.
    """
    kept = f" The files are kept with job {job}." if job else ""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        ours = _untouched(folder)
        in_the_way = {one.kind for name, one in ours.items() if name in files} - {kind}
        aside = {
            name: f"{one.kind}-{name}"
            for name, one in ours.items()
            if one.kind in in_the_way and not name.startswith(f"{one.kind}-")
        }
        written = files | {moved: (folder / name).read_bytes() for name, moved in aside.items()}
        if theirs := [
            name
            for name, data in written.items()
            if name not in ours and (file := folder / name).exists() and file.read_bytes() != data
        ]:
            raise ConflictError(
                f"Nothing was written to {folder}, as that would replace your {some(theirs)}. "
                f"Choose another folder.{kept}"
            )
        for name in [n for n, one in ours.items() if one.kind == kind and n not in files]:
            (folder / name).unlink()
            del ours[name]
        for name, moved in aside.items():
            (folder / name).replace(folder / moved)
            ours[moved] = ours.pop(name)
        for name, data in files.items():
            (folder / name).write_bytes(data)
            ours[name] = _Written(kind=kind, sha256=sha256(data).hexdigest())
        (folder / INDEX).write_text(_Index(files=ours).model_dump_json(), "utf-8")
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.{kept}") from None


def _untouched(folder: Path) -> dict[str, _Written]:
    try:
        index = _Index.model_validate_json((folder / INDEX).read_bytes())
    except (FileNotFoundError, ValidationError):
        return {}
    check_format(index.model_dump(), FORMAT, str(folder / INDEX))
    listed = ((file, index.files.get(file.name)) for file in folder.iterdir())
    return {file.name: one for file, one in listed if one and one.is_still(file)}
