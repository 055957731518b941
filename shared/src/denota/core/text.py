"""Bytes into text, and text into a form that can be compared."""

import os
import stat
import unicodedata
from pathlib import Path

from denota.core.errors import InputError, NotFoundError

_AT_ONCE = getattr(os, "O_NONBLOCK", 0)


def nfc(text: str) -> str:
    """One spelling for accented letters, which macOS and Windows compose differently."""
    return unicodedata.normalize("NFC", text)


def decode(data: bytes) -> str:
    """Text saved as UTF-8, UTF-16 with a byte-order mark, or Windows-1252."""
    from bs4.dammit import UnicodeDammit

    if not data:  # The library would log that it could not decode it.
        return ""
    return nfc(UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or "")


def split_lines(text: str) -> list[str]:
    """Lines ended by LF, CRLF or CR. Unlike `str.splitlines`, no other character ends one."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def read_bytes(path: str | Path) -> bytes:
    """A user's file, with a plain message if it cannot be read."""
    try:
        # Opening a named pipe would wait for ever for a writer.
        with open(path, "rb", opener=lambda name, flags: os.open(name, flags | _AT_ONCE)) as file:
            mode = os.fstat(file.fileno()).st_mode
            if stat.S_ISFIFO(mode):
                os.set_blocking(file.fileno(), True)
            data = file.read() if stat.S_ISREG(mode) or stat.S_ISFIFO(mode) else b""
    except FileNotFoundError:
        raise NotFoundError(f"There is no file {path}.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if not data and not stat.S_ISREG(mode):
        raise InputError(f"{path} is not a regular file, or a pipe that something writes to.")
    return data
