"""What a user may say about a table, where the reader would otherwise stop and ask."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from denota.core.options import Options

_LISTED = BeforeValidator(lambda one: [one] if isinstance(one, str | int | float) else one or ())
_Texts = Annotated[tuple[str, ...], _LISTED, Field(max_length=1000)]


class Choices(Options, coerce_numbers_to_str=True):
    header: bool | None = Field(None, description="Whether the first row names the columns.")
    decimal: Literal["point", "comma"] | None = Field(None, description="The decimal mark.")
    summary_rows: Literal["keep", "drop"] | None = Field(None, description="For rows such as Mean.")
    missing: _Texts = Field((), description="A code for a missing number, such as 99; or none.")
    columns: _Texts = Field((), description="A column of numbers to read, or a pattern: '*.M'.")
    attributes: str | None = Field(None, description="In long form, the column of attributes.")
    absent: Literal["zero", "missing"] | None = Field(None, description="For a pair with no row.")


NO_CHOICES = Choices()
