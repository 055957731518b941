"""Tags that a word's neighbours correct: "the Greeks" is no name, and "he cut it" is past."""

from collections.abc import Sequence
from dataclasses import replace

from denota.rte.ccg import lemmas
from denota.rte.lexicon import kinds
from denota.rte.lexicon.classes import classes_of
from denota.rte.lexicon.morphology import analyses
from denota.rte.lexicon.wordnet import ARTIFACT, wordnet
from denota.rte.semantics import clauses
from denota.rte.semantics.facts import nouns
from denota.rte.semantics.word import Word


def retag(words: Sequence[Word]) -> None:
    for word in words:
        if nouns.name(word) and word.category == "N" and _is_common(word):
            word.token = lemmas.token(word.token.word, word.category)
            word.lemma = word.token.lemma
            word.figurative = kinds.may_be_a_make(word.key)
        elif (
            word.token.pos == "NNS"
            and "worn" in classes_of(word.token.word, "n")
            and not _is_filled(word)
        ):
            word.lemma = word.token.word  # "Shorts" and "glasses" are words of their own.
        elif word.lemma == "one" and (first := _first_of_its_kind(word)):
            word.token, word.lemma = first.token, first.lemma
        elif _is_someone_else(word):
            word.lemma = word.token.word
        elif word.lemma in ("behind", "in front of") and _is_distant(word):
            word.lemma = f"far {word.lemma}"
        elif _is_worn_colour(word):
            word.token = replace(word.token, pos="JJ")
    for word in filter(_is_an_unmarked_past, words):
        word.token = replace(word.token, pos="VBD")


def _is_an_unmarked_past(verb: Word) -> bool:
    """The "cut" of "the man cut the cake", which would be "cuts" in the present."""
    noun = clauses.subject(verb) if clauses.may_be_past(verb) else None
    if not noun or noun.conjuncts or nouns.plural(noun) or noun.is_a("portion"):
        return False
    if nouns.pronoun(noun):
        return noun.lemma in ("he", "she", "it", "this", "that")
    return nouns.name(noun) or (noun.category == "N" and not noun.is_a("company"))


def _is_someone_else(pronoun: Word) -> bool:
    """The "him" of "he hit him"."""
    verb = pronoun.head if pronoun.category == "NP" and pronoun.role == "argument" else None
    doer = clauses.subject(verb) if verb and verb.is_verb else None
    return bool(doer and doer.lemma == pronoun.lemma and doer.lemma in ("he", "she", "they"))


def _is_distant(place: Word) -> bool:
    """Whether it gives a direction, and no nearness: "a mile behind", "the sun behind her"."""
    before = place.sentence.words[: place.position][-1:]
    ends = [one for one in (clauses.subject(place), place.object) if one]
    words = {one.lemma for end in ends for one in end.phrase()}
    measured = any(one.lemma == "far" or kinds.is_unit(one.key) for one in before)
    return measured or not words.isdisjoint({"distant", "distance", "sun", "moon"})


def _first_of_its_kind(one: Word) -> Word | None:
    """The dog of "an old dog and a young one"."""
    first = one.conjuncts[0] if len(one.conjuncts) == 2 and one.category == "N" else one
    contrasted = all(any(m.part == "a" for m in noun.modifiers) for noun in (first, one))
    plain = first.category == "N" and not nouns.name(first) and not nouns.restricted(first)
    return first if first is not one and contrasted and plain and not nouns.plural(first) else None


def _is_worn_colour(noun: Word) -> bool:
    """The "orange" of "a girl in orange"."""
    worn = noun.head and noun.head.lemma in ("in", "wear")
    return bool(worn) and noun.token.pos == "NN" and nouns.bare(noun) and kinds.is_colour(noun.key)


def _is_filled(noun: Word) -> bool:
    """The "glasses" of "glasses of wine"."""
    return any(one.lemma == "of" for one in noun.modifiers)


def _is_common(name: Word) -> bool:
    """Whether it names a kind, whatever its capital says: "the Greeks", "the Frisbee"."""
    forms = analyses(name.token.word)
    counted = name.determiner is not None and not nouns.is_pointed_out(name)
    own = wordnet().senses(name.key, "n")
    brand = own and all(one.proper and one.topic == ARTIFACT for one in own)
    return bool(
        counted
        or (name.determiner and (brand or kinds.is_animal(name.key)))
        or ("NN" not in forms and "NNS" in forms and kinds.is_person(forms["NNS"].lemma))
    )
