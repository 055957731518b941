"""Every engine behind one call, for a server that has many callers at once."""

import asyncio
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, lru_cache

from denota.core.access import Access
from denota.core.errors import BusyError, DenotaError, LimitError
from denota.rte.answer import Answer
from denota.rte.engines.choice import PROVERS, Choice, load_prover
from denota.rte.engines.second_stage import second_stage
from denota.rte.problem import Problem
from denota.rte.serving.processes import LogicProcesses
from denota.rte.settings import EntailmentSettings

SLOW_THREADS = 4


class Service:
    """Engines load when they are first asked for. Call it from one event loop."""

    def __init__(self, settings: EntailmentSettings, access: Access) -> None:
        self._logic = LogicProcesses(settings)
        self._capacity, self._admitted = settings.entailment_queue, 0
        self._prover, self._second_stage = cache(load_prover), lru_cache(maxsize=8)(second_stage)
        self._access = access
        self._loading_prover, self._loading_stage = threading.Lock(), threading.Lock()
        # These have threads of their own, so that they hold up neither each other nor the probes.
        self._proving = ThreadPoolExecutor(SLOW_THREADS, "prover")
        self._deciding = ThreadPoolExecutor(SLOW_THREADS, "classifier")

    async def answer_all(
        self, problems: Sequence[Problem], choice: Choice
    ) -> list[bytes | DenotaError]:
        """For each problem, its answer as JSON, or what went wrong with it alone."""
        run = asyncio.get_running_loop().run_in_executor
        with self._admit(len(problems)):
            if choice.first_stage == "logic":
                results = await self._by_logic(problems)
            else:
                results = await run(self._proving, self._prove, problems, choice.first_stage)
            if choice.engine in PROVERS:
                return results
            return await run(self._deciding, self._decide, results, choice)

    @contextmanager
    def _admit(self, count: int) -> Iterator[None]:
        if count > self._capacity:
            raise LimitError(f"This server takes {self._capacity:,} problems at a time.")
        if self._admitted + count > self._capacity:
            raise BusyError("Too many problems are waiting. Try again in a few seconds.")
        self._admitted += count
        try:
            yield
        finally:
            self._admitted -= count

    async def _by_logic(self, problems: Sequence[Problem]) -> list[bytes | DenotaError]:
        """A batch queues a few problems at a time, so other callers take turns with it."""
        results: dict[int, bytes | DenotaError] = {}
        waiting = enumerate(problems)

        async def feed() -> None:
            for position, problem in waiting:
                try:
                    results[position] = await asyncio.wrap_future(self._logic.submit(problem))
                except DenotaError as error:
                    results[position] = error

        await asyncio.gather(*(feed() for _ in problems[: 2 * self._logic.size]))
        return [results[position] for position in range(len(problems))]

    def _prove(self, problems: Sequence[Problem], name: str) -> list[bytes | DenotaError]:
        with self._loading_prover:
            prover = self._prover(name)
        return [answer.model_dump_json().encode() for answer in prover.answer_all(problems)]

    def _decide(
        self, results: list[bytes | DenotaError], choice: Choice
    ) -> list[bytes | DenotaError]:
        with self._loading_stage:
            stage = self._second_stage(choice.engine, choice.pool, choice.classifier, self._access)
        answers = [Answer.model_validate_json(one) for one in results if isinstance(one, bytes)]
        decided = (answer.model_dump_json().encode() for answer in stage.decide(answers))
        return [next(decided) if isinstance(one, bytes) else one for one in results]

    def close(self) -> None:
        for threads in (self._proving, self._deciding):
            threads.shutdown(wait=False, cancel_futures=True)
        self._logic.close()
