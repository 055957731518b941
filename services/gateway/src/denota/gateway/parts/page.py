"""The web page."""

from __future__ import annotations

from typing import TYPE_CHECKING

from denota.gateway.parts import Part

if TYPE_CHECKING:
    from fastapi import APIRouter


def _routers() -> list[APIRouter]:
    from denota.gateway.page import routes

    return [routes.router]


PART = Part([], routers=_routers)
