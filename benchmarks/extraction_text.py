"""Captions to stored vectors against sentence-transformers, and all layers against the last.

Every time is that of a whole command, from start to exit, on an empty store, with the model
downloaded and compiled.
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.harness import Env, embed, report, timed
from denota.core import open_catalog, read_table
from denota.core.space import unit_rows
from denota.core.tables import table_bytes
from tests.support.processes import SHARED_DATA

PEER = [sys.executable, "-m", "benchmarks.extraction_peers"]


def captions(count: int, folder: Path, env: Env) -> None:
    table = read_table(SHARED_DATA / "photos/flickr8k/captions.tsv")
    texts = list(dict.fromkeys(row["caption"] for row in table))[:count]
    source, one = folder / "captions.csv", folder / "one.txt"
    source.write_bytes(table_bytes(["key", "text"], ((str(n), t) for n, t in enumerate(texts))))
    (plain := folder / "captions.txt").write_text("\n".join(texts))
    one.write_text("word\n")

    def fresh(name: str) -> Env:
        return env | {"DENOTA_STORE": str(folder / name)}

    report("first use of the model", extra_seconds=embed(one, fresh("a")) - embed(one, fresh("b")))
    ours = embed(source, fresh("ours"))
    report("denota embed", seconds=ours, per_second=len(texts) / ours)
    report("the same again", share_of_first=embed(source, fresh("ours")) / ours)
    theirs = timed([*PEER, "sentences", plain, folder / "theirs.npy"])
    report("sentence-transformers", per_second=len(texts) / theirs, we_are_faster=theirs / ours)
    vectors = open_catalog(str(folder / "ours")).load("out").take(map(str, range(len(texts))))
    cosines = (unit_rows(vectors) * unit_rows(np.load(folder / "theirs.npy"))).sum(axis=1)
    report("distance from its vectors, in millionths", worst=1e6 * (1 - float(cosines.min())))


def layers(folder: Path, env: Env) -> None:
    """GPT-2 on the words of Pereira et al.'s 1,080 sentences."""
    source = SHARED_DATA / "brain/pereira_sentences.tsv"
    model = ["--model", "openai-community/gpt2"]
    (one := folder / "one.txt").write_text("word\n")
    embed(one, env | {"DENOTA_STORE": str(folder / "compiled")}, *model)
    last, every = (
        embed(
            source,
            env | {"DENOTA_STORE": str(folder / layer)},
            *[*model, "--layer", layer, "--in-context", "--by", "concept"],
        )
        for layer in ("hidden.12", "all")
    )
    report("GPT-2, seconds", last_layer=last, all_13_layers=every, ratio=every / last)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["captions", "layers"])
    parser.add_argument("--captions", type=int, default=20_000)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        env = {"DENOTA_CACHE_DIR": f"{folder}/cache", "DENOTA_REDIS_URL": ""}
        if options.only != "layers":
            captions(options.captions, Path(folder), env)
        if options.only != "captions":
            layers(Path(folder), env)


if __name__ == "__main__":
    main()
