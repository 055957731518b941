"""Analysis, and whole studies."""

from __future__ import annotations

from typing import TYPE_CHECKING

from denota.analysis import cli, tasks
from denota.gateway.parts import Part
from denota.gateway.study import cli as study

if TYPE_CHECKING:
    from fastapi import APIRouter


def _routers() -> list[APIRouter]:
    from denota.analysis.api import router

    return [router]


PART = Part([cli.app, study.app], tasks.KINDS, _routers)
