"""A text corpus as a stream of tokens, for the trainers of word vectors."""

import io
import lzma
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from pydantic import BaseModel, Field, PositiveInt

from denota.core.compression import open_file
from denota.core.errors import InputError, NotFoundError
from denota.core.text import nfc

_LETTER = r"[\w\u0300-\u036f\u0483-\u0489\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0eff]"
_TOKEN = re.compile(rf"{_LETTER}+(?:['-]{_LETTER}+)*")
_ASCII_TOKEN = re.compile(r"\w+(?:['-]\w+)*", re.ASCII)
MAX_SENTENCE_TOKENS = 10_000
_CHUNK_CHARS = 1 << 20


class SkipGram(BaseModel, frozen=True):
    """What every trainer takes. The defaults are those of Wang et al."""

    dims: int = Field(300, ge=1, le=4096)
    window: int = Field(5, ge=1, le=100)
    negatives: int = Field(5, ge=1, le=100)
    epochs: int = Field(3, ge=1, le=1000)
    min_count: PositiveInt = 100


def tokenize(text: str) -> list[str]:
    """Lower-case words, without the punctuation between them."""
    if text.isascii():
        return _ASCII_TOKEN.findall(text.lower())
    return _TOKEN.findall(nfc(text).lower().replace("\u2019", "'"))


class Corpus:
    """Sentences from UTF-8 files, one a line, which may be compressed. It can be read many times.

    Each listed phrase becomes one token, joined by underscores; the longest match wins.
    """

    def __init__(self, paths: Iterable[str | Path], phrases: Iterable[str] = ()) -> None:
        self.files = [Path(path) for path in paths]
        for file in self.files:
            if not file.is_file():
                raise NotFoundError(f"There is no corpus file {file}.")
        self._phrases: dict[str, list[list[str]]] = {}
        for words in sorted(map(tokenize, phrases), key=len, reverse=True):
            if len(words) > 1:
                self._phrases.setdefault(words[0], []).append(words)

    def __iter__(self) -> Iterator[list[str]]:
        for file in self.files:
            for line in _lines(file):
                tokens = self._join(tokenize(line)) if self._phrases else tokenize(line)
                for start in range(0, len(tokens), MAX_SENTENCE_TOKENS):
                    yield tokens[start : start + MAX_SENTENCE_TOKENS]

    def key(self, token: str) -> str:
        """A token's key in a space: a joined phrase gets its spaces back, as concepts have them."""
        words = token.split("_")
        return " ".join(words) if words in self._phrases.get(words[0], ()) else token

    @staticmethod
    def key_of(phrase: str) -> str:
        """The key that a listed phrase gets."""
        return " ".join(tokenize(phrase))

    def _join(self, words: list[str]) -> list[str]:
        tokens, position = [], 0
        while position < len(words):
            token, length = words[position], 1
            for phrase in self._phrases.get(token, ()):
                if words[position : position + len(phrase)] == phrase:
                    token, length = "_".join(phrase), len(phrase)
                    break
            tokens.append(token)
            position += length
        return tokens


def _lines(file: Path) -> Iterator[str]:
    """Lines, with a very long one, such as all of text8, cut between words."""
    try:
        with io.TextIOWrapper(open_file(file), encoding="utf-8-sig") as text:
            rest = ""
            for chunk in iter(partial(text.readline, _CHUNK_CHARS), ""):
                line, rest = rest + chunk, ""
                if len(chunk) == _CHUNK_CHARS and not chunk.endswith("\n") and " " in line:
                    line, _, rest = line.rpartition(" ")
                yield line
            yield rest
    except UnicodeDecodeError:
        raise InputError(f"{file.name} is not UTF-8 text. Save the corpus as UTF-8.") from None
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"Cannot read {file.name}: {error}") from None
