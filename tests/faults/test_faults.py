"""A gateway, two workers, Redis and a folder, with something broken in mid-job."""

import io
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image

from denota.core import Settings, Space
from denota.embedder import embed
from tests.support.lab import open_lab
from tests.support.media import PHOTOS, SMALL_MODEL
from tests.support.processes import wait_for

COUNT, HELD = 70, 40  # Three shards; the marked photo is in the middle of the second.


@pytest.fixture(scope="module")
def lab(program, tmp_path_factory):
    program("redis-server")
    folder = tmp_path_factory.mktemp("lab")
    (photos := folder / "photos").mkdir()
    rocket = Image.open(PHOTOS / "rocket.jpg")
    for n in range(COUNT):
        rocket.crop((5 * n, 0, 5 * n + 200, 300)).save(file := io.BytesIO(), "JPEG")
        (photos / f"{n:02}.jpg").write_bytes(file.getvalue() + b"HOLD" * (n == HELD))
    clean = Settings(store=str(folder / "clean"), device="cpu")
    expected = embed(photos, "clean", model=SMALL_MODEL, settings=clean)
    with open_lab(folder, DENOTA_ALLOWED_MODELS=SMALL_MODEL) as lab:
        lab.photos, lab.expected = photos, expected
        yield lab


def submit(lab, name=None, source=None, **options):
    request = {"source": str(source or lab.photos), "name": name or lab.new_name(), **options}
    return lab.client.submit("embed", model=SMALL_MODEL, **request)


@contextmanager
def mid_job(lab):
    """Yields a job that is stuck in its second shard, and the worker that has that shard."""
    lab.store.delete_under("cache")
    with lab.holding():
        yield submit(lab), lab.holder()


def assert_finishes_clean(lab, job):
    assert lab.ended(job).state == "succeeded"
    space = lab.client.space(job.request["name"])
    assert space.keys == lab.expected.keys
    np.testing.assert_array_equal(space.vectors, lab.expected.vectors)
    wait_for(lambda: not lab.broker.scard("denota:outstanding:embed"), "no outstanding work")


def test_a_killed_workers_shard_is_done_by_another(lab):
    with mid_job(lab) as (job, worker):
        worker.kill()
        assert job.request["name"] not in lab.catalog.names()
        assert lab.broker.sismember("denota:outstanding:embed", f"{job.id}/encode/1")
    assert_finishes_clean(lab, job)
    worker.start()


def test_a_stopped_worker_finishes_its_shard_first(lab):
    with mid_job(lab) as (job, worker):
        worker.popen.terminate()
    assert worker.popen.wait(timeout=120) == 0
    assert f'step done job="{job.id}" step="encode/1"' in worker.log.read_text()
    assert_finishes_clean(lab, job)
    worker.start()


def test_the_gateway_restarts(lab):
    with mid_job(lab) as (job, _):
        lab.gateway.kill()
        lab.gateway.start()
        assert job.request["name"] not in lab.catalog.names()
    assert_finishes_clean(lab, job)


def test_redis_restarts_empty(lab):
    with mid_job(lab) as (job, _):
        lab.redis.kill()
        lab.release()
        wait_for(lambda: lab.store.exists(f"jobs/{job.id}/work/done/encode/1"), "the held shard")
        lab.redis.start()
    assert_finishes_clean(lab, job)


def test_a_shard_runs_on_two_workers_at_once(lab):
    with mid_job(lab) as (job, _):

        def delivered_again():
            lab.broker.zadd(f"denota:job:{job.id}:steps", {"encode/1": 0})
            return len(lab.holders()) == 2

        wait_for(delivered_again, "the other worker to take the same shard")
    assert_finishes_clean(lab, job)


def test_a_file_that_crashes_the_decoder_fails_alone(lab):
    poison = lab.photos / "05-poison.jpg"
    poison.write_bytes((lab.photos / "05.jpg").read_bytes() + b"CRASH")
    try:
        assert_finishes_clean(lab, job := submit(lab))
    finally:
        poison.unlink()
    assert lab.ended(job).result["failures"] == [
        {"key": "05-poison.jpg", "reason": "this file crashes the decoder"}
    ]


def test_a_small_job_passes_a_large_one_and_their_race_for_a_name_mixes_nothing(lab):
    with mid_job(lab) as (large, _):
        small = submit(lab, large.request["name"], lab.photos / "00.jpg")
        assert lab.ended(small).state == "succeeded"
    assert "already named" in lab.ended(large).error
    space = lab.client.space(large.request["name"])
    np.testing.assert_array_equal(space.vectors, lab.expected.vectors[:1])


def test_a_job_that_loses_one_layers_name_publishes_neither_and_can_run_again(lab):
    with lab.holding("^vectors/"):
        job = submit(lab, "two", lab.photos / "00.jpg", layers=["layer1", "layer2"])
        lab.holder()
        lab.catalog.save(Space("two.layer2", ["other"], [[1]]))
    assert lab.ended(job).error_status == 409
    assert "two.layer1" not in lab.catalog.names()
    lab.client.delete("two.layer2")
    made = lab.client.wait(lab.client.retry(job))["spaces"]
    assert [lab.client.info(space["name"]).dims for space in made] == [64, 128]
