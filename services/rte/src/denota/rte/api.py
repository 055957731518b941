"""`POST /v1/entailment`."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Any, Self

from fastapi import APIRouter, FastAPI, Response
from pydantic import BaseModel, ConfigDict, Field, SkipValidation, ValidationError, model_validator

from denota.core.access import Access
from denota.core.errors import DenotaError, InputError, explain, without_commands
from denota.rte.answer import Answer
from denota.rte.engines.choice import Choice
from denota.rte.problem import Problem
from denota.rte.serving.service import Service
from denota.rte.settings import EntailmentSettings

MAX_BATCH = 1000
_EXAMPLE: dict[str, Any] = {
    "premises": ["All women ordered coffee or tea.", "Some woman did not order coffee."],
    "hypothesis": "Some woman ordered tea.",
}


class ProblemBody(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: str | int | None = Field(None, description="Comes back with the answer.")
    premises: list[str] = []
    hypothesis: str = ""


class EntailmentBody(Choice):
    """Either `premises` and `hypothesis`, or a batch of `problems`."""

    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [_EXAMPLE]})

    premises: list[str] | None = None
    hypothesis: str | None = None
    problems: list[SkipValidation[ProblemBody]] | None = Field(
        None, min_length=1, max_length=MAX_BATCH
    )

    @model_validator(mode="after")
    def _one_or_a_batch(self) -> Self:
        if {self.premises is None, self.hypothesis is None} != {self.problems is not None}:
            raise ValueError("Send either `premises` and `hypothesis`, or `problems`.")
        return self


class BatchAnswer(Answer, frozen=True):
    id: str | int | None


class BatchError(BaseModel):
    id: str | int | None
    error: str
    status: int = Field(description="The HTTP status that this problem would get alone.")


class Batch(BaseModel):
    answers: list[BatchAnswer | BatchError] = Field(description="In the order of `problems`.")


def router(access: Access) -> APIRouter:
    """`access` limits the models that an engine may load."""
    service = Service(EntailmentSettings(), access)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        with closing(service):
            yield

    routes = APIRouter(tags=["entailment"], lifespan=lifespan)

    @routes.post("/v1/entailment", response_model=Answer | Batch)
    async def entailment(body: EntailmentBody) -> Response:
        """Whether a hypothesis follows from premises, and why."""
        choice = Choice.model_construct(
            **{name: getattr(body, name) for name in Choice.model_fields}
        )
        if body.problems is None:
            problem = Problem.of(body.premises or (), body.hypothesis or "")
            (result,) = await service.answer_all([problem], choice)
            if isinstance(result, DenotaError):
                raise result
            return Response(result, media_type="application/json")
        checked = list(map(_checked, body.problems))
        good = [problem for problem in checked if isinstance(problem, Problem)]
        results = iter(await service.answer_all(good, choice) if good else ())
        entries = (
            _entry(item, next(results) if isinstance(problem, Problem) else problem)
            for item, problem in zip(body.problems, checked, strict=True)
        )
        return Response(b'{"answers":[%s]}' % b",".join(entries), media_type="application/json")

    return routes


def _checked(sent: object) -> Problem | InputError:
    """Each problem is validated alone, so that a malformed one spoils no other."""
    try:
        body = ProblemBody.model_validate(sent)
        return Problem.of(body.premises, body.hypothesis)
    except ValidationError as error:
        return InputError(explain(error))
    except InputError as error:
        return error


def _entry(sent: object, result: bytes | DenotaError) -> bytes:
    given = sent.get("id") if isinstance(sent, dict) else None
    name = given if isinstance(given, str | int) else None
    if isinstance(result, DenotaError):
        error = without_commands(str(result))
        return json.dumps({"id": name, "error": error, "status": result.status}).encode()
    # The worker wrote the answer's JSON. Reading it again would cost the server's one thread.
    return b'{"id":%s,%s' % (json.dumps(name).encode(), result[1:])
