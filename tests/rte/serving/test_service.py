import asyncio
import threading
from contextlib import closing

from denota.core.access import Access
from denota.rte import Problem
from denota.rte.engines.choice import Choice
from denota.rte.serving import service
from denota.rte.settings import EntailmentSettings

PROBLEM = Problem(("A dog runs.",), "A cat sleeps.")


def test_an_engine_that_is_fetching_its_model_holds_up_no_other(monkeypatch):
    fetching, fetched = threading.Event(), threading.Event()

    class Stage:
        def __init__(self, engine, *_options):
            if engine == "hybrid":
                fetching.set()
                fetched.wait(120)

        def decide(self, answers):
            return answers

    async def ask(engines):
        def answer(engine):
            return asyncio.create_task(engines.answer_all([PROBLEM], Choice(engine=engine)))

        waiting = [answer("hybrid") for _ in range(6)]
        await asyncio.to_thread(fetching.wait, 120)
        await asyncio.wait_for(asyncio.gather(answer("grounded"), answer("logic")), 60)
        assert not any(task.done() for task in waiting)
        fetched.set()
        return await asyncio.gather(*waiting)

    monkeypatch.setattr(service, "second_stage", Stage)
    settings = EntailmentSettings(entailment_queue=6, entailment_workers=1)
    with closing(service.Service(settings, Access())) as engines:
        assert len(asyncio.run(ask(engines))) == 6
