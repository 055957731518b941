"""A gateway, two workers, Redis and SeaweedFS, with something broken in mid-job."""

import io
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import numpy as np
import pytest
import redis
from PIL import Image

from denota.core import Settings, Store
from denota.embedder import embed
from denota.gateway import Client
from tests.support.media import PHOTOS, SMALL_MODEL
from tests.support.processes import Gateway, Redis, Seaweed, Worker, find_program, wait_for

COUNT, HELD = 70, 40  # Three shards; the marked photo is in the middle of the second.


class Lab:
    def __init__(self, folder, stack):
        self.folder, self.jobs = folder, 0
        self.photos = folder / "photos"
        self.photos.mkdir()
        rocket = Image.open(PHOTOS / "rocket.jpg")
        for n in range(COUNT):
            rocket.crop((5 * n, 0, 5 * n + 200, 300)).save(file := io.BytesIO(), "JPEG")
            (self.photos / f"{n:02}.jpg").write_bytes(file.getvalue() + b"HOLD" * (n == HELD))
        clean = Settings(store=str(folder / "clean"))
        self.expected = embed(self.photos, "clean", model=SMALL_MODEL, settings=clean)

        self.s3 = stack.enter_context(Seaweed(folder / "s3"))
        self.redis = stack.enter_context(Redis(folder))
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        for name, value in self.s3.credentials.items():
            patch.setenv(name, value)
        env = {
            "DENOTA_STORE": "s3://denota/lab",
            "DENOTA_REDIS_URL": self.redis.url,
            "DENOTA_LEASE_SECONDS": "3",
            "DENOTA_ROOTS": str(folder),
            "DENOTA_ALLOWED_MODELS": SMALL_MODEL,
            "DENOTA_THREADS": "1",
        }
        hooked = env | {
            "PYTHONPATH": str(Path(__file__).parent / "hooks"),
            "FAULTS_FOLDER": str(folder),
        }
        self.workers = [stack.enter_context(Worker(folder, hooked, name)) for name in "ab"]
        self.gateway = stack.enter_context(Gateway(folder, env))
        self.store, self.client = Store(env["DENOTA_STORE"]), Client(self.gateway.url)
        self.broker = redis.Redis.from_url(self.redis.url)

    def submit(self, name=None, source=None):
        self.jobs += 1
        request = {"source": str(source or self.photos), "name": name or f"job{self.jobs}"}
        return self.client.submit("embed", model=SMALL_MODEL, **request)

    def holders(self):
        return [w for w in self.workers if (self.folder / f"held-{w.popen.pid}").exists()]

    @contextmanager
    def mid_job(self):
        """Yields a job that is stuck in its second shard, and the worker that has that shard."""
        self.store.delete_under("cache")
        for mark in self.folder.glob("held-*"):
            mark.unlink()
        (self.folder / "hold").touch()
        try:
            job = self.submit()
            yield job, wait_for(self.holders, "a worker to reach the marked photo")[0]
        finally:
            self.release()

    def release(self):
        (self.folder / "hold").unlink(missing_ok=True)

    def ended(self, job):
        return self.client.follow(job.id, timeout=150)

    def assert_finishes_clean(self, job):
        assert self.ended(job).state == "succeeded"
        space = self.client.space(job.request["name"])
        assert space.keys == self.expected.keys
        np.testing.assert_array_equal(space.vectors, self.expected.vectors)
        wait_for(lambda: not self.broker.scard("denota:outstanding:embed"), "no outstanding work")

    def assert_unpublished(self, job):
        assert job.request["name"] not in [space.name for space in self.client.spaces()]

    @contextmanager
    def step_put_off(self):
        def count():
            return sum(worker.log.read_text().count("step put off") for worker in self.workers)

        before = count()
        yield
        self.release()
        wait_for(lambda: count() > before, "a worker to meet the fault")
        assert httpx.get(f"{self.gateway.url}/readyz", timeout=30).status_code == 503

    def weed_shell(self, command):
        shell = [find_program("weed"), "shell", f"-master={self.s3.master}"]
        done = subprocess.run(
            shell, input=f"lock\n{command}\nunlock\n", capture_output=True, text=True, timeout=60
        )
        return done.stdout


