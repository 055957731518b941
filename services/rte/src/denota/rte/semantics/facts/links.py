"""Facts about what links a clause or a participle to another: "when", "while", a comma."""

from denota.rte.lexicon import kinds
from denota.rte.lexicon.senses import is_kind_of
from denota.rte.semantics import clauses
from denota.rte.semantics.facts import modifiers, nouns, openings, prepositions, subjects, verbs
from denota.rte.semantics.word import Word


def remark(word: Word) -> object:
    """Commas set it off from a particular thing, which is not one in a story or a report."""
    noun = word.head
    if not noun or not (word.lemma == "," or clauses.is_set_off(word)):
        return False
    if not nouns.definite(noun) and not (nouns.bare(noun) and subjects.generic(noun)):
        return False
    above = list(noun.ancestors())
    framed = any(prepositions.framing(one) for verb in above for one in verb.modifiers)
    told = any(one.is_a("conditional") or _has_a_finite_clause(one) for one in above)
    return not (framed or word.token.quoted or (told and not nouns.name(noun)))


def _has_a_finite_clause(verb: Word) -> bool:
    return verb.is_verb and any(
        one.lemma == "that" or clauses.is_finite(one) for one in verb.arguments
    )


def recounting(word: Word) -> object:
    """Its clause tells what happened at a known place: "the town where he was born"."""
    place, verb = word.head, word.object
    doer = clauses.subject(verb) if verb else None
    if not place or not verb or not doer or not nouns.definite(place):
        return False
    real = kinds.place_named(place.key) is not None or place.is_a("place") or _is_region(place)
    main = clauses.main_word(verb)
    told = clauses.is_past(verb) and (nouns.definite(doer) or clauses.is_set_off(word))
    return real and told and main.part == "v" and main.lemma != "be"


def _is_region(noun: Word) -> bool:
    return not nouns.name(noun) and is_kind_of(noun.key, "region")


def parenthetical(word: Word) -> bool:
    return clauses.is_set_off(word)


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


def spliced(word: Word) -> object:
    """Its clause goes on with a caption: "two women in a park, one is reading"."""
    noun, verb = word.head, word if word.is_verb else word.object
    if not noun or not verb or noun.role != "root" or not nouns.is_alive(noun):
        return False
    joined = not word.is_verb or clauses.is_set_off(word)
    return (
        joined and verbs.simultaneous(clauses.main_word(verb)) and not clauses.is_decreasing(noun)
    )


def independent(word: Word) -> object:
    """It modifies the main verb of its sentence."""
    return word.head and word.head.role == "root" and clauses.is_finite(word.head)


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
    return clauses.takes_a_clause(clauses.main_word(word.head or word))


def recast(word: Word) -> object:
    """A participle or adjective that changes its verb's claim: "presumed dead", "barring rain"."""
    verb = clauses.main_word(word.head or word)
    if word.token.pos == "VBG" and clauses.is_set_off(word) and not openings.supposing(word):
        return False
    if word.token.pos == "VBG":
        return (
            any(one.is_predicate for one in word.arguments) and verbs.mental(word)
        ) or word.is_a("averting")
    changes = verbs.mental(verb) or verb.lemma == "find" or (verb.is_a("light") and verb.object)
    return changes and not (clauses.is_set_off(word) and not verbs.mental(verb))


def unattached(word: Word) -> object:
    """A participle or adjective after an object, of which it may be said."""
    noun = clauses.main_word(word.head or word).object
    if verbs.contested(word):
        return True
    return noun and (word.token.pos != "VBG" or nouns.pronoun(noun) or nouns.name(noun))


FACTS = (
    recounting, hypothetical, habitual, witnessed, sourcing, reported, recast, unattached, remark,
    independent, spliced, parenthetical,
)  # fmt: skip
