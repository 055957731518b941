"""Every engine behind one call, for a server that has many callers at once."""

import asyncio
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from typing import TypeVar, get_args

from denota.core.access import Access
from denota.core.errors import BusyError, DenotaError, LimitError
from denota.rte.answer import Answer
from denota.rte.engines.choice import PROVERS, Choice, EngineName, load_prover
from denota.rte.engines.second_stage import second_stage
from denota.rte.problem import Problem
from denota.rte.serving.processes import LogicProcesses
from denota.rte.settings import EntailmentSettings

SLOW_THREADS = 4
TURN_PROBLEMS = 32

T = TypeVar("T")
Result = bytes | DenotaError


class _Lane:
    """One engine's queue and threads, so that its loading or its backlog holds up no other."""

    def __init__(self, engine: str, capacity: int) -> None:
        self.loading = threading.Lock()
        self.threads = ThreadPoolExecutor(SLOW_THREADS, engine)
        self._capacity, self._problems, self._requests = capacity, 0, 0

    @contextmanager
    def admit(self, count: int) -> Iterator[None]:
        """When the queue is full, a request still gets in if it is within an equal share."""
        if count > self._capacity:
            raise LimitError(f"This server takes {self._capacity:,} problems at a time.")
        room = self._capacity - self._problems
        share = (self._capacity + min(0, room)) // (self._requests + 1)
        if count > max(room, share):
            raise BusyError("Too many problems are waiting. Try again in a few seconds.")
        self._problems += count
        self._requests += 1
        try:
            yield
        finally:
            self._problems -= count
            self._requests -= 1

    async def in_turns(
        self, work: Callable[[Sequence[T]], list[Result]], items: Sequence[T]
    ) -> list[Result]:
        """A few at a time, so that batches take turns and a cancelled one stops."""
        run, results = asyncio.get_running_loop().run_in_executor, []
        for start in range(0, len(items), TURN_PROBLEMS):
            results += await run(self.threads, work, items[start : start + TURN_PROBLEMS])
        return results


class Service:
    """Engines load when they are first asked for. Call it from one event loop."""

    def __init__(self, settings: EntailmentSettings, access: Access) -> None:
        self._logic = LogicProcesses(settings)
        self._prover, self._second_stage = cache(load_prover), lru_cache(maxsize=8)(second_stage)
        self._access = access
        self._lanes = {
            name: _Lane(name, settings.entailment_queue) for name in get_args(EngineName)
        }

    async def answer_all(self, problems: Sequence[Problem], choice: Choice) -> list[Result]:
        """For each problem, its answer as JSON, or what went wrong with it alone.

        Cancelling the call drops the problems that have not begun.
        """
        lane, prover = self._lanes[choice.engine], choice.first_stage
        with lane.admit(len(problems)):
            if prover == "logic":
                results = await self._by_logic(problems)
            else:
                results = await self._lanes[prover].in_turns(partial(self._prove, prover), problems)
            if choice.engine in PROVERS:
                return results
            return await lane.in_turns(partial(self._decide, choice), results)

    async def _by_logic(self, problems: Sequence[Problem]) -> list[Result]:
        """A batch queues a few problems at a time, so other callers take turns with it."""
        results: dict[int, Result] = {}
        waiting = enumerate(problems)

        async def feed() -> None:
            for position, problem in waiting:
                try:
                    results[position] = await asyncio.wrap_future(self._logic.submit(problem))
                except DenotaError as error:
                    results[position] = error

        await asyncio.gather(*(feed() for _ in problems[: 2 * self._logic.size]))
        return [results[position] for position in range(len(problems))]

    def _prove(self, name: str, problems: Sequence[Problem]) -> list[Result]:
        with self._lanes[name].loading:
            prover = self._prover(name)
        return [answer.model_dump_json().encode() for answer in prover.answer_all(problems)]

    def _decide(self, choice: Choice, results: Sequence[Result]) -> list[Result]:
        with self._lanes[choice.engine].loading:
            stage = self._second_stage(choice.engine, choice.pool, choice.classifier, self._access)
        answers = [Answer.model_validate_json(one) for one in results if isinstance(one, bytes)]
        decided = (answer.model_dump_json().encode() for answer in stage.decide(answers))
        return [next(decided) if isinstance(one, bytes) else one for one in results]

    def close(self) -> None:
        for lane in self._lanes.values():
            lane.threads.shutdown(wait=False, cancel_futures=True)
        self._logic.close()
