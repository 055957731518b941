"""How two words are related in WordNet, going by their common senses only."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from denota.rte.lexicon.wordnet import PERSON, Link, Sense, wordnet
from denota.rte.lexicon.words import identifier, word_set

Relation = Literal["synonym", "hypernym", "hyponym", "entailment", "antonym", "derivation"]

PARTS = "nvar"
LIKELY = {"n": 0.15, "v": 0.08, "a": 0.05, "r": 0.15}
"""A sense's least share of a word's uses, for anything to be inferred from the word in it."""
POSSIBLE = {"n": 0.08, "v": 0.02, "a": 0.02, "r": 0.08}
"""The same, for the word to be inferred in it. A hypothesis gets the more charitable reading."""

# These mean so little that a phrase with one seldom implies it: "take off", "give in".
LIGHT = word_set(
    "take give put make set keep let get bring run call tell show turn lay pass fall have break "
    "live carry act head sign"
)
_DIRECTIONS = word_set("away around back down off over by in")


class Meanings(NamedTuple):
    """Sets of synsets."""

    likely: frozenset[int]
    possible: frozenset[int]
    every: frozenset[int]
    above: frozenset[int]
    entailed: frozenset[int]
    opposite: frozenset[int]
    derived: frozenset[int]


def weights(senses: list[Sense]) -> list[float]:
    """WordNet's counts are sparse, so each is smoothed by the sense's rank."""
    return [sense.uses + 3 / rank for rank, sense in enumerate(senses, 1)]


def _common(senses: list[Sense], least: float) -> list[Sense]:
    uses = weights(senses)
    floor = min(least * sum(uses), max(uses, default=0))
    return [sense for sense, weight in zip(senses, uses, strict=True) if weight >= floor]


def _senses(lemma: str, part: str) -> list[Sense]:
    senses = wordnet().senses(lemma, part)
    return [sense for sense in senses if not sense.proper] or senses


@lru_cache(maxsize=10_000)
def likely_senses(lemma: str, part: str) -> list[Sense]:
    """Of a word's senses for people, one: a man need not be a serviceman, nor a boy grown up."""
    senses = _common(_senses(lemma, part), LIKELY[part])
    people = [sense for sense in senses if sense.topic == PERSON]
    if len(people) < 2:
        return senses
    child = wordnet().senses("child", "n")[0].synset
    chosen = next((s for s in people if child in wordnet().above(s.synset)), people[0])
    return [sense for sense in senses if sense == chosen or sense not in people]


def _possible(lemma: str, part: str, likely: set[int]) -> set[int]:
    """A rare sense counts if it is a sister or a kind of a likely one: a musical "instrument"."""
    net, senses = wordnet(), _senses(lemma, part)
    family = likely | {upper for synset in likely for upper in net.linked("hypernym", synset)}
    near = (
        sense
        for sense in senses
        if sense.topic != PERSON and not family.isdisjoint(net.linked("hypernym", sense.synset))
    )
    return {sense.synset for sense in (*_common(senses, POSSIBLE[part]), *near)}


@lru_cache(maxsize=10_000)
def meanings(lemma: str, part: str) -> Meanings:
    net, senses = wordnet(), likely_senses(lemma, part)

    def follow(link: Link, synsets: Iterable[int]) -> set[int]:
        return {target for synset in synsets for target in net.linked(link, synset)}

    def of_senses(link: Link) -> set[int]:
        return {net.sense(n).synset for sense in senses for n in net.linked(link, sense.id)}

    def upwards(synsets: Iterable[int]) -> set[int]:
        return {upper for synset in synsets for upper in net.above(synset)}

    likely = {sense.synset for sense in senses}
    above = upwards(likely) | follow("similar", likely)
    sets = (
        likely,
        _possible(lemma, part, likely),
        {sense.synset for sense in _senses(lemma, part)},
        above | follow("register", above),
        upwards(follow("entailment", likely)) | follow("quality", above),
        of_senses("antonym"),
        of_senses("derivation") | of_senses("pertainym"),
    )
    return Meanings(*map(frozenset, sets))


@lru_cache(maxsize=100_000)
def link(first: str, first_part: str, second: str, second_part: str) -> Relation | None:
    """What the first word implies of the second. `hypernym` means that the second is above it."""
    if not {first_part, second_part} <= {*PARTS}:
        return None
    a, b = meanings(first, first_part), meanings(second, second_part)
    if first_part != second_part:
        if a.entailed & b.likely:
            return "entailment"
        return (
            "derivation" if first in (second, f"{second}less") or a.derived & b.possible else None
        )
    if first_part == "v" and first.startswith(f"{second}_"):
        return "hypernym" if is_literal(first) else None
    if first_part == "v" and first in LIGHT and second.startswith(f"{first}_"):
        return None
    if first.startswith(("ex_", "non_")) and first.partition("_")[2] == second:
        return None
    if _opposed(a, b, first_part) or _opposed(b, a, first_part):
        return "antonym"
    if a.likely & b.possible:
        return "synonym"
    if a.above & b.possible:
        return "hypernym"
    return "entailment" if a.entailed & b.possible else None


def _opposed(a: Meanings, b: Meanings, part: str) -> bool:
    """What is opposed to "small" is opposed to "tiny", and likewise for kinds of a thing."""
    return bool(a.opposite & b.every or (part != "v" and a.opposite & b.above))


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
def is_literal(phrase: str) -> bool:
    """Whether a phrase that WordNet has as a verb implies its first word, as "run away" does."""
    verb, _, rest = phrase.partition("_")
    if rest in _DIRECTIONS and verb not in ("come", "go", "pass") and is_kind_of(verb, "go", "v"):
        return True
    if verb in LIGHT and rest not in ("back", "around"):
        return False
    usual = (wordnet().above(sense.synset) for sense in likely_senses(phrase, "v")[:1])
    return any(not meanings(verb, "v").possible.isdisjoint(above) for above in usual)


def is_kind_of(lemma: str, kind: str, part: str = "n") -> bool:
    """Going by the first likely sense of each."""
    lower, upper = likely_senses(lemma, part), likely_senses(kind, part)
    return bool(lower) and upper[0].synset in wordnet().above(lower[0].synset)
