"""Putting the app together."""

import logging
import threading
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import Depends, FastAPI
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline
from prometheus_client import CollectorRegistry

from denota.core.catalog import Catalog
from denota.core.errors import InputError
from denota.core.jobs import Dispatcher, Engine
from denota.core.jobs.running import dispatcher_for
from denota.gateway.http import guard, uploads
from denota.gateway.http.bodies import Bodies
from denota.gateway.http.jobs import job_router
from denota.gateway.http.lookup import Lookup
from denota.gateway.http.monitoring import Observe, monitoring_router
from denota.gateway.http.problems import MEDIA_TYPE, Problem, handle_errors
from denota.gateway.http.spaces import space_router
from denota.gateway.parts import clean_store, job_kinds, parts
from denota.gateway.settings import ServerSettings

log = logging.getLogger("denota.http")

SERVICES = ("jobs", "entailment")
RECONCILE_SECONDS = 2
SWEEP_SECONDS = 24 * 3600
_PROBLEM: dict[str, Any] = {
    "description": "RFC 9457 problem details",
    "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}},
}


def create_app(
    settings: ServerSettings, loopback: bool = True, only: Collection[str] = ()
) -> FastAPI:
    """The app, with every service or `only` some. Off loopback it insists on API keys."""
    if not loopback and not settings.api_keys:
        raise InputError(
            "On an address other than loopback, the server needs keys. Set DENOTA_API_KEYS, "
            "for example to the output of: openssl rand -hex 24"
        )
    if unknown := set(only) - set(SERVICES):
        raise InputError(f'There is no service "{unknown.pop()}". Use {" or ".join(SERVICES)}.')
    served = set(only or SERVICES)
    engine = Engine(job_kinds(), settings)
    if "jobs" in served and not settings.redis_url:
        engine.start()
    jobs = dispatcher_for(engine)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        stopping = threading.Event()
        if "jobs" in served:
            threading.Thread(target=_reconcile, args=[jobs, stopping], daemon=True).start()
            threading.Thread(target=_sweep, args=[engine, stopping], daemon=True).start()
        yield
        stopping.set()
        jobs.close()

    app = FastAPIOffline(  # It serves the scripts of /docs itself.
        title="Denota",
        version=version("denota"),
        lifespan=lifespan,
        redoc_url=None,
        static_url="/swagger",
        swagger_ui_parameters={"validatorUrl": None},
        responses={"4XX": _PROBLEM, "503": _PROBLEM},
    )
    app.state.dispatcher, app.state.metrics = jobs, CollectorRegistry()
    routers = [r for part in parts() if part.service in served for r in part.routers()]
    if "jobs" in served:
        routers.insert(0, job_router(list(engine.kinds.values()), settings.max_active_jobs))
        routers.insert(1, space_router(Lookup(Catalog(engine.store), settings)))
        routers.insert(0, uploads.router)
    routers.append(guard.router)
    # The guard checks keys; this only tells /docs to ask for one.
    keyed = [Depends(HTTPBearer(auto_error=False))] if settings.api_keys else []
    for router in routers:
        app.include_router(router, dependencies=keyed)
    app.include_router(monitoring_router(app.state.metrics, jobs if "jobs" in served else None))
    handle_errors(app)
    app.add_middleware(Bodies, settings=settings)
    app.add_middleware(guard.Guard, settings=settings, loopback=loopback)
    app.add_middleware(Observe, registry=app.state.metrics)
    return app


def _reconcile(jobs: Dispatcher, stopping: threading.Event) -> None:
    while not stopping.is_set():
        try:
            jobs.reconcile()
        except Exception as error:  # Whatever went wrong, the next round must still run.
            log.warning("cannot queue unfinished jobs: %s", error)
        stopping.wait(RECONCILE_SECONDS)


def _sweep(engine: Engine, stopping: threading.Event) -> None:
    # Not at once, so that a store which is still being restored is left alone.
    due = 3600.0
    while not stopping.wait(due):
        due = SWEEP_SECONDS
        try:
            log.info("bytes freed: %s", clean_store(engine.store, engine.settings))
        except Exception as error:
            log.warning("cannot clean the store: %s", error)
