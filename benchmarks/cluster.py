"""How the cluster scales: with workers and with a job's size, and what each shard costs."""

import argparse
import itertools
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import Mock

import numpy as np
import redis

from benchmarks.harness import Env, cluster, embed, report, subset
from denota.core import Catalog, Settings, Space, Store
from denota.core.jobs import Engine, run_job
from denota.core.jobs.cluster import Cluster
from denota.embedder.job import EmbedRequest
from denota.embedder.tasks import KINDS
from tests.support.processes import SHARED_DATA, wait_for


def workers(folder: Path, env: Env) -> None:
    """Each worker is warm: it has loaded the model on other photos."""
    files = sorted((SHARED_DATA / "photos/concepts").glob("*/*"))
    warm_up, timed = subset(files[:64], folder), subset(files[64:576], folder)
    rates = []
    for count in (1, 2):
        with cluster(folder / f"workers-{count}", env, [1] * count) as running:
            embed(warm_up, running.env)
            rates.append(512 / embed(timed, running.env))
    report(
        "photos a second, one-core workers", one=rates[0], two=rates[1], ratio=rates[1] / rates[0]
    )


def texts(folder: Path, env: Env) -> None:
    """Distinct two-word texts through the default sentence model."""
    lines = (SHARED_DATA / "lexical/norms/brysbaert_concreteness40k.txt").read_text().splitlines()
    words = [line.split()[0] for line in lines[2000:2400]]
    pairs = list(map(" ".join, itertools.product(dict.fromkeys(words), repeat=2)))
    for count in (10_000, 100_000):
        (source := folder / f"{count}.txt").write_text("\n".join(pairs[:count]))
        with cluster(folder / f"texts-{count}", env, [2]) as running:
            seconds = embed(source, running.env)
        peaks = {"worker_mb": running.worker_peak, "redis_mb": running.redis_peak}
        report(f"{count:,} texts", per_second=count / seconds, **peaks)


def broker(folder: Path, env: Env) -> None:
    """Redis's work for each shard of a look-up job, with no client polling it."""
    words = list(map(str, range(65_536)))
    (source := folder / "words.txt").write_text("\n".join(words))
    with cluster(folder / "broker", env, [1], watch=False) as running:
        url = running.env["DENOTA_REDIS_URL"]
        engine = Engine(KINDS, Settings(store=running.env["DENOTA_STORE"], redis_url=url))
        Catalog(engine.store).save(Space("words", words, np.ones((len(words), 2))))
        job = engine.create(EmbedRequest(source=str(source), name="out", model="words"))
        client, ledger = redis.Redis.from_url(url), engine.ledger(job.id)
        before = client.info()
        Cluster(engine).submit(job.id)
        wait_for(ledger.outcome, "the job")
        after, steps = client.info(), 1 + sum(stage.shards for stage in ledger.stages())

    def each(*names: str) -> float:
        return sum(after[name] - before[name] for name in names) / steps

    cpu = 1000 * each("used_cpu_sys", "used_cpu_user")
    report("Redis, a shard", commands=each("total_commands_processed"), cpu_ms=cpu)


def _counted(store: Store) -> dict[str, Mock]:
    """Wraps each of the store's methods that make one request."""
    names = ("find", "size", "ranges", "read_range", "put", "claim", "entries", "delete")
    wrapped = {name: Mock(wraps=getattr(store, name)) for name in names}
    vars(store).update(wrapped)
    return wrapped


def store(folder: Path, env: Env) -> None:
    """The difference between a job of two shards and one of three, each of 32 new photos."""
    files, counts = sorted((SHARED_DATA / "photos/coco/images").iterdir()), []
    for shards in (2, 3):
        settings = Settings(
            store=str(folder / f"store-{shards}"), cache_dir=env["DENOTA_CACHE_DIR"]
        )
        engine = Engine(KINDS, settings)
        counted = _counted(engine.store)
        run_job(engine, EmbedRequest(source=str(subset(files[: 32 * shards], folder)), name="out"))
        counts.append(Counter({name: one.call_count for name, one in counted.items()}))
    report("store requests, a shard of 32 photos", **(counts[1] - counts[0]))


PARTS = {part.__name__: part for part in (workers, texts, broker, store)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(PARTS), action="append")
    with TemporaryDirectory() as folder:
        for name in parser.parse_args().only or PARTS:
            PARTS[name](Path(folder), {"DENOTA_CACHE_DIR": str(Settings().cache_dir)})


if __name__ == "__main__":
    main()
