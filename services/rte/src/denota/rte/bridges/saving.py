"""Bridges as a file of axioms."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from denota.core.errors import InputError
from denota.core.text import decode, read_bytes, split_lines
from denota.rte.answer import Bridge
from denota.rte.axioms.files import read_axioms


def save_bridges(bridges: Iterable[Bridge], path: str | PathLike[str]) -> int:
    """Add bridges to a file for `DENOTA_AXIOMS`, and return how many were not in it yet.

    Comments above each formula give its phrases and what was judged. What the file holds stays.
    """
    file = Path(path)
    data = b""
    if file.exists():
        read_axioms(file)  # Refuses a file of anything else.
        data = read_bytes(file)
    if decode(data).encode() != data.removeprefix(b"\xef\xbb\xbf"):
        raise InputError(f"{file.name} is not in UTF-8. Save it so, or name a new file.")
    known = {line.partition("#")[0].strip() for line in split_lines(decode(data))}
    new = {one.formula: one for one in bridges if one.formula not in known}
    entries = "".join(f"\n{one.entry}" for one in new.values())
    try:
        with file.open("a", encoding="utf-8") as axioms:
            axioms.write(entries if data else entries.lstrip())
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}.") from None
    return len(new)
