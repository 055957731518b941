"""Pools of photos, and phrases grounded in them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from denota.gateway.grounding import cli
from denota.gateway.parts import Part
from denota.rte.grounding.pools import Pools

if TYPE_CHECKING:
    from fastapi import APIRouter


def _routers() -> list[APIRouter]:
    from denota.gateway.grounding.api import router

    return [router]


PART = Part(
    [cli.app],
    routers=_routers,
    service="entailment",
    abandoned=[lambda store, before: Pools(store).abandoned(before)],
)
