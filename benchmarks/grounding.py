"""What grounding adds to the logic engine's time, and how look-up grows with the pool.

python -m benchmarks.grounding ../shared/data
"""

import argparse
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from denota.core import Settings
from denota.rte.classifier.reading import read
from denota.rte.engines.choice import load_prover
from denota.rte.engines.second_stage import second_stage
from denota.rte.files.pairs import read_pairs
from denota.rte.grounding.pool import Pool
from training.pools import shared_pool


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def engines(data: Path, pool: Pool, count: int) -> list[str]:
    """One pair at a time, as a server gets them. Returns the phrases that were looked up."""
    problems = [pair.problem for pair in read_pairs(data / "entailment/SICK_trial.txt")]
    logic, stage = load_prover("logic"), second_stage("grounded", pool.info.name)
    stage.decide(list(logic.answer_all(problems[-20:])))
    answers, proving, grounding = [], 0.0, 0.0
    for problem in problems[:count]:
        proving += milliseconds(lambda one=problem: answers.extend(logic.answer_all([one])))
        pool.forget()
        grounding += milliseconds(lambda: stage.decide(answers[-1:]))
    pool.forget()
    batched = milliseconds(lambda: stage.decide(answers))
    print(f"logic: {proving / count:.1f} ms a pair")
    for how, extra in (("a pair at a time", grounding), ("in one batch", batched)):
        total = proving + extra
        print(f"grounded, {how}: {total / count:.1f} ms a pair, {total / proving:.2f} times logic")
    readings = filter(None, map(read, answers))
    return sorted({phrase.text for one in readings for pair in one.contrasts for phrase in pair})


def growth(pool: Pool, phrases: Sequence[str]) -> None:
    """The whole pool against every tenth photo of it, with the phrases' vectors ready."""
    whole = pool.contents
    owners = np.array([row for row, entry in enumerate(whole.entries) for _ in entry.captions])
    tenth = replace(
        whole,
        entries=whole.entries[::10],
        vectors=whole.vectors[::10],
        index=whole.index[owners % 10 == 0],
    )
    times = []
    for contents in (tenth, whole):
        sized = Pool(pool.info, contents, Settings())
        sized.ground(phrases)  # What a pool builds on first use is not timed.
        sized.forget(vectors=False)
        times.append(sum(milliseconds(lambda p=sized, t=t: p.ground([t])) for t in phrases))
        print(f"{len(contents.entries):,} photos: {times[-1] / len(phrases):.2f} ms a phrase")
    print(f"ten times the photos: {times[1] / times[0]:.1f} times the time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pairs", type=int, default=300, choices=range(1, 481), metavar="N")
    options = parser.parse_args()
    both = shared_pool(options.data, "coco+flickr8k")
    growth(both, engines(options.data, both, options.pairs))
