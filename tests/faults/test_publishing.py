"""What a job may publish when it is cancelled, paused or overtaken, and when the store fails."""

import signal
import subprocess
from contextlib import contextmanager
from os import killpg

import httpx
import numpy as np
import pytest

from denota.core import Space, write_vectors
from denota.core.errors import ConflictError
from tests.support.lab import WORDS, open_lab
from tests.support.processes import find_program, wait_for

ROWS = r"^vectors/\w+/vectors-0"
OLD = Space("old", ["old"], [[1]], {"method": "fuse"})  # A fusion replaces only another.
NEWER = Space("newer", ["newer"], [[2]])


@pytest.fixture(scope="module")
def on_folder(program, tmp_path_factory):
    program("redis-server")
    with open_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture(scope="module")
def on_s3(program, tmp_path_factory):
    program("redis-server"), program("weed")
    with open_lab(tmp_path_factory.mktemp("lab"), on_s3=True) as lab:
        yield lab


def late_steps(worker, job):
    """How often the worker has come to the end of the job's last step."""
    return sum(job.id in line and '"publish/0"' in line for line in worker.log.open())


@pytest.mark.parametrize("kind", ["embed", "import", "fuse", "train-words"])
def test_a_job_that_is_cancelled_while_it_writes_replaces_nothing(on_folder, kind):
    lab, text = on_folder, str(on_folder.folder / "words.txt")
    write_vectors(WORDS, file := lab.folder / "words.npz")
    request = {
        "embed": {"source": text, "model": "words"},
        "import": {"source": str(file)},
        "fuse": {"spaces": ["words", "words"]},
        "train-words": {"corpus": [text], "min_count": 1, "epochs": 1, "dims": 2},
    }[kind]
    lab.catalog.save(OLD, name := lab.new_name())
    with lab.holding(ROWS):
        job = lab.client.submit(kind, name=name, replace=True, **request)
        lab.holder()
        assert lab.client.cancel(job).state == "cancelled"
    wait_for(lambda: not lab.unpublished_rows(), "the step to finish and clear up")
    assert lab.client.space(name).keys == OLD.keys


@pytest.mark.parametrize("store", ["on_folder", "on_s3"])
def test_a_paused_worker_does_not_overwrite_a_newer_space(request, store):
    lab = request.getfixturevalue(store)
    lab.catalog.save(OLD, name := lab.new_name())
    with lab.holding(ROWS, "pause"):
        job, paused = lab.look_up(name, replace=True), lab.holder()
    try:
        assert lab.ended(job).state == "succeeded"
        assert lab.client.space(name).keys == WORDS.keys
        lab.catalog.save(NEWER, name, replace=True)
    finally:
        killpg(paused.popen.pid, signal.SIGCONT)
    wait_for(lambda: late_steps(paused, job), "the paused worker to go on")
    assert lab.client.space(name).keys == NEWER.keys
    wait_for(lambda: not lab.unpublished_rows(), "its rows to be deleted")


def test_of_two_jobs_that_replace_a_space_the_later_request_stands(on_folder):
    lab, name = on_folder, on_folder.new_name()
    (one := lab.folder / "one.txt").write_text("w1")
    with lab.holding(ROWS):
        earlier = lab.look_up(name, replace=True)
        lab.holder()
        assert lab.ended(lab.look_up(name, replace=True, source=str(one))).state == "succeeded"
    assert lab.ended(earlier).error_status == 409
    with pytest.raises(ConflictError, match="already named"):
        lab.client.retry(earlier)
    assert lab.client.space(name).keys == ("w1",)


@contextmanager
def step_put_off(lab):
    def count():
        return sum(worker.log.read_text().count("step put off") for worker in lab.workers)

    with lab.holding("/done/encode/"):
        job = lab.look_up()
        lab.holder()
        before = count()
        yield job
    wait_for(lambda: count() > before, "a worker to meet the fault")
    assert httpx.get(f"{lab.gateway.url}/readyz", timeout=30).status_code == 503


def assert_finishes_clean(lab, job):
    assert lab.ended(job).state == "succeeded"
    np.testing.assert_array_equal(lab.client.space(job.request["name"]).vectors, WORDS.vectors)
    wait_for(lambda: not lab.broker.scard("denota:outstanding:embed"), "no outstanding work")


def test_the_store_goes_away_for_a_while(on_s3):
    with step_put_off(on_s3) as job:
        on_s3.s3.kill()
    on_s3.s3.start()
    assert_finishes_clean(on_s3, job)


def test_the_store_fills_up(on_s3):
    def weed(command):
        shell = [find_program("weed"), "shell", f"-master={on_s3.s3.master}"]
        script = f"lock\n{command}\nunlock\n"
        return subprocess.run(
            shell, input=script, capture_output=True, text=True, timeout=60
        ).stdout

    on_s3.store.put("ballast", np.random.default_rng(0).bytes(3 << 20))
    with step_put_off(on_s3) as job:
        weed("s3.bucket.quota -name=denota -op=set -sizeMB=1")
        wait_for(lambda: "to read only" in weed("s3.bucket.quota.enforce -apply"), "a full bucket")
    assert job.request["name"] not in on_s3.catalog.names()
    weed("s3.bucket.quota -name=denota -op=set -sizeMB=1000\ns3.bucket.quota.enforce -apply")
    assert_finishes_clean(on_s3, job)
