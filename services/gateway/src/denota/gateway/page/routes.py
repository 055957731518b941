"""Serving the page's files, each with the policy that says what it may load."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.staticfiles import StaticFiles

# With Trusted Types required and none allowed, the browser refuses to turn any string into markup.
PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
)
# A report brings its own styles and figures, so it is shown in a frame that runs no scripts.
REPORT_FRAME = "report.html"
REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'self'"
)

# Windows may call scripts text/plain, and a browser does not run such a module.
mimetypes.add_type("text/javascript", ".js")
_files = StaticFiles(directory=Path(__file__).with_name("static"))

router = APIRouter(include_in_schema=False)


@router.api_route("/", methods=["GET", "HEAD"])
async def page(request: Request) -> Response:
    return await static_file("index.html", request)


@router.api_route("/static/{path:path}", methods=["GET", "HEAD"])
async def static_file(path: str, request: Request) -> Response:
    response = await _files.get_response(path, request.scope)
    policy = REPORT_POLICY if path == REPORT_FRAME else PAGE_POLICY
    response.headers["Content-Security-Policy"] = policy
    # Checked on each visit, so that modules from before and after an upgrade never mix.
    response.headers["Cache-Control"] = "no-cache"
    response.headers["Referrer-Policy"] = "same-origin"
    return response
