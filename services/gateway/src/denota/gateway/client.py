"""A typed client for the HTTP API."""

from __future__ import annotations

import math
import os
import tempfile
import time
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Self
from urllib.parse import quote

from denota.core.catalog import SpaceInfo
from denota.core.errors import InputError, NotFoundError, UnavailableError, error_for
from denota.core.jobs import JobStatus
from denota.core.jobs.engine import Watcher, result_of
from denota.core.space import Neighbor, Space
from denota.core.store import Json
from denota.core.vector_files import read_vectors

if TYPE_CHECKING:
    import httpx

PATIENCE_SECONDS = 120


class Client:
    """Talks to `denota serve`. The key defaults to `DENOTA_API_KEY`.

    A refusal is raised as the same error that the local function would raise.
    """

    def __init__(self, url: str = "http://127.0.0.1:8000", api_key: str | None = None) -> None:
        import httpx

        if not url.startswith(("http://", "https://")):
            raise InputError(f'A server\'s URL starts with http:// or https://, unlike "{url}".')
        key = api_key or os.environ.get("DENOTA_API_KEY")
        self.url = url.rstrip("/")
        self._http = httpx.Client(
            base_url=self.url,
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=httpx.Timeout(600, connect=10),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def _call(self, method: str, path: str, **options: Any) -> httpx.Response:
        import httpx

        try:
            response = self._http.request(method, path, **options)
        except httpx.TransportError as error:
            raise UnavailableError(f"Cannot reach {self.url}: {error}") from None
        if response.is_success:
            return response
        if "problem+json" in response.headers.get("content-type", ""):
            raise error_for(response.status_code, response.json()["detail"])
        raise error_for(response.status_code, f"{self.url} answered {response.status_code}.")

    def upload(self, path: str | Path) -> str:
        """Send one file, and return the `upload:ID` by which a job can name it."""
        if not Path(path).is_file():
            raise NotFoundError(f"There is no file {path}.")
        with Path(path).open("rb") as file:
            return self._send(Path(path).name, file)

    def _send(self, name: str, file: IO[bytes]) -> str:
        return str(
            self._call("POST", "/v1/uploads", files={"files": (name, file)}).json()["source"]
        )

    def submit(self, kind: str, *, idempotency_key: str | None = None, **request: Any) -> JobStatus:
        """Start a job. Its paths are the server's; `upload` gives it files from here."""
        headers = {"Idempotency-Key": idempotency_key} if idempotency_key else {}
        body = {"kind": kind, **request}
        return JobStatus(**self._call("POST", "/v1/jobs", json=body, headers=headers).json())

    def submit_embed(self, source: str | Path, name: str, **options: Any) -> JobStatus:
        """Upload a local source and start extracting it. The options are `EmbedRequest`'s."""
        from denota.embedder.items import medium_of
        from denota.embedder.sources.archives import is_archive
        from denota.embedder.sources.packing import pack

        path, source = Path(source), str(source)
        if source.startswith(("s3://", "upload:")):
            pass
        elif is_archive(source) or (path.is_file() and medium_of(source) in ("image", "sound")):
            source = self.upload(path)
        else:
            with tempfile.TemporaryFile() as archive:
                options["manifest"] = pack(path, archive) or options.get("manifest")
                archive.seek(0)
                source = self._send(f"{path.resolve().name}.zip", archive)
        if os.path.isfile(options.get("model") or ""):
            options["model"] = self.upload(options["model"])
        return self.submit("embed", source=source, name=name, **options)

    def job(self, job_id: str) -> JobStatus:
        return JobStatus(**self._call("GET", f"/v1/jobs/{quote(job_id, safe='')}").json())

    def cancel(self, job_id: str) -> JobStatus:
        return JobStatus(**self._call("DELETE", f"/v1/jobs/{quote(job_id, safe='')}").json())

    def follow(
        self, job_id: str, watch: Watcher | None = None, timeout: float = math.inf
    ) -> JobStatus:
        """Poll a job until it ends or the time is up, riding out a restart of the server."""
        started = answered = time.monotonic()
        while True:
            try:
                status, answered = self.job(job_id), time.monotonic()
            except UnavailableError:
                if time.monotonic() - answered > PATIENCE_SECONDS:
                    raise
            else:
                if status.ended or answered - started > timeout:
                    return status
                if watch:
                    watch(status.stage or status.state, status.done, status.total)
            time.sleep(min(1, 0.05 + (time.monotonic() - started) / 20))

    def wait(self, job: JobStatus | str) -> Json:
        """Follow a job with a progress bar, and return its result or raise its error."""
        from denota.core.terminal import progress_bar

        with progress_bar() as watch:
            return result_of(self.follow(job if isinstance(job, str) else job.id, watch))

    def job_file(self, job_id: str, name: str) -> bytes:
        path = f"/v1/jobs/{quote(job_id, safe='')}/files/{quote(name, safe='')}"
        return self._call("GET", path).content

    def spaces(self) -> list[SpaceInfo]:
        return [SpaceInfo(**info) for info in self._call("GET", "/v1/spaces").json()["spaces"]]

    def space(self, name: str) -> Space:
        """Download a space. Its `vectors` are a NumPy array."""
        route = f"/v1/spaces/{quote(name, safe='')}"
        record = self._call("GET", route).json()["record"]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "space.npz")
            path.write_bytes(self._call("GET", f"{route}/export").content)
            rows = read_vectors(path)
        return Space(name, rows.keys, rows.vectors, record)

    def neighbors(self, space: str, key: str, k: int = 10) -> list[Neighbor]:
        path = f"/v1/spaces/{quote(space, safe='')}/neighbors"
        found = self._call("GET", path, params={"key": key, "k": k}).json()["neighbors"]
        return [Neighbor(**neighbor) for neighbor in found]
