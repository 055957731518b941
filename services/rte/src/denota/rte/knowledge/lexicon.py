"""How two words are related in WordNet, going by their common senses only."""

from functools import lru_cache
from typing import Literal, NamedTuple

from denota.rte.knowledge.wordnet import Sense, wordnet
from denota.rte.semantics.terms import identifier

Relation = Literal["synonym", "hypernym", "hyponym", "entailment", "antonym", "derivation"]

PARTS = "nvar"
LIKELY, POSSIBLE = 0.2, 0.08
"""A sense's least share of a word's uses: to infer from the word, and to infer the word."""


class Meanings(NamedTuple):
    """Sets of synsets."""

    likely: frozenset[int]
    possible: frozenset[int]
    above: frozenset[int]
    entailed: frozenset[int]
    opposite: frozenset[int]
    derived: frozenset[int]


def common_senses(lemma: str, part: str, least: float) -> list[Sense]:
    """WordNet's counts are sparse, so each is smoothed by the sense's rank."""
    senses = wordnet().senses(lemma, part)
    senses = [sense for sense in senses if not sense.proper] or senses
    weights = [sense.uses + 3 / rank for rank, sense in enumerate(senses, 1)]
    floor = min(least * sum(weights), max(weights, default=0))
    return [sense for sense, weight in zip(senses, weights, strict=True) if weight >= floor]


@lru_cache(maxsize=10_000)
def meanings(lemma: str, part: str) -> Meanings:
    net = wordnet()
    senses = common_senses(lemma, part, LIKELY)
    likely = {sense.synset for sense in senses}
    above = {upper for synset in likely for upper in net.above(synset)}
    above |= {head for synset in likely for head in net.linked("similar", synset)}
    entailed = {
        upper
        for synset in likely
        for target in net.linked("entailment", synset)
        for upper in net.above(target)
    }

    def targets(link: Literal["antonym", "derivation", "pertainym"]) -> set[int]:
        return {net.sense(n).synset for sense in senses for n in net.linked(link, sense.id)}

    possible = {sense.synset for sense in common_senses(lemma, part, POSSIBLE)}
    derived = targets("derivation") | targets("pertainym")
    return Meanings(
        *map(frozenset, (likely, possible, above, entailed, targets("antonym"), derived))
    )


@lru_cache(maxsize=100_000)
def link(first: str, first_part: str, second: str, second_part: str) -> Relation | None:
    """What the first word implies of the second. `hypernym` means that the second is above it."""
    a, b = meanings(first, first_part), meanings(second, second_part)
    if first_part != second_part:
        return "derivation" if a.derived & b.possible else None
    if _opposed(a, b, first_part) or _opposed(b, a, first_part):
        return "antonym"
    if a.likely & b.possible:
        return "synonym"
    if a.above & b.possible:
        return "hypernym"
    return "entailment" if a.entailed & b.possible else None


def _opposed(a: Meanings, b: Meanings, part: str) -> bool:
    """What is opposed to "small" is opposed to "tiny", and likewise for kinds of a thing."""
    return bool(a.opposite & (b.likely if part == "v" else b.above))


def relation(first: str, second: str, part: str = "") -> Relation | None:
    """The relation of two lemmas, in one part of speech (n, v, a or r) or in any."""
    first, second = identifier(first), identifier(second)
    for one in part or PARTS:
        if found := link(first, one, second, one):
            return found
        if link(second, one, first, one) == "hypernym":
            return "hyponym"
    pairs = ((a, b) for a in part or PARTS for b in PARTS if a != b)
    return next(filter(None, (link(first, a, second, b) for a, b in pairs)), None)


@lru_cache(maxsize=10_000)
def is_fixed_compound(modifier: str, noun: str) -> bool:
    """Whether the two name something that is not a kind of the noun, as "hot dog" does."""
    net = wordnet()
    senses = [s for s in net.senses(identifier(f"{modifier} {noun}"), "n") if not s.proper]
    own = net.senses(identifier(noun), "n")
    if not senses or not own:
        return False
    above = {upper for sense in senses for upper in net.above(sense.synset)}
    return not any(sense.synset in above for sense in own)
