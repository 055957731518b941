"""Entailment."""

from __future__ import annotations

from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from denota.gateway.parts import Part
from denota.rte import cli
from denota.rte.answer import Answer
from denota.rte.engines import Choice, SecondStage

if TYPE_CHECKING:
    from fastapi import APIRouter


def second_stage(choice: Choice, confined: bool = False) -> SecondStage:
    """`confined` is for callers over HTTP, who may not name files."""
    build = resolve_name("denota.gateway.grounding:second_stage")
    return build(
        choice.engine, choice.pool, choice.classifier, choice.first_stage, confined=confined
    )


def _show_evidence(answer: Answer) -> None:
    resolve_name("denota.rte.classifier.display:show")(answer)


def _routers() -> list[APIRouter]:
    from denota.rte.api import router

    return [router(partial(second_stage, confined=True))]


PART = Part([cli.commands(second_stage, _show_evidence)], routers=_routers, service="entailment")
