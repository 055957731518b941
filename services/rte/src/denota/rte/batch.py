"""Many problems through one engine, for a caller that waits."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import islice

from denota.core.errors import InputError
from denota.core.settings import Settings
from denota.rte.answer import Answer
from denota.rte.engines import PROVERS, Choice, Prover, SecondStages, load_prover
from denota.rte.pool import LogicPool
from denota.rte.problem import Problem
from denota.rte.settings import EntailmentSettings

WORTH_A_POOL = 300
STAGE_BATCH = 64


def answer_all(
    problems: Sequence[Problem], choice: Choice, second_stages: SecondStages | None = None
) -> Iterator[Answer]:
    """One answer a problem, in order, each as soon as it is ready."""
    stage = None
    if choice.engine not in PROVERS:
        if second_stages is None:
            raise InputError(f"The {choice.engine} engine needs the gateway's second stages.")
        stage = second_stages(choice)
    with ExitStack() as stack:
        many = len(problems) >= WORTH_A_POOL and Settings().threads > 1
        prover: Prover
        if choice.first_stage == "logic" and many:
            prover = stack.enter_context(closing(LogicPool(EntailmentSettings())))
        else:
            prover = load_prover(choice.first_stage)
        answers = prover.answer_all(problems)
        while stage and (batch := list(islice(answers, STAGE_BATCH))):
            yield from stage.decide(batch)
        yield from answers
