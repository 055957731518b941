"""Bytes into text, and text into a form that can be compared."""

import re
import unicodedata
from pathlib import Path

from denota.core.errors import InputError, NotFoundError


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
    return re.split(r"\r\n|\r|\n", text)


def read_bytes(path: str | Path) -> bytes:
    """A user's file, with a plain message if it cannot be read."""
    try:
        return Path(path).read_bytes()
    except FileNotFoundError:
        raise NotFoundError(f"There is no file {path}.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
