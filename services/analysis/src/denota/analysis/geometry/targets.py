"""The sides of an RSA as dissimilarity matrices: spaces, ratings, responses or given matrices."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from denota.analysis.arrays import Floats, Mask
from denota.analysis.brain.responses import RESPONSES, Responses
from denota.analysis.brain.subjects import Subjects
from denota.analysis.coverage import Coverage, standardized
from denota.analysis.geometry.distances import Distance, dissimilarities
from denota.analysis.geometry.options import Method, RsaOptions
from denota.analysis.norms import Norms
from denota.analysis.results import Dropped
from denota.core.errors import InputError

_OVERWHELMING = 0.95


@dataclass(frozen=True)
class Target:
    """`matrices` gives one matrix, or one for each of `subjects`, over some words of `mask`."""

    name: str
    mask: Mask
    matrices: Callable[[Mask], Iterable[Floats]]
    subjects: Sequence[str] = ()

    @property
    def count(self) -> int:
        return len(self.subjects) or 1


def matrix_of(vectors: Floats, distance: Distance, method: Method) -> Floats:
    """Single numbers have no angle, so they differ by their difference whatever the `distance`.

    CKA needs squared lengths, which cosine and correlation distances already are.
    """
    distance = "euclidean" if vectors.shape[1] == 1 else distance
    matrix = dissimilarities(vectors, distance)
    return matrix**2 if method == "cka" and distance == "euclidean" else matrix


def space_target(name: str, coverage: Coverage, options: RsaOptions) -> Target:
    def matrices(words: Mask) -> list[Floats]:
        vectors = coverage.vectors(words)
        vectors = standardized(vectors) if options.standardize else vectors
        return [matrix_of(vectors, options.distance, options.method)]

    return Target(name, coverage.mask, matrices)


def given_target(given: Subjects, words: Sequence[str], options: RsaOptions) -> Target:
    """The subjects' own matrices, laid over `words`."""
    laid = given.on(words)
    mask = laid.measured()
    if options.method == "cka" and np.isnan(laid.among(mask)).any():
        raise InputError(f"{given.name} has missing pairs, and CKA needs every pair.")
    return Target(given.name, mask, laid.among, given.names)


def responses_target(subjects: Sequence[Responses], options: RsaOptions) -> Target:
    """Subjects who have the same items in the same order."""
    distance = options.responses_distance
    for subject in subjects:
        values = subject.values
        flat = np.ptp(values, axis=1) == 0 if distance == "correlation" else ~values.any(axis=1)
        if distance != "euclidean" and values.shape[1] > 1 and flat.any():
            item = subject.items[int(flat.argmax())]
            raise InputError(
                f'{subject.name}: "{item}" has the same value in every '
                f"voxel, so it has no {distance}. If it was not measured, delete its row."
            )

    def matrices(words: Mask) -> Iterable[Floats]:
        return (matrix_of(one.values[words], distance, options.method) for one in subjects)

    names = [subject.name for subject in subjects]
    return Target(RESPONSES, np.ones(len(subjects[0].items), bool), matrices, names)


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
        if options.norms_distance == "cosine" and len(columns) > 1:
            unusable["all zero, so it has no cosine"] = ~ratings.any(axis=1)
        if options.norms_distance == "correlation" and len(columns) > 1:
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
