"""Facts about what links a clause or a participle to another: "when", "while", a comma."""

from denota.rte.lexicon import kinds
from denota.rte.lexicon.senses import is_kind_of
from denota.rte.lexicon.wordnet import BODY, CREATING, SAYING
from denota.rte.semantics import clauses
from denota.rte.semantics.facts import modifiers, nouns, prepositions, verbs
from denota.rte.semantics.word import Word


def remark(word: Word) -> object:
    """Commas set it off from a particular thing, which is not one in a story or a report."""
    noun = word.head
    if not noun or not (word.lemma == "," or clauses.is_set_off(word)):
        return False
    if not nouns.definite(noun) and not (nouns.bare(noun) and nouns.generic(noun)):
        return False
    above = list(noun.ancestors())
    framed = any(prepositions.framing(one) for verb in above for one in verb.modifiers)
    told = any(one.is_a("conditional") or _has_a_clause(one) for one in above)
    return not (framed or word.token.quoted or (told and not nouns.name(noun)))


def _has_a_clause(verb: Word) -> bool:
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


def narrated(word: Word) -> object:
    """The clause that it modifies tells what someone did, or is doing in a scene."""
    verb = clauses.main_word(word.head) if word.head else None
    if not verb or not verb.is_verb or verb.lemma == "be" or modifiers.general(word):
        return False
    return not modal(word) and not clauses.is_negated(verb) and clauses.tense(verb) != "Present"


def introductory(word: Word) -> object:
    """It stands before a clause, and is said of that clause's one subject.

    That is so in "built in 1820, the church is old", but not in "built in 1820, we love it" or
    "cooked well, the fish is good".
    """
    noun = clauses.subject(word) if clauses.is_fronted(word) else None
    if not noun or noun.conjuncts or clauses.is_negated(word.head or word) or modal(word):
        return False
    if clauses.is_universal(noun) or (nouns.generic(noun) and not nouns.definite(noun)):
        return False
    if not clauses.is_passive(word):
        real = not word.is_verb or word.lemma == "have" or narrated(word)
        return real and (_is_human(noun) or word.lemma in ("though", "although"))
    if clauses.is_done(word) or _is_making(word):
        return nouns.definite(noun) and nouns.animate(noun) == (word.lemma == "bear")
    return nouns.definite(noun) and narrated(word)


def _is_human(noun: Word) -> bool:
    return verbs.may_speak(noun) and (nouns.name(noun) or not kinds.is_animal(noun.key))


def _is_making(verb: Word) -> bool:
    return kinds.verb_topic(verb.key) == CREATING and not verb.is_a("absolute")


def purposive(infinitive: Word) -> object:
    """It says why someone did what follows, which "to be fair" and "to sum up" do not."""
    main, noun = clauses.main_word(infinitive), clauses.subject(infinitive)
    doing = main.is_verb and main.object and not verbs.mental(main) and main.lemma != "be"
    return doing and noun and verbs.may_speak(noun) and narrated(infinitive)


def parenthetical(word: Word) -> bool:
    return clauses.is_set_off(word)


def viewpoint(word: Word) -> object:
    """It may say by whose lights, or on what terms, the clause holds.

    So do "for a child", "from what I hear", "at worst", "in the eyes of" and "under the plan".
    """
    noun = word.object
    if not noun or not (word.is_a("spatial") or word.lemma in ("for", "from", "with")):
        return False
    if word.lemma == "from":
        somewhere = noun.category == "N" and kinds.is_place(noun.key) and noun.lemma != "point"
        return modifiers.stated(word) or not (somewhere or kinds.place_named(noun.key))
    if noun.category != "N" or nouns.name(noun):
        return word.lemma in ("for", "with")
    if noun.lemma in ("all", "luck", "worst", "best") or kinds.is_unit(noun.key):
        return not kinds.is_unit(noun.key)
    if word.lemma == "for":
        return nouns.animate(noun)
    seen = kinds.main_topic(noun.key) == BODY and nouns.restricted(noun)
    if seen or (word.lemma in ("by", "under", "with") and kinds.is_text(noun.key)):
        return True
    able = word.head and word.head.lemma in ("can", "may")
    known = noun.determiner and noun.determiner.lemma in ("this", "these")
    told = able or known or clauses.is_past(clauses.main_word(word.head or word))
    return not told and not verbs.is_solid(noun) and not _is_an_occasion(noun)


def _is_an_occasion(noun: Word) -> bool:
    return noun.is_a("place") or any(is_kind_of(noun.key, one) for one in ("social_event", "game"))


def conceded(noun: Word) -> bool:
    """Its phrase leaves the clause after it standing: "whatever its merits", "once a port"."""
    return noun.phrase()[0].lemma in ("whatever", "once", "unlike", "like")


def modal(word: Word) -> object:
    """The clause that it modifies has "can", "will" or the like."""
    return word.head and any(one.token.pos == "MD" for one in clauses.verb_group(word.head))


def supposing(participle: Word) -> object:
    """It may give a condition or a point of view: "assuming that", "seen from above"."""
    takes_a_clause = any(one.is_predicate or one.lemma == "that" for one in participle.arguments)
    if takes_a_clause and (verbs.mental(participle) or not clauses.is_passive(participle)):
        speaks = participle.is_a("reporting") and kinds.verb_topic(participle.key) == SAYING
        return not speaks and participle.lemma != "have" and verbs.mental(participle)
    viewed = verbs.mental(participle) or participle.is_a("averting")
    if not clauses.is_fronted(participle):
        return participle.lemma == "bar" or (viewed and not narrated(participle))
    noun, verb = clauses.subject(participle), clauses.main_word(participle.head or participle)
    if not participle.is_verb or not noun or clauses.is_done(participle) or _is_making(participle):
        return False
    if not clauses.is_passive(participle):
        thinks = _is_human(noun) and clauses.is_past(verb) and not participle.is_a("averting")
        return participle.lemma == "bar" or (viewed and not thinks)
    if participle.lemma in ("measure", "adjust", "compare"):
        return True
    thing = verbs.is_solid(noun) and not viewed
    placed = noun.is_a("place") and any(one.is_a("spatial") for one in participle.modifiers)
    told = placed or clauses.is_past(verb) or not (nouns.definite(noun) or nouns.bare(noun))
    return not (told and (_is_human(noun) or thing))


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
    verb = clauses.main_word(word.head or word)
    return any(one.is_predicate or one.lemma == "that" for one in verb.arguments)


def recast(word: Word) -> object:
    """A participle or adjective that changes its verb's claim: "presumed dead", "barring rain"."""
    verb = clauses.main_word(word.head or word)
    if word.token.pos == "VBG" and clauses.is_set_off(word) and not supposing(word):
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
    recounting, narrated, hypothetical, habitual, witnessed, sourcing, reported,
    recast, unattached, remark, modal, supposing, introductory, purposive, independent, spliced,
    conceded, parenthetical, viewpoint,
)  # fmt: skip
