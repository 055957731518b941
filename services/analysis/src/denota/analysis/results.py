"""Results that turn into JSON and pandas tables, and show themselves in a notebook."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Self, get_args

from pydantic import BaseModel, ConfigDict

from denota.analysis.figures.canvas import Chart
from denota.analysis.outputs import write_files
from denota.core.errors import InputError
from denota.core.tables import table_bytes
from denota.core.wording import some

if TYPE_CHECKING:
    import pandas as pd

METHODS = "methods.md"
_MOST_SOURCES = 3


def cell_text(column: str, value: object) -> str:
    """A cell as people read it. A p value is never shown as 0.000."""
    if not isinstance(value, float):
        return "" if value is None else str(value)
    return "<0.001" if column in ("p", "p_adjusted") and value < 0.001 else f"{value:.3f}"


class Row(BaseModel):
    """A row of a result's table. What is undefined is `None`, never NaN."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @classmethod
    def from_columns(cls, *columns: Iterable[object]) -> list[Self]:
        """Rows from one column for each field, in order."""
        rows = zip(*columns, strict=True)
        return [cls(**dict(zip(cls.model_fields, row, strict=True))) for row in rows]


class Dropped(Row):
    """A word or phrase that `source`, a space or a domain, could not use."""

    source: str
    word: str
    reason: str


class Result(BaseModel, frozen=True):
    """Tables, of which `results` is the main one, and notes on the input.

    `methods` is a paragraph for a paper, and `procedure` its part on the analysis itself.
    """

    kind: ClassVar[str] = "analysis"
    methods: str = ""
    procedure: str = ""
    notes: list[str] = []
    dropped: list[Dropped] = []

    @classmethod
    def table_names(cls) -> list[str]:
        return [
            name
            for name, field in cls.model_fields.items()
            if any(Row in getattr(kind, "__mro__", ()) for kind in get_args(field.annotation))
        ]

    def table(self, name: str = "results") -> tuple[list[str], list[list[object]]]:
        """A table's columns and rows, without the columns that are empty throughout."""
        if name not in self.table_names():
            raise InputError(f'There is no table "{name}". Use {", ".join(self.table_names())}.')
        rows = [row.model_dump() for row in getattr(self, name)]
        fields = get_args(type(self).model_fields[name].annotation)[0].model_fields
        columns = [c for c in fields if not rows or any(row[c] is not None for row in rows)]
        return columns, [[row[column] for column in columns] for row in rows]

    def to_pandas(self, name: str = "results") -> pd.DataFrame:
        import pandas as pd

        columns, rows = self.table(name)
        return pd.DataFrame(rows, columns=columns)

    def messages(self) -> list[str]:
        """The notes, and a line for each reason that words were dropped."""
        lost: dict[tuple[str, str], list[str]] = {}
        for one in self.dropped:
            lost.setdefault((one.source, one.reason), []).append(one.word)
        alike: dict[tuple[str, tuple[str, ...]], list[str]] = {}
        for (source, reason), words in lost.items():  # A model's layers lack the same words.
            alike.setdefault((reason, tuple(words)), []).append(source)
        return self.notes + [
            f"{some(sources, _MOST_SOURCES)}: dropped {len(words):,} ({reason}): {some(words)}."
            for (reason, words), sources in alike.items()
        ]

    def summary(self) -> list[str]:
        """Lines that say how to read the main table."""
        return []

    def figures(self) -> dict[str, Chart]:
        """The figures by name, the main one first."""
        return {}

    def files(self, figures: dict[str, Chart] | None = None) -> dict[str, bytes]:
        """Each table as CSV, each figure as SVG and PDF, and the methods."""
        filled = (name for name in self.table_names() if getattr(self, name))
        files = {f"{name}.csv": table_bytes(*self.table(name)) for name in filled}
        for name, chart in (self.figures() if figures is None else figures).items():
            files |= {f"{name}.{format}": chart.render(format) for format in ("svg", "pdf")}
        return files | ({METHODS: methods_file(self.methods)} if self.methods else {})

    def save(self, folder: str | Path) -> None:
        """Write `files` into a folder, as `--out` does."""
        write_files(self.files(), self.kind, Path(folder))

    def _repr_html_(self) -> str:
        frame = self.to_pandas()
        table = frame.to_html(index=False, na_rep="", float_format="{:.3f}".format, max_rows=120)
        lines = (*self.summary(), *self.messages())
        page = table + "".join(f"<p><small>{escape(line)}</small></p>" for line in lines)
        if chart := next(iter(self.figures().values()), None):
            source = f"data:image/svg+xml;base64,{b64encode(chart.render()).decode()}"
            page = f'<img alt="{escape(chart.caption)}" src="{source}">{page}'
        return page


def methods_file(text: str) -> bytes:
    """Markdown in which users' names cannot become links, images or tags."""
    return (re.sub(r"[\\`*<\[]", r"\\\g<0>", text) + "\n").encode(errors="replace")
