"""What each service adds to the command, the workers and the HTTP app."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

import typer

from denota.core import Settings, Store
from denota.core.jobs import JobKind
from denota.core.retention import Abandoned, sweep

if TYPE_CHECKING:
    from fastapi import APIRouter


_NAMES = ("embedder", "analysis", "rte", "grounding", "page")
"""The modules of this package that define a `PART`, in the order of `denota --help`."""


@dataclass(frozen=True)
class Part:
    """`routers` is called only by the server, so that a command need not import FastAPI.

    `service` is the name under which `denota serve --only` serves them.
    """

    commands: Sequence[typer.Typer]
    kinds: Sequence[JobKind[Any]] = ()
    routers: Callable[[], Sequence[APIRouter]] = tuple
    service: Literal["jobs", "entailment"] = "jobs"
    abandoned: Sequence[Abandoned] = ()


def parts() -> Iterator[Part]:
    return (import_module(f"{__name__}.{name}").PART for name in _NAMES)


def job_kinds() -> list[JobKind[Any]]:
    return [kind for part in parts() for kind in part.kinds]


def clean_store(store: Store, settings: Settings) -> dict[str, int]:
    """Sweep the store, with what each service may have left in it."""
    return sweep(store, settings, abandoned=[find for part in parts() for find in part.abandoned])
