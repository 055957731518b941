"""A job's spaces appear all or none, whatever happens between two of their writes."""

from datetime import UTC, datetime, timedelta
from typing import Literal

import pytest

from denota.core import Catalog, Space
from denota.core.access import Access
from denota.core.errors import ConflictError, InputError, UnavailableError
from denota.core.jobs import Engine, JobKind, JobRequest, Stage, dispatch, run_job, single_step
from denota.core.jobs.embedded import Embedded
from denota.core.jobs.ledger import Step
from denota.core.retention import sweep
from tests.support.processes import wait_for


class Pair(JobRequest):
    kind: Literal["pair"] = "pair"
    replace: bool = False
    error: Literal["", "input", "outage"] = ""


class Parent(JobRequest):
    kind: Literal["parent"] = "parent"
    child: Pair = Pair()
    required: bool = True


def space(key):
    return Space("s", [key], [[1]])


def check(request, context):
    for name in "ab":
        context.check_name(name, request.replace)


def store_two(request, context):
    if request.error:
        raise (InputError if request.error == "input" else UnavailableError)("no good")
    return {"spaces": [context.publish(space("job"), n, request.replace).summary() for n in "ab"]}


def delegate(request, context, stage, _shard):
    child = context.delegate(request.child, request.required)
    return {"child": context.result_of(child)} if stage == "after" and request.required else {}


@pytest.fixture
def engine():
    stages = [Stage(name="before"), Stage(name="after")]
    parent = JobKind(Parent, "analysis", lambda *_: None, lambda *_: stages, delegate)
    return Engine([single_step(Pair, "embed", check, store_two), parent])


@pytest.fixture
def written(engine, catalog):
    """A job that has written its rows, and is to replace `a`."""
    catalog.save(space("old"), "a")
    job = engine.create(Pair(replace=True))
    for stage in ("plan", "run"):
        engine.run_step(job.id, Step(stage, 0))
    return job.id


@pytest.fixture
def before_publishing(monkeypatch):
    """Calls `act` once, just before a name is given to its rows."""

    def arrange(name, act):
        acts, apply = {name: act}, Catalog.apply

        def interrupted(self, change):
            acts.pop(change.new.name, lambda: None)()
            apply(self, change)

        monkeypatch.setattr(Catalog, "apply", interrupted)

    return arrange


def contents(catalog):
    assert len(catalog.store.folders("vectors")) == len(catalog.names())
    return {name: catalog.load(name).keys[0] for name in catalog.names()}


def test_losing_the_second_name_puts_the_first_back(engine, catalog, written, before_publishing):
    before_publishing("b", lambda: catalog.save(space("other"), "b"))
    assert engine.finish(written).error_status == 409
    assert contents(catalog) == {"a": "old", "b": "other"}
    catalog.delete("b")
    assert engine.finish(engine.again(written, Access()).id).state == "succeeded"
    assert contents(catalog) == {"a": "job", "b": "job"}


def test_a_cancel_that_comes_too_late_finishes_the_job(engine, catalog, written, before_publishing):
    def die():
        raise KeyboardInterrupt

    before_publishing("b", die)
    with pytest.raises(KeyboardInterrupt):
        engine.finish(written)
    assert engine.cancel(written).state == "succeeded"
    assert contents(catalog) == {"a": "job", "b": "job"}


@pytest.mark.parametrize("forgotten", [False, True])
@pytest.mark.parametrize("later", [{"b": "newer"}, {}])
def test_a_process_paused_in_mid_publishing_changes_nothing(
    engine, catalog, written, before_publishing, later, forgotten
):
    def meanwhile():
        assert engine.finish(written).state == "succeeded"
        catalog.delete("b")
        for name, key in later.items():
            catalog.save(space(key), name)
        if forgotten:
            engine.delete(written)

    before_publishing("b", meanwhile)
    engine.next_steps(written)
    assert contents(catalog) == {"a": "job"} | later


def test_a_retry_replaces_its_own_space_and_no_other(engine, catalog):
    catalog.save(space("older"), "other")
    job = run_job(engine, Pair())["job"]
    catalog.save(space("newer"), "b", replace=True)
    with pytest.raises(ConflictError):
        engine.again(job, Access())
    catalog.delete("b")
    assert engine.finish(engine.again(job, Access()).id).state == "succeeded"


def test_clean_up_spares_the_rows_of_a_job_that_can_resume(engine, catalog, settings, written):
    sweep(engine.store, settings, datetime.now(UTC) + timedelta(days=3))
    engine.finish(written)
    assert contents(catalog) == {"a": "job", "b": "job"}


@pytest.fixture(params=["command", "server"])
def run(request, engine):
    if request.param == "command":
        yield engine.finish
        return
    dispatcher = Embedded(engine)
    yield lambda job_id: dispatcher.submit(job_id) or dispatcher.wait(job_id, timeout=60)
    dispatcher.close()


def test_a_job_waits_for_what_it_delegates_and_fails_with_it(engine, run):
    failed = run(engine.create(Parent(child=Pair(error="input"))).id)
    assert (failed.error, failed.error_status) == ("no good", 422)
    assert run(engine.create(Parent(child=Pair(error="input"), required=False)).id).error is None
    result = run(engine.create(Parent()).id).result["child"]
    assert [made["name"] for made in result["spaces"]] == ["a", "b"]
    assert run(engine.create(Parent()).id).error_status == 409
    assert run(engine.create(Parent(required=False)).id).state == "succeeded"


def test_cancelling_a_job_cancels_what_it_delegated(engine):
    job = engine.create(Parent())
    for stage in ("plan", "before"):
        engine.run_step(job.id, Step(stage, 0))
    (child,) = engine.next_steps(job.id)
    engine.cancel(job.id)
    assert engine.ledger(child).status().state == "cancelled"


def test_an_outage_that_never_ends_fails_the_job_at_last(engine, monkeypatch):
    monkeypatch.setattr(dispatch, "PATIENCE_SECONDS", 0)
    dispatcher, job = Embedded(engine), engine.create(Pair(error="outage"))
    dispatcher.submit(job.id)
    assert wait_for(engine.ledger(job.id).outcome, "the job").error_status == 503
    dispatcher.close()
