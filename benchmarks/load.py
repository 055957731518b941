"""32 clients ask a server for entailments, against the bare engine on the same pairs and cores."""

import argparse
import asyncio
import json
import multiprocessing
import time
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from benchmarks.extraction_peers import CORES
from benchmarks.harness import report
from denota.core import read_table
from denota.rte import Problem
from denota.rte.logic.engine import Logic
from tests.support.processes import SHARED_DATA, Gateway

CLIENTS = 32
WARM_UP = ("A dog barks.", "An animal barks.")
Pair = tuple[str, str]


def sick() -> Iterator[Pair]:
    """SICK train, and then each pair the other way round."""
    table = read_table(SHARED_DATA / "entailment/SICK_train.txt")
    pairs = [(row["sentence_A"], row["sentence_B"]) for row in table]
    return cycle(pairs + [(second, first) for first, second in pairs])


class Connection:
    """Bare HTTP/1.1, since the clients share the cores with the server."""

    async def open(self, url: str) -> "Connection":
        address = urlsplit(url)
        self._reader, self._writer = await asyncio.open_connection(address.hostname, address.port)
        return self

    async def ask(self, target: str, body: bytes = b"") -> int:
        head = f"{target} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        self._writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        reply = (await self._reader.readuntil(b"\r\n\r\n")).lower()
        await self._reader.readexactly(int(reply.partition(b"content-length:")[2].split()[0]))
        return int(reply.split()[1])

    async def entail(self, pair: Pair) -> int:
        body = {"premises": pair[:1], "hypothesis": pair[1]}
        return await self.ask("POST /v1/entailment", json.dumps(body).encode())


async def serve_clients(url: str, seconds: float) -> tuple[int, float]:
    probe, *connections = [await Connection().open(url) for _ in range(1 + CLIENTS)]
    await asyncio.gather(*(connection.entail(WARM_UP) for connection in connections))
    pairs, statuses, waits, started = sick(), Counter[int](), [], time.perf_counter()

    async def client(connection: Connection) -> None:
        while time.perf_counter() - started < seconds:
            status = await connection.entail(next(pairs))
            statuses[status] += 1

    async def check_health() -> None:
        while (asked := time.perf_counter()) - started < seconds:
            for path in ("/healthz", "/readyz"):
                if (status := await probe.ask(f"GET {path}")) != 200:
                    statuses[status] += 1
            waits.append(time.perf_counter() - asked)
            await asyncio.sleep(0.5)

    health = asyncio.create_task(check_health())
    await asyncio.gather(*map(client, connections))
    elapsed = time.perf_counter() - started
    await health
    report("answers by status", **{str(status): count for status, count in statuses.items()})
    report("both probes", slowest_ms=1000 * max(waits))
    return statuses[200], elapsed


_engine = cache(Logic)


def _answer(pair: Pair) -> str:
    return _engine().answer(Problem(pair[:1], pair[1])).label


def bare_seconds(count: int) -> float:
    pairs = list(islice(sick(), count))
    with multiprocessing.Pool(CORES, _answer, [WARM_UP]) as pool:
        time.sleep(3)  # While each process warms up.
        started = time.perf_counter()
        pool.map(_answer, pairs, chunksize=20)
        return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    with TemporaryDirectory() as folder, Gateway(Path(folder), {"DENOTA_STORE": folder}) as gateway:
        count, seconds = asyncio.run(serve_clients(gateway.url, parser.parse_args().seconds))
    bare = bare_seconds(count)
    report("pairs a second", served=count / seconds, bare=count / bare, share=bare / seconds)


if __name__ == "__main__":
    main()
