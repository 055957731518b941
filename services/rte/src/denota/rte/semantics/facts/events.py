"""Facts that give a verb's event its marks, which prover/marks.py explains."""

from denota.rte.ccg.category import head
from denota.rte.ccg.lemmas import names_a_state
from denota.rte.lexicon import kinds, senses
from denota.rte.lexicon.wordnet import (
    ACT,
    ARTIFACT,
    BODY,
    CHANGE,
    FOOD,
    GROUP,
)
from denota.rte.semantics import clauses
from denota.rte.semantics.facts import infinitives, modifiers, nouns, subjects, verbs
from denota.rte.semantics.word import Word

_POSTURES = ("sit", "stand", "lie")
_BERTHS = ("seat", "bed", "vehicle", "public_transport", "platform", "floor", "area")
_KEEPING = ("hold", "carry", "wear", "ride")


def transitive(verb: Word) -> bool:
    """It is in a sense that needs what follows: who left a book need not have left."""
    passive = verb.token.pos == "VBN" and head(verb.category) != "S[pt]"
    rest = clauses.subject(verb) if passive else verb.object
    if kinds.is_bodily(verb.key) and _is_a_notion(rest):
        return True
    if verb.lemma in ("look", "sound") and any(one.lemma == "like" for one in verb.modifiers):
        return True
    if verb.lemma == "smoke" and rest and FOOD in kinds.topics(rest.key):
        return True
    if (
        verb.is_a("absolute")
        or kinds.is_done_with_a_tool(verb.key)
        or (rest and rest.is_preposition)
    ):
        return False
    if not (rest or passive or verb.category.endswith("/NP")):
        return False
    if any(one.is_predicate for one in verb.arguments):
        return (
            verb.lemma not in _POSTURES
            and not verbs.mental(verb)
            and not infinitives.purposeful(verb)
        )
    far = (
        rest
        and not nouns.name(rest)
        and kinds.verb_topic(verb.key) != CHANGE
        and kinds.is_extent(rest.key)
    )
    left = rest and verb.lemma == "leave" and kinds.is_place(rest.key)
    return not (far or left) and kinds.has_own_intransitive(verb.key)


def shifted(verb: Word) -> bool:
    """Its object or subject calls for another sense: "fires a man", "the photographer shoots"."""
    doer = clauses.subject(verb)
    if doer and nouns.relational(doer) and kinds.does_in_a_rare_sense(doer.key, verb.key):
        return True
    if (
        verb.lemma == "lie"
        and (not doer or verbs.may_speak(doer))
        and not _is_recumbent(verb, doer)
    ):
        return True
    if (
        verb.token.lemma == "hold"
        and verbs.absorbing(verb)
        and verb.object
        and _is_bulky(verb.object)
    ):
        return True
    if _is_a_limited_state(verb):
        return True
    if verb.lemma == "ride" and any(map(_is_aboard, verb.modifiers)):
        return True
    if verb.lemma == "take" and any(one.lemma in verbs.SOURCES for one in clauses.adjuncts(verb)):
        return True
    noun = verbs.undergoer(verb) if verb.arguments or verb.token.pos == "VBN" else None
    if not noun or not (
        (nouns.definite(noun) and nouns.animate(noun)) or kinds.is_person(noun.key)
    ):
        return False
    return kinds.shifts_with_a_person(verb.key)


def _is_a_limited_state(verb: Word) -> bool:
    """What is closed to cars, or on Sundays, need not be closed."""
    if not verbs.passive(verb) or verb.is_a("reciprocal") or not names_a_state(verb.token.word):
        return False
    phrases = (one for one in clauses.adjuncts(verb) if one.is_preposition and one.object)
    return not all(map(modifiers.is_setting, phrases))


def _is_recumbent(verb: Word, doer: Word | None) -> bool:
    """Without somewhere to lie, a person may be telling lies: "in court", "under oath"."""
    if any(one.lemma in ("to", "about") for one in verb.modifiers):
        return False
    if (doer and kinds.is_animal(doer.key)) or any(one.is_predicate for one in verb.arguments):
        return True
    phrases = [*clauses.adjuncts(verb), *verb.arguments]
    places = (one.object for one in phrases if one.is_a("spatial") and one.object)
    return any(one.is_a("whereabouts") for one in phrases) or any(
        verbs.is_solid(one) and not (nouns.bare(one) and kinds.main_topic(one.key) == GROUP)
        for one in places
    )


def _is_bulky(noun: Word) -> bool:
    """Who holds up a bank, a train or the traffic has nothing in their hands."""
    large = noun.is_a("place") or senses.is_mostly(noun.key, "public_transport", "n")
    crowd = kinds.topics(noun.key) & {GROUP, ARTIFACT} == {GROUP}
    return large or (crowd and not (noun.is_a("portion") or kinds.is_text(noun.key)))


