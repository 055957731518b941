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
from denota.core.queries import as_query
from denota.rte.answer import Answer
from denota.rte.classifier.engine import Decider
from denota.rte.classifier.reading import read
from denota.rte.engines.choice import load_prover
from denota.rte.engines.second_stage import second_stage
from denota.rte.files.pairs import read_pairs
from denota.rte.grounding.pool import Pool
from denota.rte.grounding.reader import Reader
from denota.rte.grounding.retrieval import CaptionIndex
from training.pools import shared_pool


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def engines(data: Path, pool: Pool, count: int) -> list[str]:
    """One pair at a time, as a server gets them, and all at once. Returns the phrases looked up."""
    problems = [pair.problem for pair in read_pairs(data / "entailment/SICK_trial.txt")]
    logic, answers = load_prover("logic"), list[Answer]()
    warm_up = list(logic.answer_all(problems[-20:]))

    def fresh() -> Decider:
        """Its pool remembers no phrase but those of the warm-up."""
        own = Pool(pool.info, pool.contents, Settings())
        decider = replace(second_stage("grounded", pool.info.name).decider(), photos=own)
        decider.decide(warm_up)
        return decider

    singly, together = fresh(), fresh()
    proving = milliseconds(lambda: answers.extend(logic.answer_all(problems[:count])))
    grounding = milliseconds(lambda: [singly.decide([answer]) for answer in answers])
    batched = milliseconds(lambda: together.decide(answers))
    print(f"logic: {proving / count:.1f} ms a pair")
    for how, extra in (("a pair at a time", grounding), ("in one batch", batched)):
        total = proving + extra
        print(f"grounded, {how}: {total / count:.1f} ms a pair, {total / proving:.2f} times logic")
    readings = filter(None, map(read, answers))
    return sorted({phrase.text for one in readings for pair in one.contrasts for phrase in pair})


def growth(pool: Pool, phrases: Sequence[str]) -> None:
    """The whole pool against every tenth photo of it, with the phrases' vectors ready."""
    entries, queries = pool.contents.entries, list(map(as_query, phrases))
    vectors = Reader(pool.info.reader, str, Settings()).read(queries)
    captions = np.array([text for entry in entries for text in entry.captions], object)
    owners = np.array([row for row, entry in enumerate(entries) for _ in entry.captions])
    times = []
    for step in (10, 1):
        kept = owners % step == 0
        index = CaptionIndex(captions[kept], owners[kept], pool.contents.index[kept])

        def search(index: CaptionIndex = index) -> object:
            return list(map(index.search, queries, vectors))

        search()  # What an index builds on first use is not timed.
        times.append(milliseconds(search))
        print(f"{len(entries[::step]):,} photos: {times[-1] / len(phrases):.2f} ms a phrase")
    print(f"ten times the photos: {times[1] / times[0]:.1f} times the time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pairs", type=int, default=300, choices=range(1, 481), metavar="N")
    options = parser.parse_args()
    both = shared_pool(options.data, "coco+flickr8k")
    growth(both, engines(options.data, both, options.pairs))
