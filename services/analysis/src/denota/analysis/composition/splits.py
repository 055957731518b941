"""Train, development and test phrases that share no photo."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Literal

import numpy as np

from denota.analysis.composition.phrases import Phrase

Side = Literal["train", "development", "test"]


def split_phrases(phrases: Sequence[Phrase], seed: int) -> dict[Phrase, Side]:
    """7:1:2. A phrase is held out only while both its words stay in some training phrase."""
    ordered = sorted(phrases)
    sides: dict[Phrase, Side] = dict.fromkeys(ordered, "train")
    in_training = Counter(word for phrase in ordered for word in set(phrase))
    held, wanted = list[Phrase](), round(0.3 * len(ordered))
    for number in np.random.default_rng(seed).permutation(len(ordered)).tolist():
        phrase = ordered[number]
        if len(held) < wanted and all(in_training[word] > 1 for word in phrase):
            in_training.subtract(set(phrase))
            held.append(phrase)
    for place, phrase in enumerate(held):
        sides[phrase] = "development" if place % 3 == 2 else "test"
    return sides


def split_photos(
    photos: Mapping[Phrase, Sequence[str]], sides: Mapping[Phrase, Side], seed: int
) -> dict[str, Side]:
    """Give each photo to one side.

    The phrases take turns to claim one, the poorest first, so that rare ones keep some.
    """
    generator, side_of = np.random.default_rng([seed, 1]), dict[str, Side]()
    claims = [
        [(str(photo), sides[phrase]) for photo in generator.permutation(sorted(photos[phrase]))]
        for phrase in sorted(photos, key=lambda phrase: (len(photos[phrase]), phrase))
    ]
    for turn in zip_longest(*claims):
        for photo, side in filter(None, turn):
            side_of.setdefault(photo, side)
    return side_of
