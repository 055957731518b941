"""The logic engine's CPU time a pair and the memory of a serving process, or what it proves.

python -m benchmarks.entailment ../shared/data/entailment/SICK_trial.txt
python -m benchmarks.entailment ../shared/data/entailment/snli_dev.jsonl --proofs odd
"""

import argparse
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import numpy as np
import psutil

from benchmarks.harness import report
from denota.rte import Problem, read_pairs
from denota.rte.ccg.parser import scored_parses
from denota.rte.files.pairs import Pair
from denota.rte.logic.engine import INTERNAL_ERROR, Logic
from tests.support.processes import Gateway

HALVES = {"even": slice(0, None, 2), "odd": slice(1, None, 2), "all": slice(None)}
"""The rules were developed on the even lines of SNLI and MultiNLI."""


def cpu_time(problems: list[Problem]) -> None:
    """From text to the whole answer. No sentence's parse is reused."""
    logic, times = Logic(), []
    logic.answer(Problem(("A poodle is running.",), "A dog is running."))
    for problem in problems:
        scored_parses.cache_clear()
        logic.readings.cache_clear()
        started = time.process_time()
        logic.answer(problem)
        times.append(1000 * (time.process_time() - started))
    median, p99 = np.percentile(times, [50, 99])
    report(f"CPU ms a pair, {len(times)} pairs", mean=np.mean(times), median=median, p99=p99)


def proofs(pairs: list[Pair]) -> None:
    """The share of entailments that are proved, and of proofs that are right."""
    logic, counts = Logic(), Counter[tuple[object, str]]()
    errors = 0
    for pair in pairs:
        if pair.gold and isinstance(pair.problem, Problem):
            answer = logic.answer(pair.problem)
            counts[pair.gold, answer.label] += 1
            errors += any(note.startswith(INTERNAL_ERROR) for note in answer.notes)
    for label in ("entailment", "contradiction"):
        right = counts[label, label]
        gold, proved = (sum(n for key, n in counts.items() if key[at] == label) for at in (0, 1))
        shares = {"recall": right / max(gold, 1), "precision": right / max(proved, 1)}
        report(f"{label}: {right} right of {proved} proved, {gold} gold", **shares)
    report(f"{counts.total()} pairs", internal_errors=errors)


def memory(problems: list[Problem]) -> None:
    batch = [{"premises": one.premises, "hypothesis": one.hypothesis} for one in problems]
    with TemporaryDirectory() as folder:
        env = {"DENOTA_STORE": f"{folder}/store"}
        with Gateway(Path(folder), env, "--only", "entailment") as gateway:
            for start in range(0, len(batch), 100):
                body = {"problems": batch[start : start + 100]}
                httpx.post(
                    f"{gateway.url}/v1/entailment", json=body, timeout=600
                ).raise_for_status()
            server = psutil.Process(gateway.popen.pid)
            workers = [child.memory_info().rss / 1e6 for child in server.children()]
            own = server.memory_info().rss / 1e6
    report(f"resident MB, {len(workers)} workers", server=own, largest_worker=max(workers))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    parser.add_argument(
        "--proofs", choices=HALVES, help="score these lines, counted from 0, in place of timing"
    )
    arguments = parser.parse_args()
    pairs = read_pairs(arguments.pairs)
    if arguments.proofs:
        proofs(pairs[HALVES[arguments.proofs]])
    else:
        usable = [pair.problem for pair in pairs if isinstance(pair.problem, Problem)]
        cpu_time(usable)
        memory(usable)
