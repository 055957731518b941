"""Entailment."""

from __future__ import annotations

from typing import TYPE_CHECKING

from denota.core.access import Access
from denota.gateway.parts import Part
from denota.gateway.settings import ServerSettings
from denota.rte import cli

if TYPE_CHECKING:
    from fastapi import APIRouter


def _routers() -> list[APIRouter]:
    from denota.rte.api import router

    return [router(Access(models=ServerSettings().allowed_models))]


PART = Part([cli.app], routers=_routers, service="entailment")
