"""Many problems through one engine, for a caller that waits."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import islice

from denota.core.settings import Settings
from denota.rte.answer import Answer
from denota.rte.engines.choice import PROVERS, Choice, Prover, load_prover
from denota.rte.problem import Problem
from denota.rte.serving.processes import LogicProcesses
from denota.rte.settings import EntailmentSettings

WORTH_PROCESSES = 300
STAGE_BATCH = 64


def answer_all(problems: Sequence[Problem], choice: Choice) -> Iterator[Answer]:
    """One answer a problem, in order, each as soon as it is ready."""
    stage = None
    if choice.engine not in PROVERS:
        from denota.rte.engines.second_stage import second_stage

        stage = second_stage(choice.engine, choice.pool, choice.classifier)
    with ExitStack() as stack:
        many = len(problems) >= WORTH_PROCESSES and Settings().threads > 1
        prover: Prover
        if choice.first_stage == "logic" and many:
            prover = stack.enter_context(closing(LogicProcesses(EntailmentSettings())))
        else:
            prover = load_prover(choice.first_stage)
        answers = prover.answer_all(problems)
        while stage and (batch := list(islice(answers, STAGE_BATCH))):
            yield from stage.decide(batch)
        yield from answers
