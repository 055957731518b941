"""What a clause says of its subject: whether it is of a scene, a kind, a group or its members."""

from collections.abc import Sequence
from itertools import dropwhile

from denota.rte.ccg.derivation import head_word
from denota.rte.lexicon import kinds
from denota.rte.lexicon.wordnet import ARTIFACT, GROUP, PERSON
from denota.rte.lexicon.words import identifier, word_set
from denota.rte.semantics.constructions import Clause, complement, conjunctions, conjuncts
from denota.rte.semantics.discourse import Discourse, is_collective
from denota.rte.semantics.word import Word

_STATES = word_set("have contain need require weigh cost live last mean lack consist belong")


def mark_subject(clause: Clause, words: Sequence[Word], shared: Discourse) -> None:
    phrase = words[clause.predicate.start : clause.predicate.end]
    if predicate := list(dropwhile(lambda word: word.part != "v", phrase)):
        _mark_aspect(clause, words, predicate)
        _mark_portion(clause, words, predicate, shared)
    if clause.verb in shared.collective:
        _mark_collective(clause, words, shared)


def _mark_aspect(clause: Clause, words: Sequence[Word], predicate: Sequence[Word]) -> None:
    facts = _aspect(predicate[0])
    for phrase in conjuncts(clause.subject):
        noun = words[head_word(phrase)]
        own = {"typical"} if "generic" in facts and _names_a_kind(noun, predicate) else set()
        words[phrase.start].facts |= facts | own
        noun.facts |= facts | own
    if (at := clause.subject.start) and words[at - 1].category.endswith("/S[dcl]"):
        words[at - 1].facts |= facts & {"generic"}


def _aspect(verb: Word) -> set[str]:
    following = complement(verb.category)
    if verb.token.pos == "VBD" or following == "S[pt]":
        return set()
    if verb.lemma != "be":
        return {"generic"}
    if following in ("S[ng]", "S[pss]", "PP"):
        return {"scene"}
    facts = {"generic", "characterizing"}
    return facts | {"classifying"} if following == "NP" else facts


def _names_a_kind(noun: Word, predicate: Sequence[Word]) -> bool:
    """Whether the clause is like "a spider has eight legs", and not like "a dog has a ball"."""
    verb = predicate[0]
    if verb.token.pos == "MD" or kinds.is_imaginary(identifier(noun.lemma)):
        return True
    if verb.lemma not in _STATES or _topics(noun) == {PERSON}:
        return False
    owned = next((word for word in predicate if word.category == "N"), None)
    one_thing = owned and "plural" not in owned.facts and ARTIFACT in _topics(owned)
    return "lifeless" in noun.facts or not one_thing


def _mark_portion(
    clause: Clause, words: Sequence[Word], predicate: Sequence[Word], shared: Discourse
) -> None:
    at, said = head_word(clause.subject), complement(predicate[0].category)
    of_the_whole = said == "S[adj]" or (said == "NP" and words[at + 1].lemma == "of")
    if of_the_whole and words[at].lemma in shared.lists["portions"]:
        for word in predicate:
            word.facts.add("portion")


def _mark_collective(clause: Clause, words: Sequence[Word], shared: Discourse) -> None:
    noun, links = words[head_word(clause.subject)], conjunctions(clause.subject)
    if all(words[at].lemma in ("and", ",") for at in links):
        for at in links:
            words[at].facts.add("collective")
    several = links or "plural" in noun.facts or GROUP in _topics(noun)
    if not several and is_collective(clause, shared.lists):
        noun.facts.add("alone")


def _topics(noun: Word) -> set[int]:
    return kinds.topics(identifier(noun.lemma))
