"""A question of entailment, and the limits on its size."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self

from denota.core.errors import InputError, LimitError

Label = Literal["entailment", "contradiction", "neutral"]
LABELS: tuple[Label, ...] = ("entailment", "contradiction", "neutral")

MAX_PREMISES = 32
MAX_WORDS = 100
MAX_CHARACTERS = 1000


@dataclass(frozen=True)
class Problem:
    """Whether `hypothesis` follows from `premises`. Empty or oversized text is refused."""

    premises: tuple[str, ...]
    hypothesis: str

    def __post_init__(self) -> None:
        if not self.premises:
            raise InputError("Give at least one premise.")
        if len(self.premises) > MAX_PREMISES:
            raise LimitError(
                f"There are {len(self.premises):,} premises, and the limit is {MAX_PREMISES}."
            )
        for number, text in enumerate(self.premises, 1):
            _check(text, f"Premise {number}")
        _check(self.hypothesis, "The hypothesis")

    @classmethod
    def of(cls, premises: str | Iterable[str], hypothesis: str) -> Self:
        """From one premise, or from several in any sequence."""
        return cls((premises,) if isinstance(premises, str) else tuple(premises), hypothesis)

    @property
    def texts(self) -> tuple[str, ...]:
        """The premises, then the hypothesis."""
        return (*self.premises, self.hypothesis)


def _check(text: str, name: str) -> None:
    if not text.strip():
        raise InputError(f"{name} is empty.")
    if len(text) > MAX_CHARACTERS or len(text.split()) > MAX_WORDS:
        raise LimitError(
            f"{name} is over the limit of {MAX_WORDS} words or {MAX_CHARACTERS:,} characters. "
            "Give each sentence as a premise of its own."
        )
    if re.search("[\ud800-\udfff]", text):
        raise InputError(f"{name} is not valid Unicode text.")
