"""Files to stored vectors, against the loops in `extraction_peers`.

Every time is that of a whole command, from start to exit, on an empty store.
"""

import argparse
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.extraction_peers import CORES, bare_rate
from benchmarks.harness import Env, cluster, embed, report, subset, timed
from denota.core import open_catalog
from denota.core.space import unit_rows
from tests.support.processes import SHARED_DATA

PEER = [sys.executable, "-m", "benchmarks.extraction_peers"]


def photos(source: Path, folder: Path, env: Env) -> None:
    files = sorted(source.glob("*/*"))
    count = len(files)

    def fresh(name: str) -> Env:
        return env | {"DENOTA_STORE": str(folder / name)}

    one = subset(files[:1], folder)
    report("first use of the model", extra_seconds=embed(one, fresh("a")) - embed(one, fresh("b")))
    ours = embed(source, fresh("ours"))
    report("denota embed", seconds=ours, per_second=count / ours)
    report("the same again", share_of_first=embed(source, fresh("ours")) / ours)

    for graph in Path(env["DENOTA_CACHE_DIR"]).glob("graphs/*.onnx"):  # None, on a GPU.
        rate = bare_rate(graph, min(count, 300))
        report("ONNX Runtime alone", per_second=rate, our_share=count / ours / rate)

    with cluster(folder / "whole", env, [1] * CORES) as whole:
        seconds = embed(source, whole.env)
    report("Celery, a worker a core", per_second=count / seconds, share=ours / seconds)
    with cluster(folder / "tenth", env, [1] * CORES) as tenth:
        embed(subset(files[::10], folder), tenth.env)
    growth = whole.worker_peak / tenth.worker_peak - 1
    report("a worker's peak MB", tenth=tenth.worker_peak, whole=whole.worker_peak, growth=growth)

    timed([*PEER, "tune", source, folder / "best"])
    batch, streams = map(int, (folder / "best").read_text().split())
    seconds = timed([*PEER, "eager", source, folder / "eager.npy", batch, streams])
    name = f"best eager loop (batch {batch}, {streams} streams)"
    report(name, per_second=count / seconds, we_are_faster=seconds / ours)
    seconds = timed([*PEER, "dataloader", source, folder / "timm.npy"])
    report("timm DataLoader, batch 32", per_second=count / seconds, we_are_faster=seconds / ours)

    keys = (file.relative_to(source).as_posix() for file in files)
    vectors = open_catalog(str(folder / "ours")).load("out").take(keys)
    cosines = (unit_rows(vectors) * unit_rows(np.load(folder / "timm.npy"))).sum(axis=1)
    report("distance from timm's vectors, in millionths", worst=1e6 * (1 - float(cosines.min())))


def sounds(source: Path, folder: Path, env: Env) -> None:
    """The median of three alternating runs, after one that warms both sides' own caches."""
    runs = [
        (
            embed(source, env | {"DENOTA_STORE": str(folder / f"sounds-{run}")}),
            timed([*PEER, "audio_words", source, folder / "words.npy"]),
        )
        for run in range(4)
    ]
    ours, plain = map(statistics.median, zip(*runs[1:], strict=True))
    report("bag of audio words", seconds=ours, plain_loop=plain, we_are_faster=plain / ours)
    again = embed(source, env | {"DENOTA_STORE": str(folder / "sounds-0")})
    report("the same again", seconds=again, share_of_first=again / ours)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["photos", "sounds"])
    parser.add_argument("--photos", type=Path, default=SHARED_DATA / "photos/concepts")
    parser.add_argument("--sounds", type=Path, default=SHARED_DATA / "sounds/esc50")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        env = {"DENOTA_CACHE_DIR": f"{folder}/cache", "DENOTA_REDIS_URL": ""}
        if options.only != "sounds":
            photos(options.photos.resolve(), Path(folder), env)
        if options.only != "photos":
            sounds(options.sounds.resolve(), Path(folder), env)


if __name__ == "__main__":
    main()
