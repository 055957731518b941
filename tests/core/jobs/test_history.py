"""Listing, paging and deleting jobs, and a store with a damaged record."""

from datetime import UTC, datetime, timedelta
from typing import Literal

import pytest

from denota.core import Space, Store
from denota.core.errors import DamagedError, NotFoundError
from denota.core.jobs import Engine, JobRequest, run_job, single_step
from denota.core.retention import sweep


class Save(JobRequest):
    kind: Literal["one"] = "one"


def store_one(_request, context):
    return {"spaces": [context.publish(Space("s", ["a"], [[1]]), "s", True).summary()]}


@pytest.fixture
def engine():
    return Engine([single_step(Save, "embed", lambda *_: None, store_one)])


def run(engine, count):
    """The jobs' ids, newest first."""
    return [run_job(engine, Save())["job"] for _ in range(count)][::-1]


def paged(engine, size):
    pages = [engine.page(size)]
    while pages[-1].next:
        pages.append(engine.page(size, pages[-1].next))
    return [[job.id for job in page.jobs] for page in pages]


def test_jobs_are_paged_newest_first_and_deleted_without_their_spaces(engine, catalog):
    ids = run(engine, 5)
    assert paged(engine, 2) == [ids[:2], ids[2:4], ids[4:]]
    engine.delete(ids[0])
    assert paged(engine, 2) == [ids[1:3], ids[3:]]
    assert not [entry for entry in engine.store.entries() if ids[0] in entry.key]
    assert catalog.load("s").keys == ("a",)
    with pytest.raises(NotFoundError):
        engine.delete(ids[0])


def test_listing_the_newest_and_running_a_job_touch_no_older_job(engine, monkeypatch):
    *_, oldest = run(engine, 4)
    touched, entries, find = [], Store.entries, Store.find

    def noted_entries(store, prefix):
        found = list(entries(store, prefix))
        touched.extend(entry.key for entry in found)
        return found

    monkeypatch.setattr(Store, "entries", noted_entries)
    monkeypatch.setattr(Store, "find", lambda store, key: touched.append(key) or find(store, key))
    assert run(engine, 1) == [job.id for job in engine.statuses(1)]
    assert touched
    assert not [key for key in touched if oldest in key]


def test_a_store_with_no_index_gets_one(engine):
    ids = run(engine, 3)
    engine.store.delete_under("history")
    assert paged(engine, 2) == paged(engine, 2) == [ids[:2], ids[2:]]


def test_a_damaged_manifest_keeps_its_rows_until_it_is_deleted_or_replaced(catalog, settings):
    info = catalog.save(Space("s", ["a"], [[1]]))
    catalog.store.put("spaces/s.json", b"{}")
    with pytest.raises(DamagedError, match=r"spaces/s\.json"):
        catalog.load("s")
    sweep(catalog.store, settings, later := datetime.now(UTC) + timedelta(days=3))
    assert catalog.read(info).keys == ("a",)
    catalog.save(Space("s", ["b"], [[1]]), replace=True)
    sweep(catalog.store, settings, later)
    assert catalog.store.folders("vectors") == [catalog.info("s").version]


def test_empty_records_are_named_and_skipped_and_can_be_deleted(engine, catalog, denota):
    good, *bad = run(engine, 3)
    catalog.save(Space("broken", ["a"], [[1]]))
    keys = [f"jobs/{bad[0]}/job.json", f"jobs/{bad[1]}/outcome.json", "spaces/broken.json"]
    for key in keys:
        engine.store.put(key, b"")
    jobs, spaces = denota("jobs", "--json"), denota("spaces", "--json")
    assert [job["id"] for job in jobs.json["jobs"]] == [good]
    assert [space["name"] for space in spaces.json["spaces"]] == ["s"]
    assert all(key in jobs.stderr + spaces.stderr for key in keys)
    denota("clean")
    denota("spaces", "delete", "broken")
    denota("jobs", "delete", *bad)
    assert not any(map(engine.store.exists, keys))
    assert engine.page().damaged == []
