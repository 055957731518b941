"""What an adjective does to a noun's profile of attributes."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from denota.analysis.arrays import Floats
from denota.analysis.composition.options import Change, CompositionOptions
from denota.analysis.composition.phrases import Phrase
from denota.analysis.coverage import plain
from denota.analysis.intervals import interval
from denota.analysis.norms import OVERALL, Norms
from denota.core.tables.lists import WORD_COLUMNS, read_lookup

ANY_NOUN = "all"
# Those of Binder's categories that Wang et al. compare.
_ADJECTIVES = {
    f"{kind} property": kind for kind in ("spatial", "somatosensory", "visual", "emotional")
}
_NOUNS = ("place", "human", "animal", "body part", "tool", "vehicle", "food")


def read_classes(path: str | Path) -> dict[str, str]:
    """A table with the columns `word` and `class`."""
    pairs = read_lookup(path, WORD_COLUMNS, ("class", "category"))
    return {plain(word): plain(kind) for word, kind in pairs}


def phrase_groups(
    phrases: Sequence[Phrase], norms: Norms, classes: Mapping[str, str]
) -> dict[tuple[str, str], list[int]]:
    """The phrases of each class of adjective, and of each pair of classes.

    The user's `classes` come first, and then the norms' column `Category`.
    """
    column = next((cells for name, cells in norms.labels.items() if plain(name) == "category"), ())
    categories = list(zip(map(plain, norms.words), map(plain, column), strict=False))
    adjectives = {word: _ADJECTIVES[kind] for word, kind in categories if kind in _ADJECTIVES}
    nouns = {word: kind for word, kind in categories if kind in _NOUNS}
    if not adjectives:  # The categories are not Binder's.
        adjectives = nouns = dict(categories)
    adjectives, nouns = {**adjectives, **classes}, {**nouns, **classes}
    groups: dict[tuple[str, str], list[int]] = {}
    for row, phrase in enumerate(phrases):
        if first := adjectives.get(phrase.adjective):
            for second in dict.fromkeys(filter(None, [ANY_NOUN, nouns.get(phrase.noun)])):
                groups.setdefault((first, second), []).append(row)
    return dict(sorted(groups.items()))


def changes(
    space: str,
    model: str,
    shift: Floats,
    domains: Sequence[str],
    groups: Mapping[tuple[str, str], list[int]],
    options: CompositionOptions,
) -> Iterator[Change]:
    """`shift` is each phrase's profile less its noun's: (phrases, attributes)."""
    names = list(dict.fromkeys([*domains, OVERALL]))
    members = np.array([[name in (domain, OVERALL) for name in names] for domain in domains])
    by_domain = np.abs(shift) @ (members / members.sum(axis=0))
    for (adjectives, nouns), rows in groups.items():
        count, values = len(rows), by_domain[rows]
        resamples = options.bootstrap if count > 2 else 0
        generator = np.random.default_rng(options.seed)
        draws = generator.multinomial(count, [1 / count] * count, resamples) @ values / count
        for domain, column, drawn in zip(names, values.T, draws.T, strict=True):
            low, high = interval(drawn)
            yield Change(
                space=space,
                model=model,
                adjectives=adjectives,
                nouns=nouns,
                domain=domain,
                n=count,
                change=column.mean(),
                low=low,
                high=high,
            )
