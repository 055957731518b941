"""RSA beside rsatoolbox, each in a process of its own with the same threads.

pip install rsatoolbox==0.3.2
python -m benchmarks.analysis_rsa ../shared/data/lexical
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import time
from itertools import combinations
from pathlib import Path

import numpy as np

from denota import analysis
from denota.core import Space, read_vectors

RESAMPLES = 1000
Case = tuple[list[Space], analysis.Norms]


def binder_case(lexical: Path) -> Case:
    """Six spaces and the 14 domains. Denota also computes all 65 attributes, as it always does."""
    norms = analysis.read_norms(lexical / "binder/WordSet1_Ratings.xlsx")
    names = ("googlenews_binder.w2v", "spacy_lg_binder.glove", "spacy_md_binder.glove")
    spaces = [read_vectors(lexical / f"vectors/{name}.txt.gz") for name in names]
    return [*spaces, *map(analysis.concatenate, combinations(spaces, 2))], norms


def wide_case(words: int) -> Case:
    """Random vectors, and ratings with many ties."""
    generator, keys = np.random.default_rng(0), [str(number) for number in range(words)]
    ratings = generator.integers(0, 7, (words, 65)).astype(float)
    vectors = (ratings - 3) @ generator.normal(size=(65, 300)) + generator.normal(
        0, 20, (words, 300)
    )
    return [Space("wide", keys, vectors)], analysis.Norms("wide", keys, keys[:65], ratings)


def ours(case: Case, resamples: int, threads: int) -> tuple[float, float]:
    spaces, norms = case
    analysis.rsa(*wide_case(65), bootstrap=2)  # Loads the compiled code, as an import would.
    start = time.perf_counter()
    result = analysis.rsa(spaces, norms, bootstrap=resamples, threads=threads)
    return time.perf_counter() - start, result.results[0].r


def peer(case: Case, resamples: int) -> tuple[float, float]:
    """A loop over rsatoolbox's primitives, which is faster than its `eval_bootstrap_pattern`."""
    from rsatoolbox.data import Dataset
    from rsatoolbox.inference import bootstrap_sample_pattern
    from rsatoolbox.rdm import calc_rdm, compare, concat

    (spaces, norms), start = case, time.perf_counter()
    # Half the squared distance of unit vectors is their cosine distance, so the ranks are the same.
    vectors = [space.take(norms.words).astype(float) for space in spaces]
    units = [rows / np.linalg.norm(rows, axis=1, keepdims=True) for rows in vectors]
    ratings = [norms.ratings[:, columns] for columns in list(norms.columns().values())[:14]]
    models, domains = (
        concat(rdms) if len(rdms) > 1 else rdms[0]
        for rdms in (
            [calc_rdm(Dataset(rows), "euclidean") for rows in side] for side in (units, ratings)
        )
    )
    r = compare(models, domains, "spearman")[0, 0]
    once = time.perf_counter() - start
    for _ in range(resamples):
        sample, drawn = bootstrap_sample_pattern(domains)
        compare(models.subsample_pattern("index", drawn), sample, "spearman")
    looped = time.perf_counter() - start - once
    return once + (looped * RESAMPLES / resamples if resamples else 0), float(r)


def measure(options: argparse.Namespace) -> dict[str, float]:
    tool, task = options.only.split(":")
    case = binder_case(options.lexical) if task == "bootstrap" else wide_case(options.words)
    if tool == "denota":
        seconds, r = ours(case, RESAMPLES * (task == "bootstrap"), options.threads)
    else:
        seconds, r = peer(case, options.peer_resamples * (task == "bootstrap"))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return {"seconds": seconds, "MiB": peak, "r": r}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lexical", type=Path)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--words", type=int, default=5000)
    parser.add_argument("--peer-resamples", type=int, default=40, help="Scaled up to 1,000.")
    parser.add_argument("--only", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.only:
        print(json.dumps(measure(options)))
        return
    limits = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), str(options.threads))
    for task in ("bootstrap", "wide"):
        found = {}
        for tool in ("denota", "rsatoolbox"):
            command = [sys.executable, *sys.argv, "--only", f"{tool}:{task}"]
            found[tool] = one = json.loads(
                subprocess.check_output(command, env=os.environ | limits)
            )
            print(
                f"{task:10}{tool:11}{one['seconds']:8.2f} s{one['MiB']:7.0f} MiB  r={one['r']:.5f}"
            )
        print(f"{task:10}{found['rsatoolbox']['seconds'] / found['denota']['seconds']:.1f}x faster")


if __name__ == "__main__":
    main()
