"""Facts about a phrase that stands before its clause, or loosely after it: "left alone, ..."."""

from denota.rte.lexicon import kinds
from denota.rte.lexicon.senses import is_kind_of
from denota.rte.lexicon.wordnet import BODY, CREATING, SAYING
from denota.rte.semantics import clauses
from denota.rte.semantics.facts import modifiers, nouns, subjects, verbs
from denota.rte.semantics.word import Word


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
    if clauses.is_universal(noun) or (subjects.generic(noun) and not nouns.definite(noun)):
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
    if kinds.is_unit(noun.key):
        return False
    if noun.lemma in ("all", "luck", "worst", "best"):
        return True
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
    mental, passive = verbs.mental(participle), clauses.is_passive(participle)
    if clauses.takes_a_clause(participle) and (mental or not passive):
        speaks = participle.is_a("reporting") and kinds.verb_topic(participle.key) == SAYING
        return mental and not speaks and participle.lemma != "have"
    viewed = mental or participle.is_a("averting")
    if not clauses.is_fronted(participle):
        return participle.lemma == "bar" or (viewed and not narrated(participle))
    noun, verb = clauses.subject(participle), clauses.main_word(participle.head or participle)
    if not participle.is_verb or not noun or clauses.is_done(participle) or _is_making(participle):
        return False
    if not passive:
        thinks = _is_human(noun) and clauses.is_past(verb) and not participle.is_a("averting")
        return participle.lemma == "bar" or (viewed and not thinks)
    if participle.lemma in ("measure", "adjust", "compare"):
        return True
    thing = verbs.is_solid(noun) and not viewed
    placed = noun.is_a("place") and any(one.is_a("spatial") for one in participle.modifiers)
    told = placed or clauses.is_past(verb) or not (nouns.definite(noun) or nouns.bare(noun))
    return not (told and (_is_human(noun) or thing))


FACTS = (
    narrated, introductory, purposive, viewpoint, conceded, modal, supposing,
)  # fmt: skip
