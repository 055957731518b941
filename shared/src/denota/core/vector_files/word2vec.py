"""word2vec's text format, and GloVe's, which is the same without a header."""

import codecs
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice, takewhile
from statistics import median
from typing import IO

import numpy as np

from denota.core.errors import InputError, LimitError
from denota.core.space import Space
from denota.core.tables.table import log
from denota.core.vector_files.contents import Contents, Source, key_text
from denota.core.wording import counted

HEADER = re.compile(rb"(\d+)[ \t]+(\d+)")
MAX_LINE_BYTES = 32 << 20
_NUMBER = re.compile(rb"[-+]?(\d++\.?\d*+|\.\d+)(e[-+]?\d+)?|[-+]?(nan|inf)", re.IGNORECASE)
_FROM_A_SPREADSHEET = "If a spreadsheet saved it, give it the ending .tsv."
_SAMPLED_LINES = 20
_MAX_DIMS = 1 << 20
_MAX_DECIMALS_IN_A_KEY = 2


def read(source: Source) -> Contents:
    name, lines = source.name, _lines(source)
    sample = list(islice(lines, _SAMPLED_LINES))
    if not sample:
        raise InputError(f"{name} holds no vectors.")
    widths = [_trailing_numbers(line) for _, line in sample]
    header = HEADER.fullmatch(sample[0][1].strip())
    if source.is_glove and max(widths) == 1:  # GloVe's "66 1" is then a vector, and no header.
        header = None
    if header:
        count, dims = int(header[1]), int(header[2])
        del sample[0]
    else:
        count, dims = None, Counter(widths).most_common(1)[0][0]
        if not source.is_glove:
            _check_for_keys([line.split(None, 2)[:2] for _, line in sample], name)
    keys, values = list[str](), bytearray()
    for number, line in chain(sample, lines):
        try:
            key, vector = _split(line, min(dims, _MAX_DIMS), stated=bool(header))
        except ValueError:
            wanted = f"{dims} numbers." if dims else f"its numbers. {_FROM_A_SPREADSHEET}"
            raise InputError(f"{name}, line {number}: expected a word and {wanted}") from None
        keys.append(key_text(key))
        values += vector
        source.check_rows(len(keys))
    if count is not None and count != len(keys):
        cure = "Is it cut short?" if count > len(keys) else "Correct the count in its first line."
        raise InputError(
            f"{name} announces {counted(count, 'vector')} but holds {len(keys):,}. {cure}"
        )
    if header and len(keys) > 1 and min(widths[1:]) > dims:
        raise InputError(f"{name} announces {dims} numbers a line but has {min(widths[1:])}.")
    return Contents(keys, np.frombuffer(values, np.float32).reshape(len(keys), dims))


def _lines(source: Source) -> Iterator[tuple[int, bytes]]:
    """Those that hold anything, numbered. A CR ends a line only in a file that has no LF."""
    file = source.file
    first = file.readline(MAX_LINE_BYTES + 1).removeprefix(codecs.BOM_UTF8)
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise InputError(f"{source.name} is not UTF-8 text. {_FROM_A_SPREADSHEET}")
    if b"\n" not in first and len(first) <= MAX_LINE_BYTES:
        file, first = io.BytesIO(first.replace(b"\r", b"\n")), b""
    rest = iter(partial(file.readline, MAX_LINE_BYTES + 1), b"")
    for number, line in enumerate(chain(filter(None, [first]), rest), start=1):
        if len(line) > MAX_LINE_BYTES:
            raise LimitError(f"{source.name}, line {number} is longer than 32 MiB.")
        if not line.isspace():
            yield number, line


def _trailing_numbers(line: bytes) -> int:
    fields = line.rsplit(None, _MAX_DIMS)[1:]
    return sum(1 for _ in takewhile(_NUMBER.fullmatch, reversed(fields)))


def _check_for_keys(starts: list[list[bytes]], name: str) -> None:
    """Numbers are keys only if they are distinct whole ones before decimals, as ids are."""
    firsts = [start[0] for start in starts]
    ids = all(map(bytes.isdigit, firsts)) and len(set(firsts)) == len(firsts)
    whole = all(start[-1].lstrip(b"-").isdigit() for start in starts)
    if all(map(_NUMBER.fullmatch, firsts)) and (whole or not ids):
        raise InputError(
            f"{name} seems to have no keys: its lines start with numbers. Put a key before each "
            "vector or, if those are the keys, name the format (--format glove)."
        )


def _split(line: bytes, dims: int, stated: bool) -> tuple[bytes, bytes]:
    """The key and the float32 numbers. A key may have spaces, and may end in a number."""
    fields = line.rsplit(None, dims)
    if len(fields) == dims and line.startswith(b" "):  # The key is a space, or empty.
        fields.insert(0, line[: len(line) - len(line.lstrip()) - 1])
    elif len(fields) <= dims or not dims:
        raise ValueError
    elif len(words := fields[0].rsplit(None, 1)) > 1 and _NUMBER.fullmatch(words[1]):
        # "route 66" is a key. "cat 0.1234" is a line with a number too many.
        own, usual = _decimals(words[1]), median(map(_decimals, fields[1:]))
        if own > _MAX_DECIMALS_IN_A_KEY or (not stated and own >= usual):
            raise ValueError
    return fields[0].lstrip() or fields[0], np.array(fields[1:], np.float32).tobytes()


def _decimals(number: bytes) -> int:
    return len(number.partition(b".")[2])


def tokens_of(space: Space) -> list[str]:
    """These formats end a key at white space, so phrases are joined with underscores."""
    tokens = [re.sub(r"[ \t\r\n\v\f]", "_", key) or "_" for key in space.keys]
    token, count = Counter(tokens).most_common(1)[0]
    if count > 1:
        raise InputError(
            f'This format has no spaces in keys, so {count} keys would all become "{token}". '
            "Export as npz, Parquet or CSV."
        )
    if changed := [pair for pair in zip(space.keys, tokens, strict=True) if pair[0] != pair[1]]:
        log.warning(
            'This format has no spaces in keys, so %s got underscores: "%s" is written "%s". '
            "npz, Parquet and CSV keep keys as they are.",
            counted(len(changed), "key"),
            *changed[0],
        )
    return tokens


def write_glove(file: IO[bytes], space: Space) -> None:
    for token, vector in zip(tokens_of(space), space.vectors, strict=True):
        file.write(f"{token} {' '.join(map(str, vector))}\n".encode())


def write_text(file: IO[bytes], space: Space) -> None:
    file.write(f"{len(space)} {space.dims}\n".encode())
    write_glove(file, space)
