"""The logic engine's CPU time a pair, and the memory of a serving process.

python -m benchmarks.entailment ../shared/data/entailment/SICK_trial.txt
"""

import argparse
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import numpy as np
import psutil

from benchmarks.harness import report
from denota.rte import Problem, read_pairs
from denota.rte.ccg.parser import scored_parses
from denota.rte.logic.engine import Logic
from tests.support.processes import Gateway


def cpu_time(problems: list[Problem]) -> None:
    """From text to the whole answer. No sentence's parse is reused."""
    logic, times = Logic(), []
    logic.answer(Problem(("A poodle is running.",), "A dog is running."))
    for problem in problems:
        scored_parses.cache_clear()
        started = time.process_time()
        logic.answer(problem)
        times.append(1000 * (time.process_time() - started))
    median, p99 = np.percentile(times, [50, 99])
    report(f"CPU ms a pair, {len(times)} pairs", mean=np.mean(times), median=median, p99=p99)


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
    pairs = read_pairs(parser.parse_args().pairs)
    usable = [pair.problem for pair in pairs if isinstance(pair.problem, Problem)]
    cpu_time(usable)
    memory(usable)
