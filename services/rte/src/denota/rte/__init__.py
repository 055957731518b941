"""Whether a sentence follows from others."""

from collections.abc import Sequence
from functools import cache

from denota.rte.answer import Answer
from denota.rte.engines import ProverName, load_prover
from denota.rte.pairs import read_pairs
from denota.rte.problem import Problem

__all__ = ["Answer", "Problem", "entail", "read_pairs"]

_prover = cache(load_prover)


def entail(premises: str | Sequence[str], hypothesis: str, engine: ProverName = "logic") -> Answer:
    """Prove the hypothesis or its negation. The engine loads, and reads its settings, once.

    >>> entail("A poodle is running.", "A dog is running.").label
    'entailment'
    """
    return next(_prover(engine).answer_all([Problem.of(premises, hypothesis)]))
