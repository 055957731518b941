"""Results that turn into JSON and pandas tables, and show themselves in a notebook."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING, Self, get_args

from pydantic import BaseModel, ConfigDict

from denota.core.errors import InputError
from denota.core.wording import some

if TYPE_CHECKING:
    import pandas as pd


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
    """Tables, of which `results` is the main one, and notes on the input."""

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
        groups: dict[tuple[str, str], list[str]] = {}
        for one in self.dropped:
            groups.setdefault((one.source, one.reason), []).append(one.word)
        return self.notes + [
            f"{source}: dropped {len(words):,} ({reason}): {some(words)}."
            for (source, reason), words in groups.items()
        ]

    def _repr_html_(self) -> str:
        frame = self.to_pandas()
        table = frame.to_html(index=False, na_rep="", float_format="{:.3f}".format, max_rows=120)
        return table + "".join(f"<p><small>{escape(line)}</small></p>" for line in self.messages())
