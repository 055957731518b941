"""How many small photos a second one worker takes from a bucket that answers after 20 ms.

The store is in the same bucket, behind the same delay, and the network is a tiny one, so that only
feeding it counts. The time runs from submitting the job to its stored space. The S3 server and the
delay share the worker's cores.
"""

import argparse
import asyncio
import io
import os
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import psutil
import timm
import uvloop
from PIL import Image

from benchmarks.harness import Env, report, timed
from denota.core.store import Store
from tests.support.models import image_model
from tests.support.processes import DENOTA, Process, Redis, Seaweed, free_ports

SIDE = 32
ALMOST_FREE = {"img_size": SIDE, "patch_size": 16, "embed_dim": 8, "depth": 1, "num_heads": 1}


class _Server(asyncio.Protocol):
    """The S3 server's side of a connection. Its answers go straight back."""

    def __init__(self, caller: asyncio.Transport) -> None:
        self._caller = caller

    def data_received(self, data: bytes) -> None:
        if not self._caller.is_closing():
            self._caller.write(data)

    def connection_lost(self, _error: Exception | None) -> None:
        self._caller.close()


class _Caller(asyncio.Protocol):
    """The client's side. What it sends waits in line, which keeps it in order."""

    requests = 0

    def __init__(self, port: int, delay: float) -> None:
        self._port, self._delay = port, delay
        self._line: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

    def connection_made(self, transport: Any) -> None:
        self._task = asyncio.ensure_future(self._forward(transport))

    def data_received(self, data: bytes) -> None:
        _Caller.requests += data.startswith((b"GET /", b"PUT /", b"HEAD /", b"POST /", b"DELETE /"))
        self._line.put_nowait((time.monotonic() + self._delay, data))

    def connection_lost(self, _error: Exception | None) -> None:
        self._task.cancel()

    async def _forward(self, caller: asyncio.Transport) -> None:
        loop = asyncio.get_running_loop()
        server, _ = await loop.create_connection(lambda: _Server(caller), "127.0.0.1", self._port)
        with closing(server):
            while True:
                due, data = await self._line.get()
                await asyncio.sleep(due - time.monotonic())
                if not server.is_closing():
                    server.write(data)


@contextmanager
def delayed(endpoint: str, seconds: float) -> Iterator[str]:
    """The URL of a proxy that holds back each request."""
    loop, (port,), behind = uvloop.new_event_loop(), free_ports(1), int(endpoint.split(":")[-1])
    loop.run_until_complete(loop.create_server(lambda: _Caller(behind, seconds), "127.0.0.1", port))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    yield f"http://127.0.0.1:{port}"
    loop.call_soon_threadsafe(loop.stop)


def photo(seed: int) -> bytes:
    pixels = np.random.default_rng(seed).integers(256, size=(SIDE, SIDE, 3), dtype=np.uint8)
    Image.fromarray(pixels).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def rate(label: str, denota: list[str], prefix: str, count: int, folder: Path, env: Env) -> float:
    """Items a second on one worker, whose model a first job has loaded."""
    with Redis(folder / label) as redis:
        env = env | {"DENOTA_REDIS_URL": redis.url, "DENOTA_STORE": f"s3://denota/{label}"}
        work = [*denota, "worker", "--queue", "embed"]
        with Process(work, folder / label / "log", env) as worker:
            command = [*denota, "embed", "--model", folder / "model", "--name"]
            timed([*command, "warm", "s3://denota/photos/few/0.jpg"], env)
            (child,) = psutil.Process(worker.popen.pid).children()
            before, cpu_before = _Caller.requests, sum(child.cpu_times()[:2])
            seconds = timed([*command, "out", f"s3://denota/{prefix}"], env)
            cpu = (sum(child.cpu_times()[:2]) - cpu_before) / count
    requests = (_Caller.requests - before) / count
    report(label, items=count, per_second=count / seconds)
    report("  for each item", requests=requests, workers_cpu_ms=1000 * cpu)
    return count / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=20_000)
    parser.add_argument("--milliseconds", type=float, default=20)
    parser.add_argument("--beside", help="Another release's `denota`, to run on a tenth as many.")
    options = parser.parse_args()
    with TemporaryDirectory() as name, ExitStack() as stack:
        folder, few = Path(name), max(1, options.items // 10)
        server = stack.enter_context(Seaweed(folder / "s3"))
        os.environ.update(server.credentials)
        Store("s3://denota/photos").put_many(
            (f"{'few' if n < few else 'rest'}/{n}.jpg", photo(n)) for n in range(options.items)
        )
        network = timm.create_model("test_vit", **ALMOST_FREE)
        network.pretrained_cfg |= {"input_size": (3, SIDE, SIDE), "test_input_size": None}
        image_model(folder / "model", network, **ALMOST_FREE)
        endpoint = stack.enter_context(delayed(server.endpoint, options.milliseconds / 1000))
        env = {"AWS_ENDPOINT_URL": endpoint, "DENOTA_CACHE_DIR": str(folder / "cache")}
        ours = rate("this-release", DENOTA, "photos", options.items, folder, env)
        if options.beside:
            other = rate("the-other", [options.beside], "photos/few", few, folder, env)
            report("beside the other release", we_are_faster=ours / other)


if __name__ == "__main__":
    main()
