"""How often each test rejects a true null at 5%, in seeded simulations.

python -m benchmarks.analysis_null
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.spatial.distance import pdist
from threadpoolctl import threadpool_limits

from denota.analysis import Responses, Subjects, rsa, score_mapping
from denota.core import Space

ITEMS = 50
SUBJECTS = 12
KEYS = [str(number) for number in range(ITEMS)]


def one_study(generator: np.random.Generator) -> Iterator[tuple[str, float, float | None]]:
    """Each test's name, estimate and p."""
    first, second, unrelated = generator.normal(size=(3, ITEMS, 4))
    spaces = [Space("first", KEYS, first), Space("second", KEYS, second)]
    noise = generator.normal(size=(SUBJECTS, ITEMS, 8))
    leanings = generator.uniform(0.3, 0.7, (SUBJECTS, 1, 1))
    worlds = {
        "pure noise": noise,
        "subjects share an unrelated signal": noise + np.tile(unrelated, 2),
        "two equally good spaces": noise / 2
        + np.dstack([leanings * first, (1 - leanings) * second]),
    }
    for world, patterns in worlds.items():
        matrices = Subjects.from_array([pdist(one) for one in patterns], KEYS)
        responses = [Responses.from_array(one, KEYS, str(n)) for n, one in enumerate(patterns)]
        plain: dict[str, Any] = {"distance": "euclidean", "bootstrap": 50, "threads": 1}
        if world.startswith("two"):
            (pair,) = rsa(spaces, matrices, compare=True, **plain).comparisons
            yield f"rsa, {world}, over both", pair.difference, pair.p
            (mapped,) = score_mapping(spaces, responses, compare=True).comparisons
            yield f"map, {world}, over both", mapped.difference, mapped.p
            continue
        tests: dict[str, dict[str, Any]] = {"both": {}, "both, permutations": {"permutations": 100}}
        if world == "pure noise":
            tests["subjects"] = {"inference": "subjects"}
        for name, options in tests.items():
            (row,) = rsa(spaces[0], matrices, **plain, **options).results
            yield f"rsa, {world}, over {name}", row.r, row.p
        for over, subjects in (("both", responses), ("items, one subject", responses[:1])):
            (score,) = score_mapping(spaces[0], subjects).results
            yield f"map, {world}, over {over}", score.attribute_r or 0, score.p


def main(studies: int) -> None:
    generator, found = np.random.default_rng(0), defaultdict(list)
    for _ in range(studies):
        for name, *outcome in one_study(generator):
            found[name].append(outcome)
    for name, outcomes in sorted(found.items()):
        estimates, ps = np.array(outcomes).T
        print(f"{name:72} mean {estimates.mean():+.4f}   rejects {np.mean(ps < 0.05):.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=200)
    with threadpool_limits(1):
        main(parser.parse_args().studies)
