"""What spaces are held against: a domain of ratings, or several subjects' matrices."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np

from denota.analysis.arrays import Floats, Mask
from denota.analysis.geometry.distances import Distance, dissimilarities
from denota.analysis.geometry.options import Method, RsaOptions
from denota.analysis.norms import Norms
from denota.analysis.results import Dropped

_OVERWHELMING = 0.95


@dataclass(frozen=True)
class Target:
    """`matrices` gives `count` matrices over some of the words in `mask`. Their r is averaged."""

    name: str
    mask: Mask
    matrices: Callable[[Mask], Iterable[Floats]]
    count: int = 1


def matrix_of(vectors: Floats, distance: Distance, method: Method) -> Floats:
    """CKA needs squared lengths, which cosine and correlation distances already are."""
    matrix = dissimilarities(vectors, distance)
    return matrix**2 if method == "cka" and distance == "euclidean" else matrix


def domain_targets(
    norms: Norms, options: RsaOptions
) -> tuple[list[Target], list[Dropped], list[str]]:
    """A target for each domain, on the words that have all of its ratings."""

    def matrices(ratings: Floats, words: Mask) -> list[Floats]:
        return [matrix_of(ratings[words], options.norms_distance, options.method)]

    targets, dropped = [], []
    for domain, columns in norms.columns().items():
        ratings = norms.ratings[:, columns]
        unusable = {"a rating is missing": np.isnan(ratings).any(axis=1)}
        if options.norms_distance == "cosine":
            unusable["all zero, so it has no cosine"] = ~ratings.any(axis=1)
        if options.norms_distance == "correlation":
            unusable["all equal, so it has no correlation"] = np.ptp(ratings, axis=1) == 0
        for reason, mask in unusable.items():
            words = (norms.words[row] for row in np.flatnonzero(mask).tolist())
            dropped += [Dropped(source=domain, word=word, reason=reason) for word in words]
        usable = ~np.logical_or.reduce(list(unusable.values()))
        targets.append(Target(domain, usable, partial(matrices, ratings)))
    return targets, dropped, norms.constant_columns() + _overwhelming_column(norms)


def _overwhelming_column(norms: Norms) -> list[str]:
    """A note on a column, such as a frequency, whose scale leaves the others no say."""
    known = (cells[np.isfinite(cells)] for cells in norms.ratings.T)
    variances = np.array([cells.var() if len(cells) else 0.0 for cells in known])
    if (variances > 1e-20).sum() < 2 or variances.max() < _OVERWHELMING * variances.sum():
        return []
    return [
        f'{norms.name}: "{norms.attributes[int(variances.argmax())]}" holds over '
        f"{_OVERWHELMING:.0%} of the ratings' variance, so the distances reflect little else. "
        "Rescale it, or choose the columns with --domains."
    ]
