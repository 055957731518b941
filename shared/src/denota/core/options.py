"""Keywords that are checked in the same way in a function as in a request."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from denota.core.errors import InputError, explain


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """From a function's keywords. A bad one is an `InputError`, as it is on a server."""
        try:
            return cls(**given)
        except ValidationError as error:
            raise InputError(explain(error)) from None
