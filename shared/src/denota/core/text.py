"""Bytes into text, and text into a form that can be compared."""

import os
import re
import stat
import unicodedata
from pathlib import Path

from denota.core.errors import InputError, NotFoundError

_AT_ONCE = getattr(os, "O_NONBLOCK", 0)
_BETWEEN_WORDS = rb'[\s,;|"]'


def nfc(text: str) -> str:
    """One spelling for accented letters, which macOS and Windows compose differently."""
    return unicodedata.normalize("NFC", text)


def decode(data: bytes, name: str = "The file") -> str:
    """Text saved as UTF-8, UTF-16 with a byte-order mark, or Windows-1252, but not a mixture."""
    from bs4.dammit import UnicodeDammit

    if not data:  # The library would log that it could not decode it.
        return ""
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if not str(found.original_encoding).startswith("utf") or found.contains_replacement_characters:
        _refuse_a_mixture(data, name)
    return nfc(found.unicode_markup or "")


def _refuse_a_mixture(data: bytes, name: str) -> None:
    """Read as Windows-1252, a line of UTF-8 would have two wrong letters for each accent."""
    lines = [(n, line) for n, line in enumerate(data.splitlines(), 1) if not line.isascii()]
    others = [n for n, line in lines if line.decode(errors="ignore").encode() != line]
    if 0 < len(others) < len(lines) and b"\0" not in data:
        raise InputError(
            f"{name} mixes encodings: line {others[0]} is not UTF-8, as other lines are. "
            "Save each part as UTF-8 before joining them."
        )


def encoding_notes(data: bytes, name: str) -> list[str]:
    """Nothing tells Windows-1252 from other old encodings, so the user is shown a word to check."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        if b"\0" not in data:  # UTF-16 and workbooks have zeros.
            before = re.split(_BETWEEN_WORDS, data[max(0, error.start - 20) : error.start])[-1]
            word = before + re.split(_BETWEEN_WORDS, data[error.start : error.start + 20])[0]
            return [
                f"{name} is not UTF-8, so it is read as Windows-1252, which gives "
                f'"{word.decode("cp1252", "replace")}". If that is wrong, save it as UTF-8.'
            ]
    return []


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
