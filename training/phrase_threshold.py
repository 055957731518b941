"""Fit the Max-Mean from which two phrases count as related, and measure retrieval.

    python -m training.phrase_threshold ../shared/data [--ship]

Each kind of pool gets its own, fitted to MEN's relatedness ratings. Retrieval is checked against
COCO's object labels, which the pool never sees.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.stats import spearmanr
from sklearn.metrics import balanced_accuracy_score, roc_curve
from sklearn.model_selection import StratifiedKFold

from denota.core import read_table
from denota.rte.grounding.pool import Pool
from denota.rte.grounding.similarity import FORMAT, THRESHOLDS, score
from training.pools import shared_pool

RELATED = 25
"""The middle of MEN's scale."""


def best_threshold(similarity: NDArray[np.float64], related: NDArray[np.bool_]) -> float:
    false, true, thresholds = roc_curve(related, similarity)
    return float(thresholds[(true - false).argmax()])


def fit(data: Path, pool: Pool) -> float:
    rows = [line.split() for line in (data / "lexical/benchmarks/men-3k.txt").open()]
    words = sorted({word for row in rows for word in row[:2]})
    photos = {one.phrase: one.vectors for one in pool.ground(words)}
    scored = [(score(photos[a], photos[b]), float(rating)) for a, b, rating in rows]
    similarity, ratings = np.array([(s.max_mean, rating) for s, rating in scored if s]).T
    related, guessed = ratings >= RELATED, np.zeros(len(ratings), bool)
    for train, test in StratifiedKFold(10, shuffle=True, random_state=0).split(ratings, related):
        guessed[test] = similarity[test] >= best_threshold(similarity[train], related[train])
    threshold = best_threshold(similarity, related)
    print(
        f"{pool.info.name}: {len(ratings):,} of {len(rows):,} pairs have photos; "
        f"Spearman {spearmanr(similarity, ratings).statistic:.3f}; threshold {threshold:.3f}; "
        f"cross-validated balanced accuracy {balanced_accuracy_score(related, guessed):.1%}"
    )
    return threshold


def check_retrieval(data: Path, pool: Pool) -> None:
    table = read_table(data / "photos/coco/images.tsv")
    objects = {row["image"]: row["objects"].replace("_", " ").split(",") for row in table}
    names = sorted({name for listed in objects.values() for name in listed if name})
    right = [
        one.phrase in objects[photo.key]
        for one in pool.ground(names)
        for photo in one.photos
        if any(objects[photo.key])
    ]
    print(f"{len(names)} object names: {np.mean(right):.1%} of {len(right)} photos show the object")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--ship", action="store_true", help="Write the threshold into the package.")
    options = parser.parse_args()
    check_retrieval(options.data, shared_pool(options.data, "coco"))
    pools = [shared_pool(options.data, name) for name in ("coco+flickr8k", "coco-pixels")]
    document = {
        "format": FORMAT,
        "pools": [
            p.setup.model_dump() | {"max_mean": round(fit(options.data, p), 3)} for p in pools
        ],
    }
    if options.ship:
        THRESHOLDS.write_text(json.dumps(document) + "\n")


if __name__ == "__main__":
    main()
