"""Extraction."""

from __future__ import annotations

from typing import TYPE_CHECKING

from denota.core.jobs.engine import Watcher, result_of
from denota.core.store import Json
from denota.core.terminal import warn
from denota.embedder import cli, tasks
from denota.embedder.job import EmbedRequest
from denota.gateway import remote
from denota.gateway.parts import Part

if TYPE_CHECKING:
    from fastapi import APIRouter


def _remote(url: str, request: EmbedRequest, watch: Watcher) -> Json:
    with remote.client(url) as client:
        watch("upload", 0, 0)
        job = client.submit_embed(**request.model_dump(exclude={"kind"}))
        try:
            return result_of(client.follow(job.id, watch))
        except KeyboardInterrupt:
            warn(f"The job goes on. To stop it: denota jobs cancel {job.id} --server {client.url}")
            raise


def _routers() -> list[APIRouter]:
    from denota.embedder.api import router

    return [router]


PART = Part([cli.commands(_remote)], tasks.KINDS, _routers)
