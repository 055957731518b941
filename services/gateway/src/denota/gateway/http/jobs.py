"""Routes for uploads and jobs."""

import mimetypes
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Body, Header, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Discriminator, Tag
from starlette.datastructures import UploadFile

from denota.core.access import Access
from denota.core.errors import BusyError, ConflictError, ForbiddenError, InputError, NotFoundError
from denota.core.jobs import Dispatcher, JobKind, JobRequest, JobStatus
from denota.core.jobs.ledger import active_jobs
from denota.core.uploads import Upload, save_upload
from denota.core.web import CallerAccess, Jobs

MAX_FILES = 10_000
_FILES = {"type": "array", "items": {"type": "string", "format": "binary"}}
_FORM = {"type": "object", "properties": {"files": _FILES}, "required": ["files"]}
_UPLOAD_BODY = {
    "requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _FORM}}}
}
# A report holds users' words, so it opens with no scripts and in an origin of its own.
_SANDBOX = "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'"


class JobList(BaseModel):
    jobs: list[JobStatus]


def attachment(name: str, disposition: str = "attachment") -> dict[str, str]:
    return {"Content-Disposition": f"{disposition}; filename*=UTF-8''{quote(name)}"}


def _file_name(file: UploadFile) -> str:
    return (file.filename or "").replace("%22", '"')  # As browsers and curl escape it.


def _kind_of(body: Any) -> object:
    return str(body.get("kind", "embed")) if isinstance(body, dict) else getattr(body, "kind", None)


def job_router(kinds: Sequence[JobKind[Any]], max_active: int) -> APIRouter:
    router = APIRouter(tags=["jobs"])
    tagged = (Annotated[kind.request, Tag(kind.name)] for kind in kinds if kind.public)
    any_request: Any = Annotated[Annotated[reduce(or_, tagged), Discriminator(_kind_of)], Body()]

    def start(
        request: JobRequest, access: Access, jobs: Dispatcher, key: str | None, response: Response
    ) -> JobStatus:
        engine = jobs.engine
        repeated = key is not None and engine.ledger(engine.id_for(key)).exists()
        if not repeated and len(active_jobs(engine.store)) >= max_active:
            raise BusyError(f"{max_active} jobs are unfinished (DENOTA_MAX_ACTIVE_JOBS).")
        job = engine.create(request, access, key)
        if not engine.ledger(job.id).outcome():
            jobs.submit(job.id)
        response.headers["Location"] = f"/v1/jobs/{job.id}"
        return jobs.status(job.id)

    @router.post("/v1/uploads", status_code=201, openapi_extra=_UPLOAD_BODY)
    async def upload(request: Request, jobs: Jobs) -> Upload:
        """Store files or an archive. A file's name may hold folders, as in `dog/1.jpg`."""
        async with request.form(max_files=MAX_FILES) as form:
            sent = (value for _, value in form.multi_items() if isinstance(value, UploadFile))
            if not (files := [(_file_name(file), file.file) for file in sent]):
                raise InputError("Send files as multipart/form-data: curl -F files=@photos.zip")
            return await run_in_threadpool(save_upload, jobs.engine.store, files)

    @router.post("/v1/jobs", status_code=202)
    def submit(
        request: any_request,
        access: CallerAccess,
        jobs: Jobs,
        response: Response,
        idempotency_key: Annotated[str | None, Header(min_length=1, max_length=255)] = None,
    ) -> JobStatus:
        """Start a job. Sent again with the same `Idempotency-Key`, it returns the same job."""
        return start(request, access, jobs, idempotency_key, response)

    @router.get("/v1/jobs")
    def list_jobs(jobs: Jobs, limit: Annotated[int, Query(ge=1, le=1000)] = 50) -> JobList:
        """The newest jobs."""
        return JobList(jobs=jobs.engine.statuses(limit))

    @router.get("/v1/jobs/{id}")
    def follow(id: str, jobs: Jobs) -> JobStatus:
        return jobs.status(id)

    @router.delete("/v1/jobs/{id}")
    def cancel(id: str, jobs: Jobs) -> JobStatus:
        """Stop a job. One that has ended stays as it is."""
        return jobs.engine.cancel(id)

    @router.post("/v1/jobs/{id}/retry", status_code=202)
    def retry(id: str, access: CallerAccess, jobs: Jobs, response: Response) -> JobStatus:
        """Run an ended job again. Only failed and changed items are computed.

        The new job replaces the spaces that this one made, and so needs an admin key if there
        are any.
        """
        if not jobs.status(id).ended:
            raise ConflictError(f"Job {id} has not ended yet.")
        request = jobs.engine.request_again(id)
        if getattr(request, "replace", False) and not access.may_replace:
            raise ForbiddenError(
                "Running this job again would replace its space, which needs an admin key. "
                "Start a new job under another name: finished items come from the cache."
            )
        return start(request, access, jobs, None, response)

    @router.get("/v1/jobs/{id}/files/{name}", response_class=StreamingResponse)
    def fetch_file(id: str, name: str, jobs: Jobs) -> Response:
        """One of the files that the job's status lists."""
        ledger = jobs.engine.ledger(id)
        if name not in ledger.status().files:
            raise NotFoundError(f'Job {id} has no file "{name}".')
        headers = attachment(name, "inline") | {"Content-Security-Policy": _SANDBOX}
        media_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
        return StreamingResponse(
            ledger.store.stream(ledger.file_key(name)), 200, headers, media_type
        )

    return router
