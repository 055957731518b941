"""Steps that hang, wait or are interrupted, with one worker or none, so that nothing else helps."""

import os
import subprocess
import sys
import time

import httpx
import pytest

from denota.core.jobs import alive
from tests.support.lab import WORDS, open_lab
from tests.support.processes import DENOTA, Process, wait_for

SHARD = "/done/encode/"


@pytest.fixture(scope="module")
def with_worker(program, tmp_path_factory):
    program("redis-server")
    with open_lab(tmp_path_factory.mktemp("lab"), 1, DENOTA_STALL_SECONDS="12") as lab:
        yield lab


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    with open_lab(tmp_path_factory.mktemp("lab"), 0) as lab:
        yield lab


@pytest.fixture(params=["with_worker", "alone"])
def lab(request):
    return request.getfixturevalue(request.param)


def crashes(lab, job):
    markers = lab.store.entries(f"jobs/{job.id}/work/crashes/encode")
    done = {one.key.rpartition("/")[2] for one in lab.store.entries(f"jobs/{job.id}/work/done")}
    return [one.key for one in markers if one.key.rpartition("/")[2] not in done]


def test_cancelling_a_hung_step_frees_its_queue(lab):
    with lab.holding(SHARD):
        hung = lab.look_up()
        lab.holder()
        lab.client.cancel(hung)
        assert lab.ended(lab.look_up(), 60).state == "succeeded"


def test_cancelling_a_step_that_keeps_pythons_lock_frees_its_worker(with_worker):
    with with_worker.holding(SHARD, "freeze"):
        frozen = with_worker.look_up()
        with_worker.holder()
    with_worker.client.cancel(frozen)
    assert with_worker.ended(with_worker.look_up(), 60).state == "succeeded"


def test_a_step_that_makes_no_progress_fails_its_job(with_worker):
    with with_worker.holding(SHARD):
        assert "made no progress" in with_worker.ended(with_worker.look_up(), 60).error


def test_a_step_that_meets_an_outage_waits_says_why_and_never_goes_backwards(lab):
    seen = []

    def status():
        seen.append(lab.client.job(job))
        return seen[-1]

    with lab.holding("/done/encode/1$", "outage"):
        job = lab.look_up()
        assert wait_for(lambda: status().waiting, "the reason") == "The hub answered 429."
        assert lab.client.jobs(1)[0].progress == status().progress > 0
    wait_for(lambda: status().ended, "the job")
    assert (seen[-1].state, seen[-1].progress, seen[-1].waiting) == ("succeeded", 1, None)
    counts = [one.done for one in seen if one.stage == "encode"]
    for series in (counts, [one.progress for one in seen]):
        assert series == sorted(series)


def test_being_told_to_stop_is_not_counted_as_a_crash(lab):
    with lab.holding("/done/encode/1$"):
        job, process = lab.look_up(), lab.holder()
        assert crashes(lab, job)
        process.popen.terminate()
        wait_for(lambda: not crashes(lab, job), "the count to be taken back", 30)
        process.kill()  # As an orchestrator does when the grace period is over.
    process.start()
    assert lab.ended(job).state == "succeeded"


def test_an_interrupted_commands_job_says_so_and_the_server_resumes_it(alone, running):
    source = alone.folder / "words.txt"
    command = [*DENOTA, "embed", source, "--name", "resumed", "--model", "words"]
    with alone.holding("/done/encode/1$"):
        process = running(Process(command, alone.folder / "command.log", alone.env))
        wait_for((alone.folder / f"held-{process.popen.pid}").exists, "the command's shard")
        (job,) = alone.client.jobs(1)
        assert job.state == "running"
        assert process.terminate() == -15
    assert (alone.client.job(job).state, crashes(alone, job)) == ("interrupted", [])
    alone.client.wait(alone.client.resume(job))
    assert alone.client.space("resumed").keys == WORDS.keys


def test_a_worker_shows_that_it_is_alive_even_while_redis_is_away(with_worker, monkeypatch):
    (worker,) = with_worker.workers
    monkeypatch.setenv("DENOTA_ALIVE_FILE", str(worker.alive_file))
    with_worker.redis.kill()
    wait_for(lambda: "Cannot connect" in worker.log.read_text(), "the worker to notice")
    os.utime(worker.alive_file, (0, 0))
    wait_for(lambda: alive.check() is None, "a beat without Redis", 30)
    with_worker.redis.start()
    assert with_worker.ended(with_worker.look_up()).state == "succeeded"
    os.utime(worker.alive_file, (0, 0))
    wait_for(lambda: alive.check() is None, "a beat with Redis", 30)

    worker.kill()
    os.utime(worker.alive_file, (0, time.time() - 61))
    probe = subprocess.run([sys.executable, "-m", alive.__name__], capture_output=True, text=True)
    assert (probe.returncode, "has been silent" in probe.stderr) == (1, True)
    worker.start()


def test_a_worker_that_cannot_start_exits_and_never_looks_alive(redis_server, tmp_path):
    script = """
from denota.core import Settings
from denota.core.errors import InputError
from denota.core.jobs import JobKind, JobRequest
from denota.core.jobs.worker import work
def start(_engine):
    raise InputError("There is no GPU.")
kind = JobKind(JobRequest, "embed", print, print, print, start=start)
raise SystemExit(work([kind], Settings(), ["embed"]))
"""
    env = {"DENOTA_REDIS_URL": redis_server.url, "DENOTA_ALIVE_FILE": str(tmp_path / "alive")}
    done = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | env, capture_output=True, timeout=100
    )
    assert (done.returncode, b"There is no GPU." in done.stderr) == (1, True)
    assert not (tmp_path / "alive").exists()


def test_a_job_is_deleted_only_once_it_has_ended(alone):
    with alone.holding(SHARD):
        job = alone.look_up()
        alone.holder()
        assert httpx.delete(f"{alone.gateway.url}/v1/jobs/{job.id}/record").status_code == 409
        alone.client.cancel(job)
        alone.client.delete_job(job)
    assert alone.ended(alone.look_up()).state == "succeeded"
    assert list(alone.store.entries(f"jobs/{job.id}")) == []
