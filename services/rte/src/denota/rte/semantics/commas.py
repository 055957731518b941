"""What a comma does: it may set off an apposition, join a list or bring in a report's source."""

from collections.abc import Sequence
from itertools import groupby

from denota.rte.ccg.category import APPOSITION
from denota.rte.ccg.derivation import Derivation, head_word
from denota.rte.lexicon import kinds
from denota.rte.lexicon.morphology import analyses
from denota.rte.lexicon.words import ARTICLES, identifier, word_set
from denota.rte.semantics.word import Word

_FINITE = ("VB", "VBZ", "VBD")
_NO_SOURCE = word_set("and but or who which to is are was were")
_OCCASIONS = word_set(
    "in on at to after during earlier later today yesterday last this monday tuesday wednesday "
    "thursday friday saturday sunday"
)


def mark_commas(derivation: Derivation, words: Sequence[Word], reporting: frozenset[str]) -> None:
    spelled = [word.token.word for word in words]
    if "," not in spelled:
        return
    if _is_attributed(spelled, reporting):
        for word in words:
            word.facts.add("attributed")
    for node in derivation.nodes():
        if node.rule == "fa" and node.children[0].category == APPOSITION:
            comma, before = words[node.start], words[node.start - 1]
            if comma.lemma == ",":
                comma.facts |= _apposition_facts(before, node.children[1], words)


def _apposition_facts(first: Word, second: Derivation, words: Sequence[Word]) -> set[str]:
    following = [word.lemma for word in words[second.end : second.end + 2]]
    goes_on = following[:1] in (["and"], ["or"])
    if "plural" not in first.facts and (goes_on or second.rule == "coord"):
        return {"listed"}
    if "name" not in first.facts or "name" not in words[head_word(second)].facts:
        return set()
    return {"address"} if kinds.place_named(identifier(first.lemma)) is not None else {"listed"}


def _is_attributed(words: Sequence[str], verbs: frozenset[str]) -> bool:
    """Whether a part is like "police said", "said the mayor" or "a witness told police".

    It goes by spelling, since the parser has many wrong ways to read such a part.
    """
    parts = [list(part) for comma, part in groupby(words, lambda word: word == ",") if not comma]
    for number, part in enumerate(parts[1:], 1):
        for at, word in enumerate(part):
            if word in _NO_SOURCE:
                break
            lemmas = {one.lemma for form, one in analyses(word).items() if form in _FINITE}
            if verbs.isdisjoint(lemmas) or "that" in part or (at and part[at - 1] in ARTICLES):
                continue
            ends = at + 1 == len(part) or part[at + 1] in _OCCASIONS or "tell" in lemmas
            inverted = number == 1 and len(part) > 1
            if (at > 0 and ends) or (at == 0 and inverted):
                return True
    return False
