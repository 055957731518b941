"""A gateway and its workers, with the hooks by which the fault tests stop them."""

import json
from contextlib import ExitStack, contextmanager

import pytest
import redis

from denota.core import Catalog, Space, Store
from denota.gateway import Client
from tests.support.processes import ROOT, Gateway, Redis, Seaweed, Worker, wait_for

WORDS = Space("words", (f"w{n}" for n in range(600)), [[n + 1, n % 7] for n in range(600)])


class Lab:
    """With no `workers`, there is no Redis either, and the gateway runs the jobs."""

    def __init__(self, folder, stack, workers, on_s3, env):
        self.folder, self.jobs = folder, 0
        self.env = env | {
            "DENOTA_STORE": "s3://denota/lab" if on_s3 else str(folder / "store"),
            "DENOTA_LEASE_SECONDS": "3",
            "DENOTA_ROOTS": str(folder),
            "DENOTA_THREADS": "1",
            "DENOTA_DEVICE": "cpu",
            "PYTHONPATH": str(ROOT / "tests/faults/hooks"),
            "FAULTS_FOLDER": str(folder),
        }
        if on_s3:
            self.s3 = stack.enter_context(Seaweed(folder / "s3"))
            patch = stack.enter_context(pytest.MonkeyPatch.context())
            for name, value in self.s3.credentials.items():
                patch.setenv(name, value)
        if workers:
            self.redis = stack.enter_context(Redis(folder))
            self.env["DENOTA_REDIS_URL"] = self.redis.url
            self.broker = redis.Redis.from_url(self.redis.url)
        self.workers = [stack.enter_context(Worker(folder, self.env, n)) for n in "ab"[:workers]]
        self.gateway = stack.enter_context(Gateway(folder, self.env))
        self.store, self.client = Store(self.env["DENOTA_STORE"]), Client(self.gateway.url)
        self.catalog = Catalog(self.store)
        self.catalog.save(WORDS)
        (folder / "words.txt").write_text("\n".join(WORDS.keys))

    def new_name(self):
        self.jobs += 1
        return f"job{self.jobs}"

    def look_up(self, name=None, **options):
        """A job of several shards that needs no network's weights."""
        request = {"source": str(self.folder / "words.txt"), "model": "words", **options}
        return self.client.submit("embed", name=name or self.new_name(), **request)

    def holders(self):
        processes = [*self.workers, self.gateway]
        return [one for one in processes if (self.folder / f"held-{one.popen.pid}").exists()]

    @contextmanager
    def holding(self, write=None, fate="hold"):
        """Sets the hooks for a while. `write` is a pattern of the store's keys."""
        for mark in self.folder.glob("held-*"):
            mark.unlink()
        (self.folder / "hold").touch()
        if write:
            (self.folder / "set").write_text(json.dumps([write, fate]))
            (self.folder / "set").replace(self.folder / "trap")
        try:
            yield
        finally:
            self.release()

    def holder(self):
        return wait_for(self.holders, "a process to reach the hook")[0]

    def release(self):
        for name in ("trap", "hold"):
            (self.folder / name).unlink(missing_ok=True)

    def ended(self, job, seconds=150):
        return self.client.follow(job.id, timeout=seconds)

    def unpublished_rows(self):
        folders = {entry.key.rpartition("/")[0] for entry in self.store.entries("vectors")}
        return folders - {info.data for info in self.catalog.infos()}


@contextmanager
def open_lab(folder, workers=2, on_s3=False, **env):
    with ExitStack() as stack:
        yield Lab(folder, stack, workers, on_s3, env)