def _is_aboard(phrase: Word) -> bool:
    """A skier who rides in a car or on a bus is only a passenger."""
    noun = phrase.object
    if not noun or phrase.lemma not in ("in", "on"):
        return False
    inside = phrase.lemma == "in" and senses.is_mostly(noun.key, "vehicle", "n")
    return inside or senses.is_mostly(noun.key, "public_transport", "n")


def disembodied(verb: Word) -> bool:
    """It is done by, to or in something abstract: "prices jump", "swims in debt"."""
    after = [one for one in clauses.adjuncts(verb) if one.position == verb.position + 1]
    others = [clauses.subject(verb), verb.object, *(one.object for one in after)]
    if verb.lemma == "surf" and any(map(_is_online, verb.phrase())):
        return True
    return verb.is_verb and not verbs.mental(verb) and any(map(_is_a_notion, others))


def _is_online(word: Word) -> bool:
    devices = ("computer", "telephone")
    return word.lemma == "online" or any(senses.is_mostly(word.key, one, "n") for one in devices)


def _is_a_notion(noun: Word | None) -> bool:
    if not noun or noun.category != "N" or nouns.name(noun):
        return False
    if kinds.may_be_a_thing(noun.key):
        return senses.is_kind_of(noun.key, "computer_network")
    return kinds.is_intangible(noun.key) and not kinds.is_extent(noun.key) and not _is_a_deed(noun)


def _is_a_deed(noun: Word) -> bool:
    return kinds.main_topic(noun.key) == ACT


def remote(verb: Word) -> bool:
    """It reaches its object from afar, so a place after that need not be its subject's."""
    phrases = [one for one in clauses.adjuncts(verb) if one.position > verb.position]
    places = [one for one in phrases if one.is_a("spatial")]
    if not verb.is_verb or not places:
        return False
    if verb.is_a("probing") and (places[0].lemma == "in" or not verb.is_a("aiming")):
        return True
    # Who is laying or sniffing on the grass has nothing else there.
    aimed = verb.object or clauses.is_passive(verb) or len(places) > 1
    if (verb.is_a("reaching") and aimed) or (verb.object and verb.is_a("seeking")):
        return True
    if verb.is_a("aiming"):
        return bool(verb.object) or any(one.lemma == "at" for one in places[:-1])
    victims = (one.object for one in places if one.lemma == "on" and one.object)
    if verb.object and any(kinds.is_person(one.key) for one in victims):
        return True
    if not verb.object or verb.lemma in ("do", "perform") or _is_a_deed(verb.object):
        return False
    # Who feeds ducks in a pond or flies a kite in the sky is most likely on land.
    holders = [one.object for one in places if one.lemma in ("in", "on") and one.object]
    adrift = verb.lemma not in _KEEPING and any(one.is_a("element") for one in holders)
    return adrift or any(map(_holds_only_things, holders))


def _holds_only_things(noun: Word) -> bool:
    """Who carries a fish in a bag, on a tray or in their hands is in no such place."""
    if noun.category != "N" or nouns.name(noun) or noun.is_a("worn"):
        return False
    if senses.is_kind_of(noun.key, "cage"):
        return True
    roomy = noun.is_a("place") or any(senses.is_mostly(noun.key, one, "n") for one in _BERTHS)
    return not roomy and kinds.main_topic(noun.key) in (ARTIFACT, BODY, FOOD)


def dated(verb: Word) -> bool:
    """It is past, and an adjunct or a verb before it may give it an occasion of its own."""
    if not verb.is_verb or not clauses.is_past(verb):
        return False
    follows = any(one is not one.conjuncts[0] for one in clauses.verb_group(verb) if one.conjuncts)
    # The parser may take the time in "paid the next day" for an object.
    return (
        follows
        or any(map(_is_a_time, verb.arguments))
        or any(map(_may_date, clauses.adjuncts(verb)))
    )


def _is_a_time(noun: Word) -> bool:
    return noun.is_nominal and nouns.temporal(noun) and not nouns.animate(noun)


def _may_date(adjunct: Word) -> bool:
    """Any may, except "not", a particle and a phrase such as "with Anna" or "in the kitchen"."""
    noun = adjunct.object
    if not adjunct.is_preposition or not noun:
        return adjunct.lemma != "not" and not adjunct.absorbed
    if adjunct.lemma in ("after", "before") or _is_a_time(noun) or noun.category == "NUM":
        return True
    return not (nouns.animate(noun) or kinds.is_thing(noun.key))


def completed(verb: Word) -> bool:
    """It is a participle after a particular noun, and tells what was done to it."""
    noun = verb.head
    if not noun or not noun.is_nominal or not verbs.passive(verb) or not verb.modifiers:
        return False
    modal = any(one.token.pos == "MD" for one in verb.sentence.words)
    particular = nouns.definite(noun) or (clauses.is_set_off(verb) and not subjects.generic(noun))
    return particular and not modal and not clauses.is_past(verb)


def untimed(verb: Word) -> bool:
    """It is a participle in a caption that has no tense: "a man walking"."""
    return verb.token.pos == "VBG" and not any(map(clauses.is_finite, verb.sentence.words))
