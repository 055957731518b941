"""Loaded into the fault suite's processes, so that a test can stop one at a chosen point.

A marked photo holds or crashes its decoder. Decoders ignore the bytes after a JPEG's end, so the
marks change no vector. The file `trap` names a write to the store, and what befalls its writer.
"""

import ctypes
import json
import os
import re
import signal
import time
from contextlib import suppress
from pathlib import Path

from PIL import Image

from denota.core.errors import UnavailableError
from denota.core.store import Store

FOLDER = Path(os.environ["FAULTS_FOLDER"])
_open, _put = Image.open, Store.put


def _hold():
    (FOLDER / f"held-{os.getpgrp()}").touch()
    while (FOLDER / "hold").exists():
        time.sleep(0.05)


def _open_marked(file, *arguments, **options):
    data = file.getvalue()
    if data.endswith(b"CRASH"):
        signal.raise_signal(signal.SIGSEGV)
    if data.endswith(b"HOLD") and (FOLDER / "hold").exists():
        _hold()
    return _open(file, *arguments, **options)


def _put_trapped(store, key, *arguments, **options):
    with suppress(FileNotFoundError):
        pattern, fate = json.loads((FOLDER / "trap").read_text())
        if re.search(pattern, key):
            if fate == "outage":
                raise UnavailableError("The hub answered 429.")
            (FOLDER / "trap").unlink()
            (FOLDER / f"held-{os.getpgrp()}").touch()
            if fate == "pause":
                os.killpg(0, signal.SIGSTOP)
            elif fate == "freeze":
                ctypes.PyDLL(None).sleep(600)  # PyDLL keeps Python's lock during the call.
            else:
                _hold()
    return _put(store, key, *arguments, **options)


Image.open, Store.put = _open_marked, _put_trapped