@pytest.fixture(scope="module")
def lab(program, tmp_path_factory):
    program("redis-server"), program("weed")
    with ExitStack() as stack:
        yield Lab(tmp_path_factory.mktemp("lab"), stack)


def test_a_killed_workers_shard_is_done_by_another(lab):
    with lab.mid_job() as (job, worker):
        worker.kill()
        lab.assert_unpublished(job)
        assert lab.broker.sismember("denota:outstanding:embed", f"{job.id}/encode/1")
    lab.assert_finishes_clean(job)
    worker.start()


def test_a_stopped_worker_finishes_its_shard_first(lab):
    with lab.mid_job() as (job, worker):
        worker.popen.terminate()
    assert worker.popen.wait(timeout=120) == 0
    assert f'step done job="{job.id}" step="encode/1"' in worker.log.read_text()
    lab.assert_finishes_clean(job)
    worker.start()


def test_the_gateway_restarts(lab):
    with lab.mid_job() as (job, _):
        lab.gateway.kill()
        lab.gateway.start()
        lab.assert_unpublished(job)
    lab.assert_finishes_clean(job)


def test_redis_restarts_empty(lab):
    with lab.mid_job() as (job, _):
        lab.redis.kill()
        lab.release()
        wait_for(lambda: lab.store.exists(f"jobs/{job.id}/work/done/encode/1"), "the held shard")
        lab.redis.start()
    lab.assert_finishes_clean(job)


def test_the_store_goes_away_for_a_while(lab):
    with lab.mid_job() as (job, _), lab.step_put_off():
        lab.s3.kill()
    lab.s3.start()
    lab.assert_finishes_clean(job)


def test_the_store_fills_up(lab):
    lab.store.put("ballast", np.random.default_rng(0).bytes(3 << 20))
    with lab.mid_job() as (job, _), lab.step_put_off():
        lab.weed_shell("s3.bucket.quota -name=denota -op=set -sizeMB=1")
        wait_for(
            lambda: "to read only" in lab.weed_shell("s3.bucket.quota.enforce -apply"),
            "a full bucket",
        )
    lab.assert_unpublished(job)
    lab.weed_shell(
        "s3.bucket.quota -name=denota -op=set -sizeMB=1000\ns3.bucket.quota.enforce -apply"
    )
    lab.assert_finishes_clean(job)


def test_a_shard_runs_on_two_workers_at_once(lab):
    with lab.mid_job() as (job, _):

        def delivered_again():
            lab.broker.zadd(f"denota:job:{job.id}:steps", {"encode/1": 0})
            return len(lab.holders()) == 2

        wait_for(delivered_again, "the other worker to take the same shard")
    lab.assert_finishes_clean(job)


def test_a_file_that_crashes_the_decoder_fails_alone(lab):
    poison = lab.photos / "05-poison.jpg"
    poison.write_bytes((lab.photos / "05.jpg").read_bytes() + b"CRASH")
    try:
        lab.assert_finishes_clean(job := lab.submit())
    finally:
        poison.unlink()
    assert lab.ended(job).result["failures"] == [
        {"key": "05-poison.jpg", "reason": "this file crashes the decoder"}
    ]


def test_a_small_job_passes_a_large_one_and_their_race_for_a_name_mixes_nothing(lab):
    with lab.mid_job() as (large, _):
        small = lab.submit(large.request["name"], lab.photos / "00.jpg")
        assert lab.ended(small).state == "succeeded"
    assert "already named" in lab.ended(large).error
    space = lab.client.space(large.request["name"])
    np.testing.assert_array_equal(space.vectors, lab.expected.vectors[:1])
