"""Whether a sentence follows from others."""

from collections.abc import Sequence
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from denota.core.errors import InputError, explain
from denota.rte.answer import Answer, Bridge
from denota.rte.engines.choice import PROVERS, Choice, EngineName, ProverName, load_prover
from denota.rte.files.pairs import read_pairs
from denota.rte.problem import Problem

if TYPE_CHECKING:
    from denota.rte.bridges.saving import save_bridges
    from denota.rte.comparison import evaluate
    from denota.rte.engines.training import train_classifier
    from denota.rte.grounding.building.indexing import add_pool
    from denota.rte.grounding.opening import open_pool
    from denota.rte.grounding.similarity import phrase_similarity

__all__ = [
    "Answer",
    "Bridge",
    "Problem",
    "add_pool",
    "entail",
    "evaluate",
    "open_pool",
    "phrase_similarity",
    "read_pairs",
    "save_bridges",
    "train_classifier",
]
# Imported on first use, so that a process that only proves stays small.
_HOMES = {
    "add_pool": "grounding.building.indexing",
    "evaluate": "comparison",
    "open_pool": "grounding.opening",
    "phrase_similarity": "grounding.similarity",
    "save_bridges": "bridges.saving",
    "train_classifier": "engines.training",
}
_prover = cache(load_prover)


def entail(
    premises: str | Sequence[str],
    hypothesis: str,
    engine: EngineName = "logic",
    *,
    pool: str | None = None,
    classifier: str | None = None,
    prover: ProverName | None = None,
) -> Answer:
    """Decide one problem. A prover loads, and reads its settings, once.

    >>> entail("A poodle is running.", "A dog is running.").label
    'entailment'
    """
    try:
        choice = Choice(engine=engine, pool=pool, classifier=classifier, prover=prover)
    except ValidationError as error:
        raise InputError(explain(error)) from None
    answers = list(_prover(choice.first_stage).answer_all([Problem.of(premises, hypothesis)]))
    if engine in PROVERS:
        return answers[0]
    from denota.rte.engines.second_stage import second_stage

    return second_stage(engine, pool, classifier).decide(answers)[0]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return resolve_name(f"{__name__}.{_HOMES[name]}:{name}")
