"""Loaded into the fault suite's workers, so that a marked photo holds or crashes its decoder.

Decoders ignore the bytes after a JPEG's end, so the marks change no vector.
"""

import os
import signal
import time
from pathlib import Path

from PIL import Image

_open = Image.open


def _open_marked(file, *arguments, **options):
    data, folder = file.getvalue(), Path(os.environ["FAULTS_FOLDER"])
    if data.endswith(b"CRASH"):
        signal.raise_signal(signal.SIGSEGV)
    if data.endswith(b"HOLD") and (folder / "hold").exists():
        (folder / f"held-{os.getpgrp()}").touch()
        while (folder / "hold").exists():
            time.sleep(0.05)
    return _open(file, *arguments, **options)


Image.open = _open_marked
