"""Routes for jobs."""

import mimetypes
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Body, Header, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Discriminator, Field, Tag

from denota.core.errors import (
    BusyError,
    ConflictError,
    ForbiddenError,
    NotFoundError,
    without_commands,
)
from denota.core.jobs import Dispatcher, JobKind, JobStatus
from denota.core.jobs.ledger import JobPage, active_jobs
from denota.core.web import CallerAccess, Jobs

# A report holds users' words, so it opens with no scripts and in an origin of its own.
_SANDBOX = "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'"


class Paging(BaseModel, extra="forbid"):
    """A filter that does not exist is refused, as the whole list could be taken for its result."""

    limit: int = Field(50, ge=1, le=1000)
    before: str | None = None


def attachment(name: str, disposition: str = "attachment") -> dict[str, str]:
    return {"Content-Disposition": f"{disposition}; filename*=UTF-8''{quote(name)}"}


def _shown(status: JobStatus) -> JobStatus:
    return status.model_copy(update={"error": status.error and without_commands(status.error)})


def _kind_of(body: Any) -> object:
    return str(body.get("kind", "embed")) if isinstance(body, dict) else getattr(body, "kind", None)


def job_router(kinds: Sequence[JobKind[Any]], max_active: int) -> APIRouter:
    router = APIRouter(tags=["jobs"])
    tagged = (Annotated[kind.request, Tag(kind.name)] for kind in kinds)
    wanted = f'should be an object whose "kind" is one of {", ".join(one.name for one in kinds)}'
    by_kind = Discriminator(_kind_of, custom_error_type="kind", custom_error_message=wanted)
    any_request: Any = Annotated[Annotated[reduce(or_, tagged), by_kind], Body()]

    def check_room(jobs: Dispatcher) -> None:
        if len(active_jobs(jobs.engine.store)) >= max_active:
            raise BusyError(f"{max_active} jobs are unfinished (DENOTA_MAX_ACTIVE_JOBS).")

    def start(job_id: str, jobs: Dispatcher, response: Response) -> JobStatus:
        if not jobs.engine.ledger(job_id).has_ended():
            jobs.submit(job_id)
        response.headers["Location"] = f"/v1/jobs/{job_id}"
        return _shown(jobs.status(job_id))

    @router.post("/v1/jobs", status_code=202)
    def submit(
        request: any_request,
        access: CallerAccess,
        jobs: Jobs,
        response: Response,
        idempotency_key: Annotated[str | None, Header(min_length=1, max_length=255)] = None,
    ) -> JobStatus:
        """Start a job. Sent again with the same `Idempotency-Key`, it returns the same job."""
        engine, key = jobs.engine, idempotency_key
        if not (key and engine.ledger(engine.id_for(key)).exists()):
            check_room(jobs)
        return start(engine.create(request, access, key).id, jobs, response)

    @router.get("/v1/jobs")
    def list_jobs(jobs: Jobs, query: Annotated[Paging, Query()]) -> JobPage:
        """The newest jobs. For older ones, give the answer's `next` as `before`."""
        page = jobs.engine.page(query.limit, query.before)
        page.jobs = [_shown(job if job.ended else jobs.status(job.id)) for job in page.jobs]
        return page

    @router.get("/v1/jobs/{id}")
    def follow(id: str, jobs: Jobs) -> JobStatus:
        return _shown(jobs.status(id))

    @router.delete("/v1/jobs/{id}")
    def cancel(id: str, jobs: Jobs) -> JobStatus:
        """Stop a job. One that has ended stays as it is."""
        return _shown(jobs.engine.cancel(id))

    @router.delete("/v1/jobs/{id}/record", status_code=204)
    def delete(id: str, jobs: Jobs) -> None:
        """Delete an ended job's record and files. Its spaces stay."""
        jobs.engine.delete(id)

    @router.post("/v1/jobs/{id}/resume", status_code=202)
    def resume(id: str, access: CallerAccess, jobs: Jobs, response: Response) -> JobStatus:
        """Have this server finish a job whose command was interrupted."""
        if not access.may_replace:
            raise ForbiddenError(
                "A command's job may read any file, so resuming one needs an admin key."
            )
        if (status := jobs.status(id)).state == "interrupted":
            check_room(jobs)
            return start(id, jobs, response)
        if status.ended and status.state != "succeeded":
            raise ConflictError(f"Job {id} has ended as {status.state}. Retry it instead.")
        return _shown(status)

    @router.post("/v1/jobs/{id}/retry", status_code=202)
    def retry(id: str, access: CallerAccess, jobs: Jobs, response: Response) -> JobStatus:
        """Run an ended job again. Only failed and changed items are computed.

        The new job replaces the spaces that this one made, and so needs an admin key if there
        are any. It replaces no space that was stored since by anything else.
        """
        if not jobs.status(id).ended:
            raise ConflictError(f"Job {id} has not ended yet.")
        request = jobs.engine.request_again(id)
        if getattr(request, "replace", False) and not access.may_replace:
            raise ForbiddenError(
                "Running this job again would replace its space, which needs an admin key. "
                "Start a new job under another name: finished items come from the cache."
            )
        check_room(jobs)
        return start(jobs.engine.again(id, access).id, jobs, response)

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
