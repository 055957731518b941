"""Pretrained models' files, from the Hugging Face hub or from a folder."""

from __future__ import annotations

import hashlib
import json
import logging
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from denota.core.errors import DenotaError, InputError, UnavailableError
from denota.core.settings import Settings
from denota.core.store import Json, Store, check_format, to_json

log = logging.getLogger("denota.hub")

FORMAT = 1
PINNED = {
    "cross-encoder/nli-deberta-v3-base": "6c749ce3425cd33b46d187e45b92bbf96ee12ec7",
    "facebook/dinov2-small": "ed25f3a31f01632728cabb09d1542f84ab7b0056",
    "facebook/wav2vec2-base-960h": "22aad52d435eb6dbaf354bdad9b0da84ce7d6156",
    "google/siglip-base-patch16-224": "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
    "openai/whisper-tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "timm/resnet18.a1_in1k": "491b427b45c94c7fb0e78b5474cc919aff584bbf",
    "timm/resnet50.a1_in1k": "767268603ca0cb0bfe326fa87277f19c419566ef",
}
"""The commits that these names mean on every machine."""

_COMMIT = re.compile(r"[0-9a-f]{40}")
_SETTINGS_FILES = [
    "config.json",
    "config_sentence_transformers.json",
    "modules.json",
    "preprocessor_config.json",
    "processor_config.json",
]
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

    A name that is not `PINNED` keeps the first revision fetched for it, so results do not shift
    when the hub changes. A model that was fetched once needs no network.
    """
    if os.path.isdir(model):
        folder = Path(model).resolve()
        files = sorted(f for f in folder.rglob("*") if f.is_file() and ".git" not in f.parts)
        stamps = tuple((f, (stat := f.stat()).st_size, stat.st_ctime_ns) for f in files)
        return Snapshot(folder, _content_hash(stamps))
    name, _, revision = model.partition("@")
    revision = revision or PINNED.get(name, "")
    notes = Store(settings.cache_dir / "hub")

    def key(wanted: str) -> str:
        return hashlib.sha256(f"{name}@{wanted}".encode()).hexdigest()

    pin = notes.find_json(key(revision))
    commit = Path(pin["folder"]).name if pin else revision
    note = notes.find_json(key(commit))
    if note and os.path.isdir(note["folder"]):
        has_settings = note.get("settings") == _SETTINGS_FILES
        if note["weights"] or (has_settings and not weights):
            return Snapshot(Path(note["folder"]), commit)
    folder = _download(name, commit or None, weights)
    note = {"folder": str(folder), "weights": weights, "settings": _SETTINGS_FILES}
    for wanted in {folder.name, revision}:
        notes.put_json(key(wanted), note)
    return Snapshot(folder, folder.name)


def agreed_snapshot(model: str, settings: Settings, store: Store) -> Snapshot:
    """A model's settings files, at the revision that every user of the store gets for its name."""
    name, _, revision = model.partition("@")
    if os.path.isdir(model) or _COMMIT.fullmatch(revision or PINNED.get(name, "")):
        return snapshot(model, settings, weights=False)
    key = f"models/{hashlib.sha256(model.encode()).hexdigest()}.json"
    while (pin := store.find_json(key)) is None:
        found = snapshot(model, settings, weights=False).revision
        store.claim(key, to_json({"format": FORMAT, "model": model, "revision": found}))
    revision = check_format(pin, FORMAT, f"The revision of {model}")["revision"]
    return snapshot(f"{name}@{revision}", settings, weights=False)


@lru_cache(maxsize=16)
def _content_hash(stamps: tuple[tuple[Path, int, int], ...]) -> str:
    digest = hashlib.sha256()
    for path, _size, _changed in stamps:
        with path.open("rb") as file:
            digest.update(path.name.encode() + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:40]


def _download(name: str, revision: str | None, weights: bool) -> Path:
    import huggingface_hub as hub
    from huggingface_hub.utils.tqdm import disable_progress_bars, enable_progress_bars

    (enable_progress_bars if weights and os.isatty(2) else disable_progress_bars)()
    patterns = _SETTINGS_FILES
    try:
        if weights:
            log.info("downloading %s", name)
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
        raise _explained(name, bool(_COMMIT.fullmatch(revision or "")), error) from None


def _explained(name: str, known_to_exist: bool, error: Exception) -> DenotaError:
    """A hub that is busy or down says nothing about the name, and is worth asking again."""
    cause = str(error).strip().partition("\n")[0]
    again = f'The hub cannot give the model "{name}" just now. Try again in a few minutes.'
    for link in _chain(error):
        status = getattr(getattr(link, "response", None), "status_code", 0)
        if status in (408, 429) or status >= 500:
            return UnavailableError(f"{again} (It answered {status}.)")
        # By name, since the client's HTTP library differs between its releases.
        kinds = {kind.__name__ for kind in type(link).__mro__}
        # With no network at all, a mistyped folder or space is the likelier cause.
        if "TransportError" in kinds and (known_to_exist or "ConnectError" not in kinds):
            return UnavailableError(f"{again} ({type(link).__name__}: {link})")
    return InputError(
        f'Cannot get the model "{name}": no file, folder or space has that name, and the '
        "hub did not give it. Check the name and the network; `denota models` lists some "
        f"that work. ({cause})"
    )


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__
