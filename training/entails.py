"""Fit `scores.entails` to people's ratings of "is the first word a type of the second".

    python -m training.entails ../shared/data [--ship]

The even rows of HyperLex's concrete noun pairs are fitted, and the odd rows are scored. What ships
is fitted to both.
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.stats import bootstrap, spearmanr
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import StandardScaler

from denota.core import read_table
from denota.core.space import unit_rows
from denota.embedder import encode
from denota.rte.grounding import denotation
from denota.rte.grounding.denotation import Denotation, Fitted, Linear
from denota.rte.grounding.photos import SIGLIP
from denota.rte.grounding.pool import Pool
from denota.rte.grounding.similarity import score
from training.pools import shared_pool

CONCRETE = 4
"""The least concreteness of both words, on Brysbaert et al.'s scale from 1 to 5."""
TOP_RATING = 6
AGREED = 4 / TOP_RATING
"""The rating from which people count as agreeing."""
Floats = NDArray[np.float64]


def concrete_pairs(data: Path) -> tuple[list[tuple[str, str]], Floats]:
    """The pairs, and their ratings from 0 to 1."""
    lines = (data / "lexical/norms/brysbaert_concreteness40k.txt").read_text().splitlines()
    concrete = {
        word for word, value in (line.split("\t") for line in lines) if float(value) >= CONCRETE
    }
    table = read_table(data / "entailment/hyperlex_train.tsv")
    rows = [r for r in table if r["pos"] == "N" and {r["word1"], r["word2"]} <= concrete]
    ratings = np.array([float(row["score"]) for row in rows]) / TOP_RATING
    return [(row["word1"], row["word2"]) for row in rows], ratings


def fit(pairs: list[list[Denotation]], ratings: Floats) -> Fitted:
    rows = [denotation.features(*pair) for pair in pairs]
    scaler = StandardScaler()
    values = scaler.fit_transform([list(row.values()) for row in rows])

    def unscaled(model: RidgeCV | LogisticRegression) -> Linear:
        weights = model.coef_.ravel() / scaler.scale_
        bias = np.ravel(model.intercept_)[0] - weights @ scaler.mean_
        return Linear(
            weights=dict(zip(rows[0], weights.round(5), strict=True)), bias=round(bias, 5)
        )

    return Fitted(
        model=SIGLIP,
        rating=unscaled(RidgeCV(np.logspace(-1, 3, 9)).fit(values, ratings)),
        log_odds=unscaled(LogisticRegression().fit(values, ratings >= AGREED)),
    )


def report(name: str, found: Floats, ratings: Floats) -> None:
    """Pairs with no score are left out."""
    kept = found[known := ~np.isnan(found)], ratings[known]
    low, high = bootstrap(
        kept, lambda a, b: spearmanr(a, b).statistic, paired=True, n_resamples=1000, rng=0
    ).confidence_interval
    r = spearmanr(*kept).statistic
    print(f"{name}: Spearman {r:.3f} ({low:.2f} to {high:.2f}), n = {known.sum()}")


def controls(pool: Pool, pairs: list[tuple[str, str]]) -> tuple[Floats, Floats]:
    """Max-Mean, where both words have photos, and the cosine of a text model."""
    words = sorted({word for pair in pairs for word in pair})
    photos = {one.phrase: one.vectors for one in pool.ground(words)}
    text = dict(zip(words, unit_rows(encode(words)), strict=True))
    scores = [score(photos[a], photos[b]) for a, b in pairs]
    max_mean = [one.max_mean if one else np.nan for one in scores]
    return np.array(max_mean), np.array([text[a] @ text[b] for a, b in pairs])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--ship", action="store_true", help="Write the weights into the package.")
    options = parser.parse_args()
    pool, (pairs, ratings) = shared_pool(options.data, "coco"), concrete_pairs(options.data)
    words = sorted({word for pair in pairs for word in pair})
    of = dict(zip(words, pool.denote(words) or (), strict=True))
    denoted = [[of[word] for word in pair] for pair in pairs]
    half = fit(denoted[::2], ratings[::2])
    entails = np.array([half.entails(*pair) for pair in denoted[1::2]])
    max_mean, cosine = controls(pool, pairs[1::2])
    report("entails", entails, ratings[1::2])
    report(
        "entails, where captions name both",
        np.where(np.isnan(max_mean), np.nan, entails),
        ratings[1::2],
    )
    report("Max-Mean", max_mean, ratings[1::2])
    report("MiniLM's cosine", cosine, ratings[1::2])
    odds = [half.probability(*pair) for pair in denoted[1::2]]
    print(
        f"probability: area under the ROC curve {roc_auc_score(ratings[1::2] >= AGREED, odds):.3f}"
    )
    if options.ship:
        denotation.FITTED.write_text(fit(denoted, ratings).model_dump_json(indent=1) + "\n")


if __name__ == "__main__":
    main()
