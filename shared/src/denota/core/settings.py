"""Settings, read from `DENOTA_*` environment variables."""

import os
import tempfile
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_cache_path, user_data_dir
from pydantic import BeforeValidator, Field, PositiveFloat, PositiveInt
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


def _split_commas(value: object) -> object:
    if isinstance(value, str):
        return tuple(part.strip() for part in value.split(",") if part.strip())
    return value


CommaList = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split_commas)]

DEFAULT_MODELS = {
    "image": "timm/resnet50.a1_in1k",
    "sound": "mfcc-boaw",
    "text": "sentence-transformers/all-MiniLM-L6-v2",
}
NLI_MODEL = "cross-encoder/nli-deberta-v3-base"
KNOWN_MODELS = (
    *DEFAULT_MODELS.values(),
    NLI_MODEL,
    "timm/resnet18.a1_in1k",
    "vgg19-fc7",
    "facebook/dinov2-small",
    "google/siglip-base-patch16-224",
    "openai/whisper-tiny",
    "facebook/wav2vec2-base-960h",
)
"""What a server loads unless its operator says otherwise."""


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class EnvSettings(BaseSettings):
    """The base of every service's settings."""

    model_config = SettingsConfigDict(
        env_prefix="DENOTA_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )


class Settings(EnvSettings):
    """What every process shares. `docs/settings.md` describes each field."""

    store: str = Field(default_factory=lambda: user_data_dir("denota"))
    redis_url: str | None = Field(default=None, repr=False)
    cache_dir: Path = Field(default_factory=lambda: user_cache_path("denota"))
    threads: PositiveInt = Field(default_factory=_usable_cores)
    device: Literal["auto", "cpu", "cuda"] = "auto"
    lease_seconds: PositiveFloat = 30
    stall_seconds: PositiveFloat = 600
    silent_seconds: PositiveFloat = 24 * 3600
    alive_file: Path = Field(
        default_factory=lambda: Path(tempfile.gettempdir(), "denota-worker.alive")
    )
    log_format: Literal["text", "json"] = "text"

    keep_uploads_days: PositiveFloat = 7
    keep_cache_days: PositiveFloat = 90

    max_items: PositiveInt = 10_000_000
    max_file_bytes: PositiveInt = 1 << 30
    max_pixels: PositiveInt = 170_000_000
    max_sound_seconds: PositiveFloat = 3600
    max_text_chars: PositiveInt = 100_000
    max_archive_bytes: PositiveInt = 100 << 30
    max_archive_ratio: PositiveInt = 200
