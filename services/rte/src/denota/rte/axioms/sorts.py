"""Links that hold once a verb has settled a noun's sense: a baseball that is thrown is a ball."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from denota.rte.axioms.fact import Fact, Predicate, instance, plain
from denota.rte.lexicon import kinds, senses
from denota.rte.lexicon.wordnet import (
    ACT,
    ANIMAL,
    ARTIFACT,
    BODY,
    CONSUMING,
    CONTACT,
    FOOD,
    MOTION,
    OBJECT,
    PERSON,
    PLANT,
)

# The topics that the senses of each sort have.
_SORTS = {
    "Creature": frozenset({PERSON, ANIMAL}),
    "Mobile": frozenset({PERSON, ANIMAL, ARTIFACT}),
    "Solid": frozenset({PERSON, ANIMAL, ARTIFACT, BODY, FOOD, OBJECT, PLANT}),
    "Played": frozenset({ACT}),
    "Edible": frozenset({FOOD}),
}


def facts(words: Sequence[Predicate]) -> Iterator[Fact]:
    nouns = plain(words, "n")
    needed = set()
    for first, second in permutations(nouns, 2):
        pair = first.lemma, second.lemma
        for sort, topics in _SORTS.items() if senses.may_imply(*pair) else ():
            if senses.implies_only_as(*pair, topics):
                needed.add(sort)
                formula = instance("all x.(A(x) & C(x) -> B(x))", first.name, second.name, sort)
                yield Fact(formula, "wordnet", "hypernym", pair)
    for word in (*nouns, *plain(words, "v")) if needed else ():
        for sort, text in _settled_by(word):
            if sort in needed:
                yield Fact(instance(text, word.name, sort), "wordnet", "sort", (word.lemma,))


def _settled_by(word: Predicate) -> Iterator[tuple[str, str]]:
    """A sort, and an axiom in which the word is A and the sort B."""
    of_object = "all e y.(A(e) & Obj(e, y) -> B(y))"
    if word.part == "n" and senses.is_kind_of(word.lemma, "clothing"):
        yield "Creature", "all x y.(A(y) & in_p(x, y) -> B(x))"
    if word.part != "v":
        return
    if word.lemma in ("wear", "swim", "walk") or kinds.verb_topic(word.lemma) == CONSUMING:
        yield "Creature", "all e x.(A(e) & Subj(e, x) -> B(x))"
    if kinds.verb_topic(word.lemma) == MOTION or kinds.needs_an_agent(word.lemma):
        yield "Mobile", "all e x.(A(e) & Subj(e, x) & UnderWay(e) -> B(x))"
    if kinds.verb_topic(word.lemma) == CONTACT or word.lemma in ("hold", "catch", "shoot"):
        yield "Solid", of_object
    if word.lemma == "play":
        yield "Played", of_object
        yield "Solid", "all e y.(A(e) & with_p(e, y) -> B(y))"
    cooked = any(senses.is_mostly(word.lemma, way, "v") for way in ("bake", "fry", "slice"))
    if cooked or kinds.verb_topic(word.lemma) == CONSUMING:
        yield "Edible", of_object
