"""The logic engine and ccg2lambda on the same pairs: their scores, and CPU time for each pair.

    python -m benchmarks.ccg2lambda SICK_trial.txt --sample 200

The DENOTA_CCG2LAMBDA settings choose the installation and its mode. Both engines are started,
and have answered, before the clock runs.
"""

import argparse
import json
import os
import random
import sys
import time
from collections.abc import Sequence

from denota.rte.answer import Answer
from denota.rte.ccg.parser import scored_parses
from denota.rte.ccg2lambda import Ccg2lambda
from denota.rte.ccg2lambda.engine import BATCH
from denota.rte.evaluation import score
from denota.rte.files.pairs import read_pairs
from denota.rte.logic.engine import Logic
from denota.rte.problem import Label, Problem

WARM_UP = Problem(("A poodle is sleeping under a tree.",), "No animal is sleeping.")


def time_ccg2lambda(problems: Sequence[Problem], minutes: float) -> tuple[list[Answer], float]:
    """Its answers, and the CPU seconds of its scripts and Coq alone: parsing is not charged."""

    def spent() -> float:
        return os.times().children_user + os.times().children_system

    engine, answers = Ccg2lambda(), []
    started = spent()
    for start in range(0, len(problems), BATCH):
        answers += engine.answer_all(problems[start : start + BATCH])
        print(f"{len(answers)} pairs, {spent() - started:.0f} s", file=sys.stderr)
        if spent() - started > 60 * minutes:
            break
    return answers, spent() - started


def time_logic(problems: Sequence[Problem]) -> tuple[list[Answer], float]:
    """Its answers, and its CPU seconds from text to answer."""
    engine = Logic()
    engine.answer(WARM_UP)
    scored_parses.cache_clear()  # The wrapper has just parsed these sentences.
    engine.readings.cache_clear()
    started = time.process_time()
    answers = list(engine.answer_all(problems))
    return answers, time.process_time() - started


def summary(golds: Sequence[Label], answers: Sequence[Answer], seconds: float) -> dict[str, object]:
    scores = score(zip(golds, answers, strict=False))
    return {"cpu_seconds_a_pair": seconds / len(answers), **scores.model_dump()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", help="A file of problems with gold labels.")
    parser.add_argument("--sample", type=int, help="Take this many, in a seeded random order.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--minutes", type=float, default=float("inf"), help="Stop at this CPU time."
    )
    options = parser.parse_args()

    pairs = read_pairs(options.pairs)
    cases = [(p.problem, p.gold) for p in pairs if p.gold and isinstance(p.problem, Problem)]
    random.Random(options.seed).shuffle(cases)
    problems, golds = zip(*cases[: options.sample], strict=True)

    theirs, their_seconds = time_ccg2lambda(problems, options.minutes)
    ours, our_seconds = time_logic(problems[: len(theirs)])
    result = {
        "n": len(theirs),
        "cpu_ratio": their_seconds / our_seconds,
        "ccg2lambda": summary(golds, theirs, their_seconds),
        "logic": summary(golds, ours, our_seconds),
    }
    print(json.dumps(result, indent=2))


if __name__ == "__main__":
    main()
