"""From many items' vectors to one for each concept."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Literal

import numpy as np

from denota.core.space import Vectors
from denota.embedder.items import Item

Aggregate = Literal["mean", "median", "max"]


def sample(items: Iterable[Item], most: int | None, seed: int) -> Iterator[list[Item]]:
    """Each concept's items, at most `most` of them, with the concepts in order.

    An item's chance depends on the seed and its key alone, so adding files to one concept
    changes no other, and the order of a listing does not matter.
    """

    def lot(item: Item) -> bytes:
        return hashlib.sha256(f"{seed}/{item.concept}/{item.key}".encode()).digest()

    concept = attrgetter("concept")
    for _, group in groupby(sorted(items, key=concept), key=concept):
        chosen = sorted(group, key=lot)[:most]
        yield sorted(chosen, key=attrgetter("key"))


def aggregate(rows: Iterable[tuple[str, Vectors]], how: Aggregate) -> Iterator[tuple[str, Vectors]]:
    """One vector for each run of rows with the same concept. Only a median holds a whole run."""
    for concept, group in groupby(rows, key=itemgetter(0)):
        vectors = map(itemgetter(1), group)
        if how == "median":
            yield concept, np.median(list(vectors), axis=0).astype(np.float32)
            continue
        total, count = next(vectors).astype(np.float64), 1
        for vector in vectors:
            (np.add if how == "mean" else np.maximum)(total, vector, out=total)
            count += 1
        yield concept, (total / count if how == "mean" else total).astype(np.float32)
