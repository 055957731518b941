"""Entailment."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, cast

from denota.gateway import grounding
from denota.gateway.parts import Part
from denota.rte import cli
from denota.rte.answer import Answer
from denota.rte.engines import Choice, SecondStage

if TYPE_CHECKING:
    from fastapi import APIRouter

    from denota.rte.classifier.stored import StageName


def second_stage(choice: Choice, confined: bool = False) -> SecondStage:
    """`confined` is for callers over HTTP, who may not name files."""
    name = cast("StageName", choice.engine)
    return grounding.second_stage(
        name, choice.pool, choice.classifier, choice.first_stage, confined=confined
    )


def _show_evidence(answer: Answer) -> None:
    from denota.rte.classifier.display import show

    show(answer)


def _routers() -> list[APIRouter]:
    from denota.rte.api import router

    return [router(partial(second_stage, confined=True))]


PART = Part([cli.commands(second_stage, _show_evidence)], routers=_routers, service="entailment")
