"""The engines. A prover answers by logic alone; a second stage decides what it leaves open."""

from collections.abc import Iterator, Sequence
from pkgutil import resolve_name
from typing import Literal, Protocol, Self

from pydantic import BaseModel, Field, model_validator

from denota.core.errors import InputError
from denota.rte.answer import Answer
from denota.rte.problem import Problem

ProverName = Literal["logic", "ccg2lambda"]
EngineName = Literal["logic", "ccg2lambda", "grounded", "hybrid"]

PROVERS: dict[str, str] = {
    "logic": "denota.rte.logic.engine:Logic",
    "ccg2lambda": "denota.rte.ccg2lambda:Ccg2lambda",
}
"""A prover's class, imported when it is first asked for. Any other engine is a second stage."""


class Prover(Protocol):
    def answer_all(self, problems: Sequence[Problem]) -> Iterator[Answer]:
        """One answer a problem, in order."""


class Choice(BaseModel, frozen=True):
    """An engine and its options."""

    engine: EngineName = "logic"
    pool: str | None = Field(None, max_length=200, description="The photo pool to ground in.")
    classifier: str | None = Field(None, max_length=200, description="`sick`, or your own.")
    prover: ProverName | None = Field(None, description="What proves before the classifier.")

    @model_validator(mode="after")
    def _options_suit_the_engine(self) -> Self:
        if self.engine in PROVERS and (self.pool or self.classifier or self.prover):
            raise ValueError(
                f"The {self.engine} engine takes no pool, classifier or prover. "
                "Choose the engine grounded or hybrid."
            )
        return self

    @property
    def first_stage(self) -> str:
        return self.engine if self.engine in PROVERS else self.prover or "logic"


def load_prover(name: str) -> Prover:
    if name not in PROVERS:
        raise InputError(f'No prover is named "{name}". Use {" or ".join(PROVERS)}.')
    return resolve_name(PROVERS[name])()
