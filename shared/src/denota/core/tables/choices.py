"""What a user may say about a table, where the reader would otherwise stop and ask."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from denota.core.errors import InputError, explain

_LISTED = BeforeValidator(lambda one: [one] if isinstance(one, str | int | float) else one or ())
_Texts = Annotated[tuple[str, ...], _LISTED, Field(max_length=1000)]


class Choices(BaseModel, frozen=True, extra="forbid", coerce_numbers_to_str=True):
    header: bool | None = Field(None, description="Whether the first row names the columns.")
    decimal: Literal["point", "comma"] | None = Field(None, description="The decimal mark.")
    summary_rows: Literal["keep", "drop"] | None = Field(None, description="For rows such as Mean.")
    missing: _Texts = Field((), description="A code for a missing number, such as 99; or none.")
    columns: _Texts = Field((), description="A column of numbers to read, or a pattern: '*.M'.")
    attributes: str | None = Field(None, description="In long form, the column of attributes.")
    absent: Literal["zero", "missing"] | None = Field(
        None, description="Long form: a pair with no row."
    )

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        try:
            return cls(**given)
        except ValidationError as error:
            raise InputError(explain(error)) from None


NO_CHOICES = Choices()
