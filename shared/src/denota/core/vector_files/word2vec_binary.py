"""word2vec's binary format: a header, and then each key, a space and its float32 numbers."""

import re
from typing import IO

import numpy as np

from denota.core.errors import InputError
from denota.core.space import Space
from denota.core.vector_files.contents import Contents, Source, key_text
from denota.core.vector_files.word2vec import HEADER, MAX_LINE_BYTES, tokens_of

MAX_KEY_BYTES = 1 << 17
_FASTTEXT = (793712314).to_bytes(4, "little")
_CHARACTER = rb"(?:[!-~]|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xf4][\x80-\xbf]{2,3})"
_NEXT_WORD = re.compile(_CHARACTER + rb"{0,200} ")
_NEXT_KEY = re.compile(rb"\n|\Z|" + _CHARACTER + rb"*+(?:[\xc2-\xf4][\x80-\xbf]{0,2})? ")
_MAX_EXPONENT = 50


def read(source: Source) -> Contents:
    file, name = source.file, source.name
    if (first := file.readline(100)).startswith(_FASTTEXT):
        raise InputError(
            f"{name} is a fastText model, not a file of vectors. Use the .vec file that "
            "fastText writes beside it."
        )
    header = HEADER.fullmatch(first.strip())
    if header is None or not 0 < 4 * int(header[2]) <= MAX_LINE_BYTES:
        raise InputError(f"{name} does not start with word2vec's count and dimensions.")
    count, size = int(header[1]), 4 * int(header[2])
    source.check_rows(count)
    keys, values, data, at = list[str](), bytearray(), b"", 0
    for _ in range(count):
        if len(data) - at < (ahead := size + 2 * MAX_KEY_BYTES):
            data, at = data[at:] + file.read(ahead + (1 << 20)), 0
        start = data.find(b" ", at, at + MAX_KEY_BYTES) + 1
        if not start or start + size > len(data):
            raise InputError(f"{name} announces {count} vectors but ends after {len(keys)}.")
        if _NEXT_WORD.match(data, start) or not _NEXT_KEY.match(data, start + size):
            start = _start_of_numbers(data, start, size, f"{name}, vector {len(keys) + 1}")
        keys.append(key_text(data[at : start - 1].lstrip(b"\n")))
        values += data[start : (at := start + size)]
    if (data[at:] + file.read(16)).strip():
        raise InputError(f"{name} goes on after its {count} vectors. Is it word2vec text?")
    return Contents(keys, np.frombuffer(values, dtype="<f4").reshape(count, size // 4))


def _start_of_numbers(data: bytes, start: int, size: int, where: str) -> int:
    """gensim writes keys with spaces in them, and a number may have a space's byte.

    From the wrong space, the next key is not found, or the numbers have wild exponents.
    """
    starts = [start]
    while (word := _NEXT_WORD.match(data, starts[-1])) and word.end() + size <= len(data):
        starts.append(word.end())

    def oddness(start: int) -> tuple[bool, bool, float]:
        numbers = np.frombuffer(data, "<f4", size // 4, start)
        exponent = abs(np.frexp(numbers)[1]).max() if np.isfinite(numbers).all() else np.inf
        lost = not _NEXT_KEY.match(data, start + size)
        return lost and exponent > _MAX_EXPONENT, lost, exponent

    best = min(starts, key=oddness)
    if oddness(best)[0]:
        raise InputError(f"{where}: cannot tell where the key ends. Is it word2vec text?")
    return best


def write(file: IO[bytes], space: Space) -> None:
    file.write(f"{len(space)} {space.dims}\n".encode())
    for token, vector in zip(tokens_of(space), space.vectors, strict=True):
        file.write(f"{token} ".encode() + vector.astype("<f4").tobytes() + b"\n")
