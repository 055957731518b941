"""The small copies of photos that answers link to."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from denota.core.errors import InputError
from denota.core.jobs.engine import Watcher
from denota.core.settings import Settings
from denota.core.text import read_bytes
from denota.embedder import thumbnail


def make_thumbnails(
    photos: Mapping[int, Path],
    keep: Callable[[int, bytes], None],
    settings: Settings,
    watch: Watcher,
) -> dict[int, str]:
    """Hand each photo's number and thumbnail to `keep`, and return why some have none."""

    def make(number: int) -> str | None:
        path = photos[number]
        if not path.is_file():
            return "no such file"
        if path.stat().st_size > settings.max_file_bytes:
            return f"larger than {settings.max_file_bytes:,} bytes (DENOTA_MAX_FILE_BYTES)"
        try:
            jpeg = thumbnail(read_bytes(path), settings)
        except InputError as error:
            return str(error)
        keep(number, jpeg)
        return None

    reasons = {}
    with ThreadPoolExecutor(settings.threads + 1) as threads:
        made = zip(photos, threads.map(make, photos), strict=True)
        for done, (number, reason) in enumerate(made, 1):
            watch("thumbnails", done, len(photos))
            if reason:
                reasons[number] = reason
    return reasons
