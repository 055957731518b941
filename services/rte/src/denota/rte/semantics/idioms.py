"""Words that mean something only together: "New York", "hot dog", "give up", "run into"."""

from collections.abc import Sequence
from itertools import pairwise

from denota.rte.ccg.category import head
from denota.rte.knowledge import kinds, lexicon
from denota.rte.knowledge.wordnet import wordnet
from denota.rte.semantics.word import Word
from denota.rte.words import identifier, word_set

# With other prepositions, WordNet's phrases are mostly meant literally: "sit in", "walk through".
_FIGURATIVE = word_set("into across after for upon on")
_LONGEST = 4


def join_words(words: Sequence[Word]) -> None:
    """Give the head of each such phrase the lemma of the whole."""
    _join_nouns(words)
    verb = None
    for at, word in enumerate(words):
        if word.part == "v" and head(word.category) != "N":
            verb = word
            verb.lemma = _idiom(verb, words[at + 1 :]) or verb.lemma
        elif word.lemma == "with":  # In "runs with its tongue out", nothing runs out.
            verb = None
        elif verb and word.category == "PR" and _is_verb(f"{verb.lemma} {word.lemma}"):
            verb.lemma += f" {word.lemma}"
            word.facts.add("absorbed")


def _join_nouns(words: Sequence[Word]) -> None:
    for first, second in pairwise(words):
        if first.category != "N/N" or second.category not in ("N", "N/N"):
            continue
        named = "name" in first.facts and "name" in second.facts
        fixed = second.part == "n" and kinds.is_fixed_compound(first.token.word, second.lemma)
        if named or fixed:
            second.lemma = f"{first.lemma if named else first.token.word} {second.lemma}"
            first.facts.add("absorbed")


def _is_verb(phrase: str) -> bool:
    return bool(wordnet().senses(identifier(phrase), "v"))


def _idiom(verb: Word, rest: Sequence[Word]) -> str | None:
    """The phrase that this verb starts, if one can do that without doing what the verb says."""
    if verb.lemma in ("be", "do") or not rest:
        return None
    phrases = [*_with_noun(verb, rest), *_with_preposition(verb, rest)]
    return next((p for p in phrases if _is_verb(p) and not lexicon.is_literal(identifier(p))), None)


def _with_noun(verb: Word, rest: Sequence[Word]) -> list[str]:
    """As in "take part" and "fall in love". A thing, as in "drop the ball", is meant literally."""
    end = next((at for at, word in enumerate(rest[:_LONGEST], 1) if word.category == "N"), 0)
    light = end == 1 and verb.lemma in lexicon.LIGHT
    if not end or (kinds.is_thing(identifier(rest[end - 1].lemma)) and not light):
        return []
    return [" ".join([verb.lemma, *(word.token.word for word in rest[:end])])]


def _with_preposition(verb: Word, rest: Sequence[Word]) -> list[str]:
    """Who runs into a house runs, but who runs into a friend or out of milk may not."""
    preposition = rest[0].lemma
    at = next((at for at, word in enumerate(rest) if word.category in ("N", "NP")), None)
    if at is None or rest[0].token.pos != "IN":
        return []
    if preposition == "out of":
        return [f"{verb.lemma} out"] if at == 1 and "name" not in rest[at].facts else []
    bodily, somewhere = kinds.is_bodily(verb.lemma), _is_somewhere(rest[at])
    spatial = preposition in ("into", "across", "on")
    literal = (bodily and preposition == "on") or (somewhere and (bodily or spatial))
    return [f"{verb.lemma} {preposition}"] if preposition in _FIGURATIVE and not literal else []


def _is_somewhere(noun: Word) -> bool:
    if "name" in noun.facts:
        return kinds.place_named(identifier(noun.lemma)) is not None
    return noun.lemma in ("it", "something") or kinds.is_thing(identifier(noun.lemma))
