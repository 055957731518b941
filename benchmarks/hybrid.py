"""The cross-encoder and the whole `hybrid` engine, beside sentence-transformers on the same model.

python -m benchmarks.hybrid ../shared/data
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import torch
from sentence_transformers import CrossEncoder

from benchmarks.harness import report
from denota.core import Settings
from denota.core.hub import snapshot
from denota.rte.classifier.nli import DEFAULT_READER
from denota.rte.engines.choice import Choice
from denota.rte.files.pairs import read_pairs
from denota.rte.problem import LABELS
from denota.rte.serving.batch import answer_all

T = TypeVar("T")
WARM_UP = 8


def measured(work: Callable[[], T]) -> tuple[T, float, float]:
    """Its result, its seconds, and its seconds of CPU."""
    wall, cpu = time.perf_counter(), time.process_time()
    return work(), time.perf_counter() - wall, time.process_time() - cpu


def main(data: Path, count: int) -> None:
    settings = Settings()
    torch.set_num_threads(settings.threads)
    lines = read_pairs(data / "entailment/snli_dev.jsonl")[1::14]  # No premise comes twice.
    problems, first = [pair.problem for pair in lines[:count]], lines[-WARM_UP:]
    pairs = [problem.texts for problem in problems]
    peer = CrossEncoder(str(snapshot(DEFAULT_READER.model, settings).folder), device="cpu")
    peer.predict(pairs[:WARM_UP], show_progress_bar=False)
    list(answer_all([pair.problem for pair in first], Choice(engine="hybrid")))

    theirs, their_wall, their_cpu = measured(lambda: peer.predict(pairs, show_progress_bar=False))
    ours, our_wall, our_cpu = measured(lambda: DEFAULT_READER.read(pairs, settings).logits)
    _, _, whole_cpu = measured(lambda: list(answer_all(problems, Choice(engine="hybrid"))))
    names = peer.model.config.id2label
    same = sum(names[a.argmax()] == LABELS[b.argmax()] for a, b in zip(theirs, ours, strict=True))
    report("sentence-transformers", pairs_a_second=count / their_wall, cpu=their_cpu / count)
    report(
        "the cross-encoder",
        pairs_a_second=count / our_wall,
        times_their_rate=their_wall / our_wall,
        cpu=our_cpu / count,
        same_labels=same / count,
    )
    report("all of hybrid", cpu=whole_cpu / count, times_their_cpu=whole_cpu / their_cpu)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    # From 300 pairs on, other processes prove, and their CPU would not be counted.
    parser.add_argument("--count", type=int, default=256, choices=range(8, 300), metavar="N")
    main(**vars(parser.parse_args()))
