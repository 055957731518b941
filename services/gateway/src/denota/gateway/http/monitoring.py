"""Probes, Prometheus metrics and the request log."""

import logging
import time
from collections.abc import Iterator
from contextlib import suppress

import anyio
from fastapi import APIRouter, Response
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from denota.core.errors import DenotaError, UnavailableError
from denota.core.jobs import Dispatcher
from denota.core.jobs.ledger import active_jobs
from denota.core.jobs.stages import QUEUES

log = logging.getLogger("denota.http")

READY_WITHIN_SECONDS = 3
CALLER_GONE = 499
_QUIET = ("/healthz", "/readyz", "/metrics")
_METHODS = ("GET", "HEAD", "POST", "DELETE")


class Observe:
    """Counts, times and logs each request by its route."""

    def __init__(self, app: ASGIApp, registry: CollectorRegistry) -> None:
        self._app = app
        self._requests = Counter(
            "denota_http_requests", "Requests", ["method", "route", "status"], registry=registry
        )
        self._seconds = Histogram(
            "denota_http_request_seconds", "Time to answer", ["route"], registry=registry
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started, status = time.perf_counter(), CALLER_GONE

        async def noted(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            return await self._app(scope, receive, noted)
        except Exception:
            status = 500
            raise
        finally:
            seconds = time.perf_counter() - started
            route = getattr(scope.get("route"), "path", "other")
            method = scope["method"] if scope["method"] in _METHODS else "other"
            self._requests.labels(method, route, status).inc()
            self._seconds.labels(route).observe(seconds)
            if route not in _QUIET:
                fields = {"method": method, "path": scope["path"], "status": status}
                if job := scope.get("path_params", {}).get("id"):
                    fields["job"] = job
                log.info("request", extra=fields | {"seconds": round(seconds, 4)})


class _Backlog(Collector):
    def __init__(self, jobs: Dispatcher) -> None:
        self._jobs = jobs

    def collect(self) -> Iterator[GaugeMetricFamily]:
        with suppress(DenotaError):
            unfinished = len(active_jobs(self._jobs.engine.store))
            yield GaugeMetricFamily("denota_jobs_active", "Unfinished jobs", unfinished)
        with suppress(DenotaError):
            steps = GaugeMetricFamily(
                "denota_steps_outstanding", "Waiting and running steps", labels=["queue"]
            )
            for queue in QUEUES:
                steps.add_metric([queue], self._jobs.outstanding(queue))
            yield steps


def monitoring_router(registry: CollectorRegistry, jobs: Dispatcher | None) -> APIRouter:
    """`jobs` is `None` where the server runs none, and so depends on neither store nor Redis."""
    router = APIRouter(tags=["operations"])
    ProcessCollector(registry=registry)
    if jobs:
        registry.register(_Backlog(jobs))
    # Threads of their own, so that the probes answer while every other thread is busy.
    limiter = anyio.CapacityLimiter(8)

    def check_dependencies() -> None:
        if jobs:
            jobs.engine.store.ping()
            jobs.ping()

    @router.get("/healthz")
    async def healthz() -> dict[str, str]:
        """The process is up."""
        return {"status": "ok"}

    @router.get("/readyz")
    async def readyz() -> dict[str, str]:
        """The store takes conditional writes, and Redis answers if there is one."""
        try:
            with anyio.fail_after(READY_WITHIN_SECONDS):
                await anyio.to_thread.run_sync(
                    check_dependencies, abandon_on_cancel=True, limiter=limiter
                )
        except (TimeoutError, DenotaError) as error:
            log.warning("not ready: %s", str(error) or "timed out")
            # This route needs no key, so the addresses stay in the log.
            raise UnavailableError(
                "The store or Redis is not answering, or is not fit for use; see the log."
            ) from None
        return {"status": "ready"}

    @router.get("/metrics", response_class=Response)
    def metrics() -> Response:
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)

    return router
