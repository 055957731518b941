"""The vector of any word or phrase in a space."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from denota.analysis.composers import Composer
from denota.analysis.coverage import find_keys, is_scalar, plain
from denota.core.space import Space, Vectors, unit_rows


class Found(NamedTuple):
    """`made` says how, if the space does not hold the vector itself."""

    vector: Vectors
    made: str = ""


def lookups(texts: Iterable[str]) -> list[str]:
    """The texts and their words."""
    return list(
        dict.fromkeys(part for text in texts for part in (text, *text.split()) if plain(part))
    )


def phrase_vectors(space: Space, texts: Iterable[str]) -> dict[str, Found]:
    """A text's own vector if it has one. Else two words are composed, if the space is a stored
    composition model, and otherwise the words' unit vectors are added.
    """
    texts, composer = list(texts), Composer.stored_in(space)
    scalar, keys = is_scalar(space), find_keys(space.keys, lookups(texts))
    keys = {text: key for text, key in keys.items() if scalar or space[key].any()}
    found = {}
    for text in texts:
        words = text.split()
        if text in keys:
            found[text] = Found(space[keys[text]])
        elif words and all(word in keys for word in words):
            units = unit_rows(space.take(keys[word] for word in words))
            if scalar:
                mean = space.take(keys[word] for word in words).mean(axis=0)
                found[text] = Found(mean, "the mean of its words")
            elif composer and len(words) == 2:
                found[text] = Found(composer(units[0], units[1]), f"composed by {composer.model}")
            else:
                found[text] = Found(np.sum(units, axis=0), "the sum of its words")
    return {text: one for text, one in found.items() if scalar or one.vector.any()}
