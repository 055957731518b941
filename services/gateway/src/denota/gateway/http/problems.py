"""Errors as RFC 9457 problem details."""

import json
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from denota.core.errors import DenotaError

MEDIA_TYPE = "application/problem+json"


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail="").model_dump()
    retry = {"Retry-After": "5"} if status in (429, 503) else {}
    # json.dumps escapes what UTF-8 cannot carry, such as half a surrogate pair from a caller.
    content = json.dumps(body | {"detail": detail})
    return Response(content, status, {**retry, **(headers or {})}, MEDIA_TYPE)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(DenotaError)
    async def refused(_request: Request, error: DenotaError) -> Response:
        return problem(error.status, str(error))

    @app.exception_handler(HTTPException)
    async def unrouted(_request: Request, error: HTTPException) -> Response:
        return problem(error.status_code, error.detail, error.headers)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        findings = [
            f"{'.'.join(map(str, found['loc'][1:])) or found['loc'][0]}: {found['msg']}"
            for found in error.errors()[:10]
        ]
        if isinstance(error.body, bytes):
            findings = ["Send JSON, with the header Content-Type: application/json."]
        return problem(422, "; ".join(findings).replace("Value error, ", ""))

    @app.exception_handler(Exception)
    async def broken(_request: Request, _error: Exception) -> Response:
        return problem(500, "An internal error. The server's log has the details.")
