"""Pretrained models' files, from the Hugging Face hub or from a folder."""

from __future__ import annotations

import hashlib
import json
import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from denota.core.errors import InputError
from denota.core.settings import Settings
from denota.core.store import Json, Store

_SETTINGS_FILES = ["config.json", "modules.json", "preprocessor_config.json"]
_OTHER_RUNTIMES = ["onnx/*", "openvino/*", "coreml/*", "open_clip*"]


@dataclass(frozen=True)
class Snapshot:
    """A model's folder. `revision` is the hub's commit, or a hash of a local folder's files."""

    folder: Path
    revision: str

    def config(self, name: str = "config.json") -> Json:
        """One of the model's JSON files, or nothing if it has none of that name."""
        try:
            config: Json = json.loads((self.folder / name).read_bytes())
        except FileNotFoundError:
            return {}
        except ValueError as error:
            raise InputError(f"{self.folder / name} is not valid JSON: {error}") from None
        return config


def snapshot(model: str, settings: Settings, *, weights: bool = True) -> Snapshot:
    """A model by folder, by hub name or as `NAME@REVISION`, downloaded if need be.

    The first revision fetched under a name stays in use, so results do not shift when the hub
    changes, and a model that was fetched once needs no network.
    """
    if os.path.isdir(model):
        folder = Path(model).resolve()
        files = sorted(f for f in folder.rglob("*") if f.is_file() and ".git" not in f.parts)
        stamps = tuple((f, (stat := f.stat()).st_size, stat.st_ctime_ns) for f in files)
        return Snapshot(folder, _content_hash(stamps))
    name, _, revision = model.partition("@")
    notes = Store(settings.cache_dir / "hub")

    def key(wanted: str) -> str:
        return hashlib.sha256(f"{name}@{wanted}".encode()).hexdigest()

    pin = notes.find_json(key(revision))
    commit = Path(pin["folder"]).name if pin else revision
    note = notes.find_json(key(commit))
    if note and os.path.isdir(note["folder"]) and (note["weights"] or not weights):
        return Snapshot(Path(note["folder"]), commit)
    folder = _download(name, commit or None, weights)
    for wanted in (folder.name, revision):
        notes.put_json(key(wanted), {"folder": str(folder), "weights": weights})
    return Snapshot(folder, folder.name)


@lru_cache(maxsize=16)
def _content_hash(stamps: tuple[tuple[Path, int, int], ...]) -> str:
    digest = hashlib.sha256()
    for path, _size, _changed in stamps:
        with path.open("rb") as file:
            digest.update(path.name.encode() + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:40]


def _download(name: str, revision: str | None, weights: bool) -> Path:
    import huggingface_hub as hub
    from huggingface_hub.utils.tqdm import disable_progress_bars

    if not (weights and os.isatty(2)):
        disable_progress_bars()
    patterns = _SETTINGS_FILES
    try:
        if weights:
            offline = hub.constants.HF_HUB_OFFLINE
            files = [] if offline else hub.list_repo_files(name, revision=revision)
            safe = offline or any(file.endswith(".safetensors") for file in files)
            stored = "*.safetensors" if safe else "*pytorch_model*.bin"
            patterns = ["*.json", "*.txt", "*.model", stored]
        return Path(
            hub.snapshot_download(
                name, revision=revision, allow_patterns=patterns, ignore_patterns=_OTHER_RUNTIMES
            )
        )
    except Exception as error:  # The client lets its HTTP library's own errors through.
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f'Cannot get the model "{name}": no file, folder or space has that name, and the '
            "hub did not give it. Check the name and the network; `denota models` lists some "
            f"that work. ({cause})"
        ) from None
