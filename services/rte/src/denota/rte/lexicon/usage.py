"""Which senses of a word are likely to be meant, going by WordNet's counts."""

from functools import lru_cache

from denota.rte.lexicon import wordnet as topic
from denota.rte.lexicon.wordnet import Sense, wordnet

LIKELY = {"n": 0.15, "v": 0.08, "a": 0.05, "r": 0.15}
"""A sense's least share of a word's uses, for anything to be inferred from the word in it."""
POSSIBLE = {"n": 0.08, "v": 0.02, "a": 0.02, "r": 0.08}
"""The same, for the word to be inferred in it. A hypothesis gets the more charitable reading."""
NEARLY_AS_LIKELY = 0.45
"""A sense's least weight, as a share of the commonest sense's."""
WELL_ATTESTED = 15
"""With fewer uses than this, a sense's lead over an uncounted one may be chance."""

# A plant and the food from it are one sort of thing, since what is said of one holds of the other.
_SORTS = {
    topic.ANIMAL: "animal", topic.PERSON: "person", topic.ARTIFACT: "artifact",
    topic.FOOD: "produce", topic.PLANT: "produce", topic.BODY: "body",
}  # fmt: skip


def weights(senses: list[Sense]) -> list[float]:
    """WordNet's counts are sparse, so each is smoothed by the sense's rank."""
    return [sense.uses + 3 / rank for rank, sense in enumerate(senses, 1)]


def common(senses: list[Sense], least: float) -> list[Sense]:
    uses = weights(senses)
    floor = min(least * sum(uses), max(uses, default=0))
    return [sense for sense, weight in zip(senses, uses, strict=True) if weight >= floor]


@lru_cache(maxsize=20_000)
def word_senses(lemma: str, part: str) -> list[Sense]:
    """Those as a name count only if there are no others."""
    senses = wordnet().senses(lemma, part)
    senses = [sense for sense in senses if not sense.proper] or senses
    if not any(sense.topic == topic.ANIMAL and sense.leading for sense in senses):
        return senses
    # WordNet has a whale first as a large person, on the strength of one use.
    return [one for one in senses if one.topic != topic.PERSON or one.leading or one.uses > 1]


@lru_cache(maxsize=10_000)
def likely_senses(lemma: str, part: str) -> list[Sense]:
    """Of a word's senses for people, one: a man need not be a serviceman, nor a boy grown up."""
    senses = common(word_senses(lemma, part), LIKELY[part])
    people = [sense for sense in senses if sense.topic == topic.PERSON]
    if len(people) < 2:
        return senses
    child = wordnet().senses("child", "n")[0].synset
    chosen = next((s for s in people if child in wordnet().above(s.synset)), people[0])
    return [sense for sense in senses if sense == chosen or sense not in people]


def usual_senses(lemma: str, part: str) -> list[Sense]:
    """The commonest sense and those nearly as likely."""
    senses = word_senses(lemma, part)
    uses = weights(senses)
    floor = NEARLY_AS_LIKELY * max(uses, default=0)
    return [sense for sense, weight in zip(senses, uses, strict=True) if weight >= floor]


def sort(sense: Sense) -> str | int:
    return _SORTS.get(sense.topic, sense.topic)


def is_a_likeness(sense: Sense) -> bool:
    return wordnet().senses("representation", "n")[1].synset in wordnet().above(sense.synset)


@lru_cache(maxsize=10_000)
def rival_senses(noun: str) -> list[Sense]:
    """The usual senses, and any other thing whose ordinary name this is: a computer "mouse"."""
    usual, senses = usual_senses(noun, "n"), word_senses(noun, "n")
    if not usual or usual[0].topic not in _SORTS:
        return usual
    first = usual[0]
    if first.topic == topic.PERSON:
        # WordNet has a cub first as a novice and a dummy as a fool, on one count or none.
        others = (one for one in senses if one.leading and one not in usual and first.uses <= 1)
        return usual + [one for one in others if one.topic == topic.ANIMAL or is_a_likeness(one)]
    unsettled = first.uses < WELL_ATTESTED
    return usual + [
        sense
        for sense in senses
        if sense not in usual and sense.leading and sense.topic in _SORTS
        if sense.uses > LIKELY["n"] / 2 * first.uses or (unsettled and sense.topic != topic.PERSON)
    ]
