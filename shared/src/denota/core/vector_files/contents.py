"""What every reader of a vector file takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO, Any, NamedTuple

from numpy.typing import NDArray

from denota.core.compression import Expansion
from denota.core.errors import LimitError
from denota.core.tables import Choices


@dataclass(frozen=True)
class Source:
    """`is_glove` says that the file is known to have keys and no header."""

    file: IO[bytes]
    name: str
    expansion: Expansion
    max_rows: int
    choices: Choices
    is_glove: bool

    def check_rows(self, rows: int) -> None:
        if rows > self.max_rows:
            raise LimitError(
                f"{self.name} has more than {self.max_rows:,} rows (DENOTA_MAX_ITEMS)."
            )


class Contents(NamedTuple):
    keys: list[str]
    vectors: NDArray[Any]
    notes: Sequence[str] = ()
    """What the reader left out."""


def key_text(key: object) -> str:
    """word2vec cuts long words in mid-character, so bytes that are not UTF-8 are spelt out.

    MATLAB keeps a whole number as a float.
    """
    if isinstance(key, float) and key.is_integer():
        return str(int(key))
    return key.decode(errors="backslashreplace") if isinstance(key, bytes) else str(key)
