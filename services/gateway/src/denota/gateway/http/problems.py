"""Errors as RFC 9457 problem details."""

import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from denota.core.errors import DenotaError, in_plain_words, without_commands

MEDIA_TYPE = "application/problem+json"
MAX_DETAIL_CHARACTERS = 4000


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    error: dict[str, str | None] = Field(description="The same, where OpenAI's clients look.")


def problem_body(status: int, detail: str) -> dict[str, Any]:
    kind = "invalid_request_error" if status < 500 else "server_error"
    error = {"message": detail, "type": kind, "param": None, "code": None}
    title = HTTPStatus(status).phrase
    return vars(Problem.model_construct(title=title, status=status, detail=detail, error=error))


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    retry = {"Retry-After": "5"} if status in (429, 503) else {}
    # json.dumps escapes what UTF-8 cannot carry, such as half a surrogate pair from a caller.
    content = json.dumps(problem_body(status, detail))
    return Response(content, status, {**retry, **(headers or {})}, MEDIA_TYPE)


def _why_invalid(error: RequestValidationError) -> str:
    if isinstance(error.body, bytes):
        return "Send JSON, with the header Content-Type: application/json."
    if (first := error.errors()[0])["type"] == "json_invalid":
        return f"The body is not JSON. {first['ctx']['error']}, at character {first['loc'][1]}."
    # A location starts with "body" or "query".
    return in_plain_words(one | {"loc": one["loc"][1:] or one["loc"]} for one in error.errors())


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(DenotaError)
    async def refused(_request: Request, error: DenotaError) -> Response:
        return problem(error.status, without_commands(str(error)[:MAX_DETAIL_CHARACTERS]))

    @app.exception_handler(HTTPException)
    async def unrouted(_request: Request, error: HTTPException) -> Response:
        return problem(error.status_code, error.detail, error.headers)

    @app.exception_handler(RequestValidationError)
    async def invalid(_request: Request, error: RequestValidationError) -> Response:
        return problem(422, without_commands(_why_invalid(error)[:MAX_DETAIL_CHARACTERS]))

    @app.exception_handler(Exception)
    async def broken(_request: Request, _error: Exception) -> Response:
        return problem(500, "An internal error. The server's log has the details.")
