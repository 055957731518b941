"""Signs that a derivation is a misparse: it is grammatical, but no one would mean it."""

from denota.rte.lexicon import kinds
from denota.rte.lexicon.morphology import commonest_form
from denota.rte.lexicon.wordnet import BODY
from denota.rte.semantics import clauses
from denota.rte.semantics.facts import nouns
from denota.rte.semantics.word import Word


def is_odd(word: Word) -> bool:
    if word.role == "conjunction" and word.head and word.object:
        return _is_ill_matched(word.head, word.object)
    if word.lemma == "in" and word.head and word.object and word.object.is_a("worn"):
        return _cannot_wear(word.head, word)
    mounted = word.lemma == "on" and word.object and word.object.is_a("mount")
    if mounted and word.head and word.head.is_verb:
        return _cannot_wear(word.head, word)
    tests = _is_a_participle, _is_a_passive, _is_no_predicate, _is_on_itself, _is_for_people
    return any(test(word) for test in tests)


def _is_for_people(word: Word) -> bool:
    """As in "a hat who runs", "a crosswalk with long hair" and the verb of "talking to man"."""
    host = word.head
    if not host:
        return False
    if word.is_verb:
        return host.lemma == "to" and word.is_a("plain") and not word.object
    worn = word.lemma == "with" and word.object and word.object.lemma in ("hair", "beard")
    thing = host.category == "N" and not nouns.name(host) and kinds.is_thing(host.key)
    return (
        bool(word.lemma == "who" or worn)
        and thing
        and host.role == "argument"
        and (kinds.is_lifeless(host.key) and not host.is_a("depiction"))
    )


def _is_a_passive(verb: Word) -> bool:
    """The last word of "a dog with its eyes closed", or of "two dogs tied", taken for a past."""
    if verb.token.pos != "VBD" or verb.arguments or verb.role != "root" or not verb.subjects:
        return False
    if nouns.definite(verb.subjects[0]):
        return False
    before = verb.sentence.words[verb.position - 1]
    own = nouns.is_pointed_out(before) and kinds.main_topic(before.key) == BODY
    posed = own and before.head and before.head.lemma == "with" and not verb.modifiers
    return bool(posed) or kinds.needs_an_object(verb.key)


def _is_on_itself(place: Word) -> bool:
    """As in "[a table with food] on it" and "[a man with a hat] on his head"."""
    noun, host = place.object, place.head
    if not noun or not host or not host.is_nominal or not place.is_a("spatial"):
        return False
    owned = noun.determiner and noun.determiner.token.pos == "PRP$"
    own = noun.lemma in ("it", "they") or (owned and kinds.main_topic(noun.key) == BODY)
    before = [one for one in host.modifiers if host.position < one.position < place.position]
    return bool(own and before and max(before, key=lambda one: one.position).lemma == "with")


def _is_ill_matched(left: Word, right: Word) -> bool:
    """As in "a red [shirt and brown] shorts" and "a boy in [a hat and a girl]"."""
    if left.category == "N/N":
        return left.is_a("worn") and not kinds.is_colour(left.key) and right.part == "a"
    return left.role == "argument" and left.is_a("worn") and nouns.is_alive(right)


def _cannot_wear(host: Word, preposition: Word) -> bool:
    """As in "glasses in a shirt", and "[hugs a girl] in a dress"."""
    if host.is_nominal:
        return host.is_a("worn") and host.role == "argument"
    noun = clauses.main_word(host).object
    return bool(noun and nouns.is_alive(noun) and noun.position < preposition.position)


def _is_a_participle(noun: Word) -> bool:
    """The last word of "a human sitting" or "a man in an apron cleaning", taken for a noun."""
    if noun.category != "N" or commonest_form(noun.token.word) != "VBG":
        return False
    before = (one for one in noun.modifiers if one.position == noun.position - 1)
    return any(
        one.category == "N/N" and not one.absorbed and kinds.main_topic(one.key) is not None
        for one in before
    )


def _is_no_predicate(noun: Word) -> bool:
    """The noun of "a man is rock climbing", or "are fist fighting" taken for one."""
    if noun.head is None or noun.head.lemma != "be" or noun.role != "argument":
        return False
    doer = clauses.subject(noun.head)
    if not doer or not nouns.is_alive(doer):
        return False
    if noun.category != "N":
        return noun.head.category.endswith("/NP") and noun.token.pos == "VBG"
    return nouns.bare(noun) and noun.part == "n" and kinds.is_lifeless(noun.key)
