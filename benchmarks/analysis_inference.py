"""The bootstrap over subjects and items beside rsatoolbox, on one thread, by CPU time.

python -m benchmarks.analysis_inference ../shared/data/brain/pereira
"""

import argparse
import time
from pathlib import Path

import numpy as np
from rsatoolbox.data import Dataset
from rsatoolbox.inference import bootstrap_sample, eval_bootstrap, eval_dual_bootstrap
from rsatoolbox.model import ModelFixed
from rsatoolbox.rdm import calc_rdm, compare, concat
from threadpoolctl import threadpool_limits

from denota import analysis
from denota.analysis.brain.responses import as_responses
from denota.core import Space

RESAMPLES = 1000
LAYERS = 13


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("responses", type=Path, help="A folder with a table for each subject.")
    parser.add_argument("--peer-resamples", type=int, default=10, help="Scaled up to 1,000.")
    options = parser.parse_args()
    subjects, few = as_responses(options.responses), options.peer_resamples
    subjects = [subject.on(subjects[0].items) for subject in subjects]
    items, generator = subjects[0].items, np.random.default_rng(0)
    spaces = [Space(str(n), items, generator.normal(size=(len(items), 768))) for n in range(LAYERS)]
    print(f"{LAYERS} spaces, {len(subjects)} subjects, {len(items)} items, {RESAMPLES} resamples")

    analysis.rsa(spaces[0], subjects[:2], bootstrap=2)  # Loads the compiled code.
    start = time.process_time()
    ours = analysis.rsa(spaces, subjects, distance="correlation", compare=True, threads=1)
    seconds = time.process_time() - start
    print(f"{'Denota, the whole analysis':48}{seconds:8.1f} s   r={ours.results[0].r:.6f}")

    data, layers = (
        concat([calc_rdm(Dataset(rows.astype(float)), "correlation") for rows in side])
        for side in ([one.values for one in subjects], [one.vectors for one in spaces])
    )
    models = [ModelFixed(str(number), layers[number]) for number in range(LAYERS)]

    def loop() -> None:
        for _ in range(few):
            sample, _, drawn = bootstrap_sample(data)
            compare(layers.subsample_pattern("index", drawn), sample, "spearman")

    same = {"method": "spearman", "N": few}
    peers = {
        "eval_dual_bootstrap, the same inference": lambda: eval_dual_bootstrap(
            models, data, **same
        ),
        "eval_bootstrap, uncorrected and with no ceiling": lambda: eval_bootstrap(
            models, data, boot_noise_ceil=False, **same
        ),
        "a loop over its primitives, uncorrected": loop,
    }
    r = compare(layers[0], data, "spearman").mean()
    for name, run in peers.items():
        start = time.process_time()
        run()
        theirs = (time.process_time() - start) * RESAMPLES / few
        print(f"{name:48}{theirs:8.1f} s   r={r:.6f}   Denota is {theirs / seconds:.0f}x as fast")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
