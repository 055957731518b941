"""Uploads and jobs."""

import math
import time
from pathlib import Path
from typing import IO, Any

from denota.core.errors import NotFoundError, UnavailableError
from denota.core.jobs import JobStatus
from denota.core.jobs.engine import Watcher, result_of
from denota.core.store import Json
from denota.gateway.client.connection import Connection, route

PATIENCE_SECONDS = 120
PAGE_JOBS = 1000


def _id(job: JobStatus | str) -> str:
    return job if isinstance(job, str) else job.id


class JobCalls(Connection):
    def upload(self, path: str | Path) -> str:
        """Send one file, and return the `upload:ID` by which a job can name it."""
        if not Path(path).is_file():
            raise NotFoundError(f"There is no file {path}.")
        with Path(path).open("rb") as file:
            return self._send(Path(path).name, file)

    def _send(self, name: str, file: IO[bytes]) -> str:
        sent = self._call("POST", route("uploads"), files={"files": (name, file)})
        return str(sent.json()["source"])

    def _uploaded(self, value: object) -> object:
        if isinstance(value, list | tuple):
            return [self._uploaded(one) for one in value]
        return self.upload(value) if isinstance(value, Path) else value

    def submit(self, kind: str, *, idempotency_key: str | None = None, **request: Any) -> JobStatus:
        """Start a job of any kind. A `Path` is uploaded; a path in a string is the server's."""
        headers = {"Idempotency-Key": idempotency_key} if idempotency_key else {}
        body = {"kind": kind} | {name: self._uploaded(value) for name, value in request.items()}
        return JobStatus(**self._call("POST", route("jobs"), json=body, headers=headers).json())

    def jobs(self, limit: int | None = 50) -> list[JobStatus]:
        """The newest jobs, newest first. With no limit, all of them."""
        found: list[JobStatus] = []
        query: Json = {}
        while limit is None or len(found) < limit:
            wanted = PAGE_JOBS if limit is None else min(PAGE_JOBS, limit - len(found))
            page = self._listing("jobs", limit=wanted, **query)
            found += [JobStatus(**status) for status in page["jobs"]]
            if not page["next"]:
                break
            query = {"before": page["next"]}
        return found

    def job(self, job: JobStatus | str) -> JobStatus:
        return JobStatus(**self._get("jobs", _id(job)))

    def cancel(self, job: JobStatus | str) -> JobStatus:
        return JobStatus(**self._call("DELETE", route("jobs", _id(job))).json())

    def retry(self, job: JobStatus | str) -> JobStatus:
        """Run an ended job again, as a new one. Only failed and changed items are computed."""
        return JobStatus(**self._post("jobs", _id(job), "retry"))

    def resume(self, job: JobStatus | str) -> JobStatus:
        """Have the server finish a job whose command was interrupted."""
        return JobStatus(**self._post("jobs", _id(job), "resume"))

    def delete_job(self, job: JobStatus | str) -> None:
        """Delete an ended job's record and files. Its spaces stay."""
        self._call("DELETE", route("jobs", _id(job), "record"))

    def follow(
        self, job: JobStatus | str, watch: Watcher | None = None, timeout: float = math.inf
    ) -> JobStatus:
        """Poll a job until it stops or the time is up, riding out a restart of the server."""
        started = answered = time.monotonic()
        while True:
            try:
                status, answered = self.job(job), time.monotonic()
            except UnavailableError:
                if time.monotonic() > min(answered + PATIENCE_SECONDS, started + timeout):
                    raise
            else:
                if status.ended or status.state == "interrupted" or answered - started > timeout:
                    return status
                if watch:
                    watch(status.stage or status.state, status.done, status.total)
            time.sleep(min(1, 0.05 + (time.monotonic() - started) / 20))

    def wait(self, job: JobStatus | str) -> Json:
        """Follow a job with a progress bar, and return its result or raise its error."""
        from denota.core.terminal import progress_bar

        with progress_bar() as watch:
            return result_of(self.follow(job, watch))

    def job_file(self, job: JobStatus | str, name: str) -> bytes:
        """One of the files that the job's status lists."""
        return self._call("GET", route("jobs", _id(job), "files", name)).content
