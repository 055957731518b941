"""Entailment."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, cast

from denota.core.access import Access
from denota.gateway import grounding
from denota.gateway.parts import Part
from denota.rte import cli
from denota.rte.answer import Answer
from denota.rte.engines import Choice, SecondStage

if TYPE_CHECKING:
    from fastapi import APIRouter

    from denota.rte.classifier.stored import StageName


def second_stage(choice: Choice, access: Access | None = None) -> SecondStage:
    name = cast("StageName", choice.engine)
    return grounding.second_stage(name, choice.pool, choice.classifier, access)


def _show_evidence(answer: Answer) -> None:
    from denota.rte.classifier.display import show

    show(answer)


def _routers() -> list[APIRouter]:
    from denota.gateway.http.settings import ServerSettings
    from denota.rte.api import router

    access = Access(models=ServerSettings().allowed_models)
    return [router(partial(second_stage, access=access))]


PART = Part([cli.commands(second_stage, _show_evidence)], routers=_routers, service="entailment")
