"""A worker's liveness probe: `python -m denota.core.jobs.alive`."""

import sys
import time

from denota.core.settings import Settings

BEAT_SECONDS = 2
DEAD_AFTER_SECONDS = 60


def check() -> str | None:
    """What is wrong, if the worker has not touched its file of late."""
    path = Settings().alive_file
    if not path.exists():
        return f"No worker has started: there is no {path}."
    if (silent := time.time() - path.stat().st_mtime) > DEAD_AFTER_SECONDS:
        return f"The worker has been silent for {silent:.0f} seconds."
    return None


if __name__ == "__main__":
    sys.exit(check())
