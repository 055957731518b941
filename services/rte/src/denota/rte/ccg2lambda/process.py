"""Running another program under a time limit, leaving none of its processes behind."""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

_POLL_SECONDS = 0.2


class TimedOut(Exception):
    """`output` is what the program had written to standard output by then."""

    def __init__(self, output: bytes) -> None:
        super().__init__()
        self.output = output


def run(
    command: Sequence[str],
    data: bytes,
    seconds: float,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
) -> subprocess.CompletedProcess[bytes]:
    """Run `command`, without a shell, with `data` as its standard input.

    It may go `seconds` without writing to standard output. A program that prints a line for each
    problem thus gets that long for each.
    """
    with tempfile.TemporaryFile() as source:
        source.write(data)
        source.seek(0)
        with subprocess.Popen(
            command,
            stdin=source,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=environment,
            start_new_session=True,
        ) as process:
            try:
                output, errors = _follow(process, seconds)
            finally:
                # Even after a clean exit: ccg2lambda abandons children when Coq times out.
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
    return subprocess.CompletedProcess(command, process.returncode, output, errors)


def _follow(process: subprocess.Popen[bytes], seconds: float) -> tuple[bytes, bytes]:
    output, deadline = b"", time.monotonic() + seconds
    while True:
        try:
            return process.communicate(timeout=_POLL_SECONDS)
        except subprocess.TimeoutExpired as waiting:
            if len(waiting.output or b"") > len(output):
                output, deadline = waiting.output, time.monotonic() + seconds
            elif process.poll() is not None:
                # It has ended, and a child of its own holds the pipes open.
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
            if time.monotonic() > deadline:
                raise TimedOut(output) from None
