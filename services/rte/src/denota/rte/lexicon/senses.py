"""How two words are related in WordNet, going by their common senses only."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from denota.rte.lexicon.classes import classes_of
from denota.rte.lexicon.usage import (
    POSSIBLE,
    common,
    is_a_likeness,
    likely_senses,
    rival_senses,
    sort,
    usual_senses,
    weights,
    word_senses,
)
from denota.rte.lexicon.wordnet import (
    ANIMAL,
    ARTIFACT,
    FOOD,
    GROUP,
    HAVING,
    LOCATION,
    OBJECT,
    PERSON,
    STATIVE,
    TOPS,
    Link,
    Sense,
    wordnet,
)
from denota.rte.lexicon.words import identifier, word_set

Relation = Literal["synonym", "hypernym", "hyponym", "entailment", "antonym", "derivation"]

__all__ = ["Relation", "is_kind_of", "is_literal", "likely_senses", "link", "meanings", "relation"]

PARTS = "nvar"
SUPPORT = 0.25
"""The least share of a verb's or modifier's likely uses in which a link has to hold."""

_DIRECTIONS = word_set("away around back down off over by in")
_PARTLY_KIN = re.compile("^(half_|step|foster_)|_in_law$")


class Meanings(NamedTuple):
    """Sets of synsets."""

    likely: frozenset[int]
    possible: frozenset[int]
    every: frozenset[int]
    above: frozenset[int]
    entailed: frozenset[int]
    opposite: frozenset[int]
    derived: frozenset[int]


def _possible(lemma: str, part: str, likely: set[int]) -> set[int]:
    """A rare sense counts if it is a sister or a kind of a likely one: a musical "instrument"."""
    net, senses = wordnet(), word_senses(lemma, part)
    family = likely | {upper for synset in likely for upper in net.linked("hypernym", synset)}
    near = [
        sense
        for sense in senses
        if sense.topic != PERSON and not family.isdisjoint(net.linked("hypernym", sense.synset))
    ]
    if senses and senses[0].topic == TOPS:
        # WordNet has "food" twice, and files meat and fruit only under the rarer one.
        near += [sense for sense in senses if sense.leading and sense.topic == FOOD]
    return {sense.synset for sense in (*common(senses, POSSIBLE[part]), *near)}


@lru_cache(maxsize=10_000)
def meanings(lemma: str, part: str) -> Meanings:
    return _meanings(lemma, part, likely_senses(lemma, part))


@lru_cache(maxsize=10_000)
def _in_one_sense(lemma: str, part: str, sense: Sense) -> Meanings:
    return _meanings(lemma, part, [sense])


def _meanings(lemma: str, part: str, senses: list[Sense]) -> Meanings:
    net = wordnet()

    def follow(link: Link, synsets: Iterable[int]) -> set[int]:
        return {target for synset in synsets for target in net.linked(link, synset)}

    def of_senses(link: Link) -> set[int]:
        return {net.sense(n).synset for sense in senses for n in net.linked(link, sense.id)}

    def upwards(synsets: Iterable[int]) -> set[int]:
        return {upper for synset in synsets for upper in net.above(synset)}

    likely = {sense.synset for sense in senses}
    above = upwards(likely) | follow("similar", likely)
    if any(one.topic == PERSON for one in senses) and above & _operators():
        above |= upwards([net.senses("person", "n")[0].synset])
    if _PARTLY_KIN.search(lemma) and (relative := net.senses("relative", "n")[0].synset) in above:
        # WordNet has a father-in-law as a father, and a half-brother as a brother.
        kin = word_senses("in_law", "n")[0].synset if lemma.endswith("_in_law") else relative
        above = likely | upwards([kin])
    sets = (
        likely,
        _possible(lemma, part, likely),
        {sense.synset for sense in word_senses(lemma, part)},
        above | follow("register", above),
        upwards(follow("entailment", likely)) | follow("quality", above),
        of_senses("antonym"),
        of_senses("derivation") | of_senses("pertainym"),
    )
    return Meanings(*map(frozenset, sets))


@cache
def _operators() -> set[int]:
    """WordNet has drivers and pilots as agents that need not be people."""
    return {sense.synset for sense in word_senses("operator", "n") if sense.topic == PERSON}


@lru_cache(maxsize=100_000)
def link(first: str, first_part: str, second: str, second_part: str) -> Relation | None:
    """What the first word implies of the second, if no rival sense puts that in doubt.

    `hypernym` means that the second is above it.
    """
    found = possible_link(first, first_part, second, second_part)
    if not found or first_part != second_part or first.startswith(f"{second}_"):
        return found
    if found == "hypernym" and "_" in first and len(word_senses(first, first_part)) == 1:
        return found
    if found == "antonym":
        sure = _is_sure(first, second, first_part, _contrary)
        return found if sure and _is_sure(second, first, first_part, _contrary) else None
    return found if _is_sure(first, second, first_part, _implies) else None


def may_imply(first: str, second: str) -> bool:
    """Whether any sense at all of one noun is a kind of the other."""
    return not meanings(second, "n").possible.isdisjoint(_above_any(first))


@lru_cache(maxsize=10_000)
def _above_any(noun: str) -> frozenset[int]:
    found = _meanings(noun, "n", word_senses(noun, "n"))
    return found.above | found.entailed


@lru_cache(maxsize=100_000)
def implies_only_as(first: str, second: str, topics: frozenset[int]) -> bool:
    """Whether a noun has no link to another, but has one in its ordinary senses of these topics."""
    if link(first, "n", second, "n"):
        return False
    likely, other = likely_senses(first, "n"), meanings(second, "n")
    ordinary = [one for one in word_senses(first, "n") if one.leading and one.topic != PERSON]
    ordinary += [one for one in likely if one not in ordinary and (one.uses or one.topic != PERSON)]
    fitting = [one for one in sorted(ordinary) if one.topic in topics]
    if not any(one.topic == ARTIFACT and one.uses for one in ordinary):  # A doll is no woman.
        fitting = fitting or [one for one in likely if one.topic in topics]
    if any(map(is_a_likeness, ordinary)):  # Clothes do not show that a dummy is alive.
        fitting = [one for one in fitting if one.topic != PERSON]
    # With no counts, nothing says whether a bike is a bicycle or a motorcycle.
    firsts = {sort(one) if fitting[0].uses else one: one for one in reversed(fitting)}
    chosen = [_in_one_sense(first, "n", one) for one in firsts.values()]
    return bool(chosen) and all(_implies(one, other, "n") for one in chosen)


@lru_cache(maxsize=10_000)
def names_doing(noun: str, verb: str) -> bool:
    """Whether the noun is the act of doing what implies the verb: a nap, of sleeping."""
    net, own, wanted = wordnet(), meanings(noun, "n"), meanings(verb, "v")
    if own.likely & wanted.derived:
        return True
    return any(not wanted.likely.isdisjoint(net.above(synset)) for synset in own.derived)


def _implies(a: Meanings, b: Meanings, _part: str) -> bool:
    return not b.possible.isdisjoint(a.above | a.entailed)


def _contrary(a: Meanings, b: Meanings, part: str) -> bool:
    return _opposed(a, b, part) or _opposed(b, a, part)


def _is_sure(
    first: str, second: str, part: str, holds: Callable[[Meanings, Meanings, str], bool]
) -> bool:
    """A crane need not be a bird, since it may as well be another sort of thing."""
    other = meanings(second, part)

    def supports(sense: Sense) -> bool:
        return holds(_in_one_sense(first, part, sense), other, part)

    if part == "n":
        rivals = rival_senses(first)
        if all(one.topic == ARTIFACT and not one.uses for one in rivals):
            # With no counts, nothing says whether a bike is a bicycle or a motorcycle.
            return all(map(supports, usual_senses(first, part)))
        if "plain" in classes_of(first) and rivals[0].topic != ANIMAL:
            rivals = [one for one in rivals if one.topic != ANIMAL]
        elif any(one.topic == ANIMAL and supports(one) for one in rivals):
            # A shrimp on a plate is still an animal, but lamb is only part of one.
            meat = wordnet().senses("meat", "n")[0].synset
            rivals = [s for s in rivals if s.topic != FOOD or meat in wordnet().above(s.synset)]
        sorts = {sort(one) for one in (*rivals, *likely_senses(first, part)) if supports(one)}
        return all(sort(one) in sorts for one in rivals)
    senses, likely = word_senses(first, part), likely_senses(first, part)
    shares = {s: weight for s, weight in zip(senses, weights(senses), strict=True) if s in likely}
    return sum(shares[s] for s in likely if supports(s)) >= SUPPORT * sum(shares.values())


@lru_cache(maxsize=100_000)
def possible_link(first: str, first_part: str, second: str, second_part: str) -> Relation | None:
    """What the first word implies of the second in any of its likely senses."""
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
    if first_part == "v" and "light" in classes_of(first) and second.startswith(f"{first}_"):
        return None
    if first.startswith(("ex_", "non_")) and first.partition("_")[2] == second:
        return None
    if _contrary(a, b, first_part):
        return "antonym"
    if a.likely & b.possible:
        return "synonym"
    # A baseball bat is a bat, and so a club, however seldom "bat" means that.
    own = (
        meanings(first.rpartition("_")[2], "n").every if "_" in first and first_part == "n" else ()
    )
    if a.above & b.possible or a.above.intersection(own, b.every):
        return "hypernym"
    return "entailment" if a.entailed & b.possible else None


def kinds_among(lemma: str, part: str, kinds: tuple[str, ...]) -> list[str]:
    """Those that the word mostly names a kind of."""
    above, verb = meanings(lemma, part).above, lemma.partition("_")[0]
    near = (kind for kind, own in _synsets(kinds, part) if kind == verb or own & above)
    return [kind for kind in near if is_mostly(lemma, kind, part)]


@cache
def _synsets(lemmas: tuple[str, ...], part: str) -> list[tuple[str, frozenset[int]]]:
    return [(lemma, meanings(lemma, part).possible) for lemma in lemmas]


def is_mostly(lemma: str, kind: str, part: str) -> bool:
    """Whether it is of that kind in its usual sense or, for a noun, its likeliest as a thing."""
    if possible_link(lemma, part, kind, part) not in ("synonym", "hypernym"):
        return False
    if part == "v":
        return _is_mostly_doing(lemma, kind)
    if part != "n":
        return link(lemma, part, kind, part) in ("synonym", "hypernym")
    senses = likely_senses(lemma, part)
    if senses[0].topic == OBJECT and any(one.topic == GROUP for one in usual_senses(lemma, part)):
        return False  # A bank is as often a firm as a slope.
    things = [one for one in senses if one.topic in (ARTIFACT, LOCATION, OBJECT)]
    wanted = meanings(kind, part).possible
    named = [one for one in word_senses(lemma, part) if one.leading and one.topic == ARTIFACT]
    if things and named and not things[0].uses and not things[0].leading:
        # A gallery is listed first as a veranda, but it is the ordinary name of other things.
        uses = (_in_one_sense(lemma, part, one).above for one in (things[0], named[0]))
        return not any(map(wanted.isdisjoint, uses))
    found = (_in_one_sense(lemma, part, one).above for one in (senses[0], *things[:1]))
    return not all(map(wanted.isdisjoint, found))


def _is_mostly_doing(verb: str, kind: str) -> bool:
    """WordNet has wrestling as a way to talk, and photographing as one to keep and so to hold."""
    usual = likely_senses(verb, "v")[0]
    if usual.topic == STATIVE and usual.uses <= 1:  # To jog is first to ramble on, by one count.
        usual = next((one for one in word_senses(verb, "v") if one.leading), usual)
    above = wordnet().above(usual.synset)
    meant = [one for one in likely_senses(kind, "v") if one.topic not in (HAVING, STATIVE)]
    shared = [
        one for one in meant[: 1 if "light" in classes_of(kind) else 2] if one.synset in above
    ]
    # A light verb has too many synonyms: who puts something down does not "pose".
    return any(above[one.synset] or "light" not in classes_of(verb) for one in shared)


def _opposed(a: Meanings, b: Meanings, part: str) -> bool:
    """What is opposed to "small" is opposed to "tiny", and likewise for kinds of a thing."""
    return bool(a.opposite & b.every or (part != "v" and a.opposite & b.above))


def relation(first: str, second: str, part: str = "") -> Relation | None:
    """How two lemmas may be related, in one part of speech (n, v, a or r) or in any."""
    first, second = identifier(first), identifier(second)
    for one in part or PARTS:
        if found := possible_link(first, one, second, one):
            return found
        if possible_link(second, one, first, one) == "hypernym":
            return "hyponym"
    pairs = ((a, b) for a in part or PARTS for b in PARTS if a != b)
    return next(filter(None, (possible_link(first, a, second, b) for a, b in pairs)), None)


@lru_cache(maxsize=10_000)
def is_literal(phrase: str) -> bool:
    """Whether a phrase that WordNet has as a verb implies its first word, as "run away" does."""
    verb, _, rest = phrase.partition("_")
    if rest in _DIRECTIONS and verb not in ("come", "go", "pass") and is_kind_of(verb, "go", "v"):
        return True
    if "light" in classes_of(verb) and rest not in ("back", "around"):
        return False
    usual = (wordnet().above(sense.synset) for sense in likely_senses(phrase, "v")[:1])
    return any(not meanings(verb, "v").possible.isdisjoint(above) for above in usual)


def is_kind_of(lemma: str, kind: str, part: str = "n") -> bool:
    """Going by the first likely sense of each."""
    lower, upper = likely_senses(lemma, part), likely_senses(kind, part)
    return bool(lower) and upper[0].synset in wordnet().above(lower[0].synset)
