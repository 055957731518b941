"""Facts about what links a clause or a participle to another: "when", "while", a comma."""

from denota.rte.lexicon import kinds
from denota.rte.lexicon.senses import is_kind_of
from denota.rte.semantics import clauses
from denota.rte.semantics.facts import modifiers, nouns, verbs
from denota.rte.semantics.word import Word


def is_set_off(word: Word) -> bool:
    return word.position > 0 and word.sentence.words[word.position - 1].lemma == ","


def recounting(word: Word) -> object:
    """Its clause tells what happened at a known place: "the town where he was born"."""
    place, verb = word.head, word.object
    doer = clauses.subject(verb) if verb else None
    if not place or not verb or not doer or not (nouns.definite(place) and nouns.definite(doer)):
        return False
    real = kinds.place_named(place.key) is not None or place.is_a("place") or _is_region(place)
    main = clauses.main_word(verb)
    return real and clauses.is_past(verb) and main.part == "v" and main.lemma != "be"


def _is_region(noun: Word) -> bool:
    return not nouns.name(noun) and is_kind_of(noun.key, "region")


def narrated(word: Word) -> object:
    """The clause that it modifies tells what someone did, or is doing in a scene."""
    verb = clauses.main_word(word.head) if word.head else None
    if not verb or not verb.is_verb or verb.lemma == "be" or modifiers.general(word):
        return False
    modal = any(one.token.pos == "MD" for one in clauses.verb_group(verb))
    return not modal and not clauses.is_negated(verb) and clauses.tense(verb) != "Present"


def hypothetical(word: Word) -> object:
    """It may give a condition or a purpose: "leaves when Ann comes", "works so Ann can rest"."""
    if word.lemma == "so":
        return word.object and word.object.token.pos == "MD"
    verb = clauses.verb_group(word.head)[-1] if word.head else None
    if word.lemma == ",":  # As in "we will go, weather permitting".
        return verb and verb.token.pos == "MD"
    if not verb or not (
        word.is_predicate or word.lemma in ("when", "after", "once", "while", "as")
    ):
        return False
    timeless = clauses.is_simple_present(verb) and not clauses.is_caption(verb)
    if word.lemma in ("while", "as"):
        return verb.token.pos == "MD"
    return (
        timeless or verb.token.pos == "MD" or (word.lemma == "when" and not clauses.is_past(verb))
    )


def habitual(word: Word) -> object:
    """A "when" that means "whenever"."""
    return word.lemma == "when" and hypothetical(word)


def simultaneous(word: Word) -> object:
    """The clause that it modifies tells what is going on now, and is not denied."""
    verb = clauses.main_word(word.head or word)
    now = verb.is_verb and clauses.tense(verb) in (None, "Scene")
    doer = clauses.subject(verb)
    if word.lemma != "in" and (verb.lemma in ("be", "have") or verb.part == "a") and doer:
        now = nouns.is_alive(doer) and not nouns.bare(doer) and not clauses.is_past(verb)
    return now and not clauses.is_negated(verb) and not clauses.is_downward(verb)


def witnessed(word: Word) -> object:
    """Its clause is "while a crowd watches", which leaves out what is watched."""
    verb = clauses.main_word(word.object) if word.object else None
    targets = verb and any(
        one.is_preposition and not modifiers.is_setting(one) for one in clauses.adjuncts(verb)
    )
    return verb and verb.lemma in ("watch", "look on", "observe") and not (verb.object or targets)


def sourcing(word: Word) -> object:
    """The clause after it may say who claims the rest, as "police said" does."""
    verb = clauses.main_word(word.object) if word.object else None
    return (
        not verb
        or verb.part != "v"
        or verbs.mental(verb)
        or verb.is_a("reporting")
        or verb.lemma == "be"
    )


def reported(word: Word) -> bool:
    """It modifies a verb such as "say" that has a clause, and so may belong to that clause."""
    verb = clauses.main_word(word.head or word)
    return any(one.is_predicate or one.lemma == "that" for one in verb.arguments)


def recast(word: Word) -> object:
    """A participle or adjective that changes its verb's claim: "presumed dead", "barring rain"."""
    verb = clauses.main_word(word.head or word)
    if word.token.pos == "VBG":
        return (
            any(one.is_predicate for one in word.arguments) and verbs.mental(word)
        ) or word.is_a("averting")
    changes = verbs.mental(verb) or verb.lemma == "find" or (verb.is_a("light") and verb.object)
    return changes and not (is_set_off(word) and not verbs.mental(verb))


def unattached(word: Word) -> object:
    """A participle or adjective after an object, of which it may be said."""
    noun = clauses.main_word(word.head or word).object
    if verbs.contested(word):
        return True
    return noun and (word.token.pos != "VBG" or nouns.pronoun(noun) or nouns.name(noun))


FACTS = (
    recounting, narrated, hypothetical, habitual, simultaneous, witnessed, sourcing, reported,
    recast, unattached,
)  # fmt: skip
