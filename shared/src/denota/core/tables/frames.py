"""A pandas table in place of a file."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, TypeGuard, Union

from denota.core.errors import InputError
from denota.core.tables.write import table_bytes
from denota.core.text import read_bytes

if TYPE_CHECKING:
    from pandas import DataFrame

TableSource = Union["DataFrame", str, Path]


def is_frame(value: object) -> TypeGuard["DataFrame"]:
    """This does not import pandas: whoever has one of its tables has done so."""
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def contents_of(source: TableSource) -> tuple[bytes, str]:
    """A file's bytes and name. A pandas table becomes CSV, with its index if that holds text."""
    if isinstance(source, str | Path):
        return read_bytes(source), Path(source).name
    if not is_frame(source):
        raise InputError(f"Expected a path or a pandas table, not a {type(source).__name__}.")
    if source.index.inferred_type in ("string", "mixed", "categorical"):
        names = [name or "" for name in source.index.names]
        source = source.reset_index(
            names=["word"] if names == [""] else names, allow_duplicates=True
        )
    cells = source.astype(object).where(source.notna(), "").to_numpy().tolist()
    return table_bytes(list(map(str, source.columns)), cells), "table.csv"
