"""Timing whole commands, and watching the memory of a small cluster."""

import json
import os
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
import redis

from tests.support.processes import DENOTA, Redis, Worker, wait_for

Env = dict[str, str]


def timed(command: Sequence[object], env: Env | None = None) -> float:
    """Seconds from starting a command to its exit."""
    started = time.perf_counter()
    done = subprocess.run(
        list(map(str, command)), env=os.environ | (env or {}), capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(done.stderr)
    return time.perf_counter() - started


def embed(source: Path, env: Env, *options: object) -> float:
    return timed([*DENOTA, "embed", source, "--name", "out", "--replace", *options], env)


def report(what: str, **figures: float) -> None:
    rounded = {name: round(value, 3) for name, value in figures.items()}
    print(f"{what:<52}{json.dumps(rounded)}", flush=True)


def subset(files: Sequence[Path], folder: Path) -> Path:
    """A manifest of some files."""
    manifest = folder / f"{len(files)}-files.tsv"
    manifest.write_text("path\n" + "".join(f"{file}\n" for file in files))
    return manifest


@dataclass
class Cluster:
    """`env` points a command at the cluster. The peaks are in MB."""

    env: Env
    worker_peak: float = 0
    redis_peak: float = 0


@contextmanager
def cluster(
    folder: Path, env: Env, threads: Sequence[int], watch: bool = True
) -> Iterator[Cluster]:
    """Redis, an empty store, and an idle worker for each entry of `threads`."""
    with ExitStack() as stack:
        server = stack.enter_context(Redis(folder))
        env = env | {"DENOTA_STORE": str(folder / "store"), "DENOTA_REDIS_URL": server.url}
        workers = [
            stack.enter_context(Worker(folder, env | {"DENOTA_THREADS": str(count)}, f"worker-{n}"))
            for n, count in enumerate(threads)
        ]
        client = redis.Redis.from_url(server.url)
        wait_for(
            lambda: sum(c["cmd"] == "brpop" for c in client.client_list()) == len(workers),
            "workers",
        )
        found, stop = Cluster(env), threading.Event()
        parents = [psutil.Process(worker.popen.pid) for worker in workers]

        def sample() -> None:
            children = [child for parent in parents for child in parent.children()]
            while watch and not stop.wait(0.1):
                with suppress(psutil.Error):
                    largest = max(child.memory_info().rss for child in children)
                    found.worker_peak = max(found.worker_peak, largest / 1e6)
                found.redis_peak = max(found.redis_peak, client.info("memory")["used_memory"] / 1e6)

        watcher = threading.Thread(target=sample)
        watcher.start()
        stack.callback(watcher.join)
        stack.callback(stop.set)
        yield found
