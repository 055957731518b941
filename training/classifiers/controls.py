"""Sources that take something away from a pool, to show what its photos earn."""

from collections.abc import Sequence

import numpy as np

from denota.rte.grounding.photos import Grounded
from denota.rte.grounding.pool import Pool


class Shuffled:
    """The phrases that have photos get each other's."""

    def __init__(self, pool: Pool) -> None:
        self.setup, self._pool = pool.setup, pool

    def ground(self, phrases: Sequence[str]) -> list[Grounded]:
        found = self._pool.ground(phrases)
        places = [place for place, one in enumerate(found) if one.photos]
        others = dict(zip(places, np.random.default_rng(0).permutation(places), strict=True))
        return [found[others.get(place, place)] for place in range(len(found))]


class Captions:
    """Each photo is replaced by the vector of the caption that found it."""

    def __init__(self, pool: Pool) -> None:
        self.setup, self._pool = pool.setup, pool

    def ground(self, phrases: Sequence[str]) -> list[Grounded]:
        rows = ([match.caption for match in matches] for matches in self._pool.search(phrases))
        return [
            Grounded(phrase, (), self._pool.contents.index[found])
            for phrase, found in zip(phrases, rows, strict=True)
        ]
