"""Voxelwise and banded ridge beside himalaya: the same data, splits and candidates, by CPU time.

python -m benchmarks.analysis_ridge
"""

import argparse
import time
from collections.abc import Callable

import numpy as np
from himalaya.kernel_ridge import KernelRidgeCV, solve_multiple_kernel_ridge_random_search
from numpy.typing import NDArray
from sklearn.model_selection import KFold
from threadpoolctl import threadpool_limits

from denota.analysis import BandedRidge, VoxelwiseRidge
from denota.analysis.mapping.ridge import mixtures_for

ITEMS = 180
TESTED = 20
BANDS = (768, 300)
PENALTIES = np.logspace(-3, 4, 15)
# himalaya is quickest when it works on a few thousand voxels at a time.
PEER_BATCH = 2000
Array = NDArray[np.float32]


def race(name: str, ours: Callable[[], Array], theirs: Callable[[], Array]) -> None:
    seconds, predictions = [], []
    for run in (ours, theirs):
        start = time.process_time()
        predictions.append(run())
        seconds.append(time.process_time() - start)
    same = np.isclose(*predictions, atol=1e-3).all(axis=0).mean()
    print(
        f"{name:10} Denota {seconds[0]:6.2f} s   himalaya {seconds[1]:6.2f} s   "
        f"{seconds[1] / seconds[0]:.1f}x as fast; the same predictions for {same:.2%} of voxels"
    )


def main(voxels: int) -> None:
    generator, folds = np.random.default_rng(0), KFold(5, shuffle=True, random_state=0)
    latent = generator.normal(size=(ITEMS + TESTED, 20))
    bands = [
        (
            latent[:, part] @ generator.normal(size=(10, width))
            + generator.normal(size=(len(latent), width))
        )
        / np.sqrt(11 * width)
        for part, width in zip((slice(10), slice(10, 20)), BANDS, strict=True)
    ]
    bands = [band.astype(np.float32) for band in bands]
    signal = (
        latent[:ITEMS] @ generator.normal(size=(20, voxels)) * generator.uniform(0, 0.3, voxels)
    )
    y, x = (signal + generator.normal(size=signal.shape)).astype(np.float32), np.hstack(bands)
    batches = {"n_targets_batch": PEER_BATCH, "n_targets_batch_refit": PEER_BATCH}
    train, test = bands[0][:ITEMS], bands[0][ITEMS:]
    peer = KernelRidgeCV(PENALTIES, cv=folds, fit_intercept=True, solver_params=batches, warn=False)
    race(
        "voxelwise",
        lambda: VoxelwiseRidge(PENALTIES, folds).fit(train, y).predict(test),
        lambda: peer.fit(train, y).predict(test),
    )
    mixtures = mixtures_for(len(BANDS))

    def banded_peer() -> Array:
        kernels = np.array([band @ band[:ITEMS].T for band in bands])
        deltas, dual, _, intercept = solve_multiple_kernel_ridge_random_search(
            kernels[:, :ITEMS],
            y,
            n_iter=mixtures,
            alphas=PENALTIES,
            cv=folds,
            fit_intercept=True,
            return_weights="dual",
            progress_bar=False,
            **batches,
        )
        return (kernels[:, ITEMS:] @ dual * np.exp(deltas)[:, None]).sum(axis=0) + intercept

    banded = BandedRidge(BANDS, PENALTIES, mixtures, folds)
    race("banded", lambda: banded.fit(x[:ITEMS], y).predict(x[ITEMS:]), banded_peer)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--voxels", type=int, default=50_000)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    with threadpool_limits(options.threads), np.errstate(divide="ignore"):
        main(options.voxels)
