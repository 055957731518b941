"""Laying some of a space's keys out on a plane."""

from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

from denota.core.space import Space, Vectors, unit_rows

Method = Literal["tsne", "pca"]
FEWEST_FOR_TSNE = 12
TSNE_INPUT_DIMS = 50


class Point(BaseModel, frozen=True):
    key: str
    x: float
    y: float


class Map(BaseModel, frozen=True):
    method: Method = Field(description="`pca` if there are too few distinct points for t-SNE.")
    explained: float | None = Field(description="For PCA, the share of the variance on the map.")
    points: list[Point]


def choose_keys(space: Space, limit: int, around: str | None = None) -> list[str]:
    """All keys if they fit; else those nearest to `around`, or a seeded sample.

    A zero vector has no direction, and so no place on a map of cosines.
    """
    if around is not None and len(space) > limit:
        return [space.keys[space.row(around)], *(n.key for n in space.neighbors(around, limit - 1))]
    rows = np.flatnonzero(space.vectors.any(axis=1))
    if len(rows) > limit:
        rows = np.sort(np.random.default_rng(0).choice(rows, limit, replace=False))
    return [space.keys[row] for row in rows.tolist()]


def project(keys: list[str], vectors: Vectors, method: Method) -> Map:
    """A map of the vectors' directions. The same input gives the same map."""
    if not keys:
        return Map(method="pca", explained=None, points=[])
    unit = unit_rows(vectors).astype(np.float64)
    centred = unit - unit.mean(axis=0)
    # There are few points and may be very many dimensions, so decompose the points' products.
    variances, axes = np.linalg.eigh(centred @ centred.T)
    variances = variances[::-1].clip(0)
    scores = (axes[:, ::-1] * np.sqrt(variances))[:, :TSNE_INPUT_DIMS]
    explained = None
    if method == "tsne" and len(np.unique(unit.round(6), axis=0)) >= FEWEST_FOR_TSNE:
        from sklearn.manifold import TSNE

        tsne = TSNE(perplexity=min(20, len(keys) / 4), max_iter=500, random_state=0)
        plane = tsne.fit_transform(scores)
    else:
        method, plane = "pca", np.pad(scores, ((0, 0), (0, 1)))[:, :2]
        if variances.sum() > 1e-10:
            explained = float(variances[:2].sum() / variances.sum())
    places = plane.astype(float).round(4).tolist()
    points = [Point(key=key, x=x, y=y) for key, (x, y) in zip(keys, places, strict=True)]
    return Map(method=method, explained=explained, points=points)
