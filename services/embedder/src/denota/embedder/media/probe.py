"""Trying files in a child process, to find the one that crashes a decoder."""

import subprocess
import sys
import threading
from contextlib import suppress

from denota.core.settings import Settings
from denota.embedder.items import ItemError, Medium


class Probe:
    """One child decodes file after file, and is replaced when a file kills it."""

    def __init__(self, medium: Medium, settings: Settings) -> None:
        limit = settings.max_pixels if medium == "image" else settings.max_sound_seconds
        self._command = [sys.executable, "-P", "-m", __name__, medium, str(limit)]
        self._child: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def check(self, data: bytes) -> None:
        with self._lock:
            pipe = subprocess.PIPE
            child = self._child = self._child or subprocess.Popen(
                self._command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
            )
            assert child.stdin and child.stdout
            with suppress(BrokenPipeError):
                child.stdin.write(len(data).to_bytes(8) + data)
                child.stdin.flush()
            if not child.stdout.read(1):
                self.close()
                raise ItemError("this file crashes the decoder")

    def close(self) -> None:
        if self._child:
            self._child.kill()
            with suppress(BrokenPipeError):
                self._child.communicate()
            self._child = None


def _serve(medium: str, limit: str) -> None:
    from denota.embedder.media.images import decode_image
    from denota.embedder.media.sounds import decode_sound

    while size := int.from_bytes(sys.stdin.buffer.read(8)):
        data = sys.stdin.buffer.read(size)
        with suppress(ItemError):
            if medium == "image":
                decode_image(data, int(limit))
            else:
                decode_sound(data, 22_050, float(limit))
        sys.stdout.buffer.write(b".")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve(*sys.argv[1:])
