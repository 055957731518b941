"""Axioms that take a typing slip for the word that another sentence spells properly."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from denota.rte.axioms.fact import Fact, Predicate, instance
from denota.rte.ccg.screening import is_known
from denota.rte.lexicon.morphology import analyses

SHORTEST_SLIP = 5
"""With fewer letters, too many words are one slip apart."""


def facts(words: Sequence[Predicate]) -> Iterator[Fact]:
    """Only a spelling that no dictionary has can be a slip."""
    long = [one for one in words if len(one.lemma) >= SHORTEST_SLIP and one.lemma.isalpha()]
    for slip, word in permutations(long, 2):
        alike = (slip.part, slip.arity, slip.variant) == (word.part, word.arity, word.variant)
        if not alike or slip.arity != 1 or not _is_one_slip(slip.lemma, word.lemma):
            continue
        if not is_known(slip.lemma) and analyses(word.lemma):
            formula = instance("all x.(A(x) <-> B(x))", slip.name, word.name)
            yield Fact(formula, "grammar", "spelling", (slip.lemma, word.lemma))


def _is_one_slip(slip: str, word: str) -> bool:
    """Within it, a letter is missing, doubled or swapped with the next. None is changed."""
    inner = range(1, len(word) - 1)
    return (
        any(slip == word[:at] + word[at + 1 :] for at in inner)
        or any(slip == word[: at + 1] + word[at:] for at in range(len(word)))
        or any(slip == word[:at] + word[at + 1] + word[at] + word[at + 2 :] != word for at in inner)
    )
