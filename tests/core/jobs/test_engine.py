from datetime import UTC, datetime, timedelta
from io import BytesIO
from typing import Literal

import pytest

from denota.core import Space
from denota.core.errors import ConflictError, InputError, UnavailableError
from denota.core.jobs import Engine, JobKind, JobRequest, Stage, run_job
from denota.core.jobs.embedded import Embedded
from denota.core.jobs.ledger import Step
from denota.core.retention import sweep
from denota.core.uploads import save_upload
from tests.support.processes import wait_for


class Count(JobRequest):
    kind: Literal["count"] = "count"
    shards: int = 3
    source: str = ""


class Counting:
    """A kind of job that notes each step, and does what `on` says at some."""

    def __init__(self):
        self.ran, self.on = [], {}
        self.engine = Engine([JobKind(Count, "embed", lambda *_: None, self.plan, self.run)])

    def plan(self, request, _context):
        return [Stage(name="map", shards=request.shards, items=request.shards), Stage(name="sum")]

    def run(self, request, context, stage, shard):
        self.on.pop((stage, shard), lambda _context: None)(context)
        self.ran.append((request.shards, stage, shard))
        if stage == "map":
            return {"n": shard}
        return {
            "sum": sum(context.ledger.result(Step("map", n))["n"] for n in range(request.shards))
        }


def raising(error):
    def act(_context):
        raise error

    return act


@pytest.fixture
def counting():
    return Counting()


@pytest.mark.parametrize("error", [KeyboardInterrupt(), UnavailableError("down")])
def test_an_interrupted_job_resumes_without_redoing_a_shard(counting, error):
    engine, counting.on["map", 1] = counting.engine, raising(error)
    job = engine.create(Count())
    with pytest.raises(type(error)):
        engine.finish(job.id)
    assert (engine.ledger(job.id).status().state, engine.ledger(job.id).status().done) == (
        "interrupted",
        1,
    )
    assert engine.finish(job.id).result == {"sum": 3}
    assert [shard for _, stage, shard in counting.ran if stage == "map"] == [0, 1, 2]
    assert list(engine.store.entries(f"jobs/{job.id}/work")) == []


def test_a_steps_error_fails_the_job_and_reaches_the_caller(counting):
    counting.on["map", 0] = raising(InputError("no good"))
    with pytest.raises(InputError, match="no good"):
        run_job(counting.engine, Count())
    assert [status.state for status in counting.engine.statuses()] == ["failed"]


def test_running_out_of_memory_is_named(counting):
    counting.on["map", 0] = raising(MemoryError())
    assert (
        "map/0 ran out of memory"
        in counting.engine.finish(counting.engine.create(Count()).id).error
    )


def test_a_cancelled_job_runs_no_further(counting):
    counting.on["map", 0] = lambda context: counting.engine.cancel(context.job.id)
    with pytest.raises(ConflictError, match="cancelled"):
        run_job(counting.engine, Count())
    assert counting.ran == [(3, "map", 0)]


def test_a_step_that_keeps_killing_its_process_fails_the_job(counting):
    engine = counting.engine
    job = engine.create(Count())
    engine.store.put_json(engine.ledger(job.id).work_key("crashes/map/0"), 4)
    assert "killed its process 4 times" in engine.finish(job.id).error


def test_an_idempotency_key_belongs_to_one_request(counting):
    create = counting.engine.create
    assert create(Count(), None, "k") == create(Count(), None, "k")
    with pytest.raises(ConflictError):
        create(Count(shards=4), None, "k")


def test_a_small_job_does_not_wait_for_a_large_one(counting):
    engine, dispatcher = counting.engine, Embedded(counting.engine)
    large, small = engine.create(Count(shards=50)), engine.create(Count(shards=1))
    counting.on["map", 2] = lambda _context: dispatcher.submit(small.id)
    dispatcher.submit(large.id)
    assert dispatcher.wait(large.id).result == {"sum": 1225}
    dispatcher.close()
    assert counting.ran.index((1, "sum", 0)) < 10


def test_clean_up_spares_what_is_needed_and_what_is_not_ours(counting, catalog, settings):
    engine, store = counting.engine, counting.engine.store
    catalog.save(Space("kept", ["a"], [[1]]))
    used, unused = (save_upload(store, [("a.txt", BytesIO(b"a"))]) for _ in range(2))
    waiting, abandoned = engine.create(Count(source=used.source)), engine.create(Count())
    engine.ledger(waiting.id).activate()
    engine.run_step(abandoned.id, Step("map", 0))
    junk = [f"cache/{'a' * 24}/aa/{'a' * 62}", f"vectors/{'b' * 16}/vectors-0.npy"]
    junk += [f"studies/{'c' * 64}.json", f"jobs/{'d' * 16}/work/done/run/0"]
    foreign = [
        "studies/mine.json",
        "jobs/2020/work/cv.pdf",
        "cache/notes.txt",
        "uploads/holiday/1",
        "vectors/glove.txt",
    ]
    for key in junk + foreign:
        store.put(key, b"x")

    assert not any(sweep(store, settings).values())
    assert all(sweep(store, settings, datetime.now(UTC) + timedelta(days=100)).values())
    assert not any(map(store.exists, [*junk, unused.key(0)]))
    assert all(map(store.exists, [*foreign, used.key(0)]))
    assert catalog.load("kept")["a"] == 1
    assert engine.ledger(abandoned.id).status().state == "cancelled"


def test_an_unreadable_job_holds_up_no_other(counting):
    engine, dispatcher = counting.engine, Embedded(counting.engine)
    engine.ledger("0" * 16).activate()
    engine.ledger(job_id := engine.create(Count()).id).activate()
    dispatcher.reconcile()
    assert wait_for(engine.ledger(job_id).outcome, "the job").state == "succeeded"
    dispatcher.close()
