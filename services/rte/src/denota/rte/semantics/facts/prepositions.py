"""Facts about prepositions."""

from denota.rte.ccg.category import head
from denota.rte.ccg.tokens import QUANTIFIER_PRONOUN
from denota.rte.lexicon import kinds
from denota.rte.lexicon.senses import is_kind_of, possible_link
from denota.rte.lexicon.usage import rival_senses
from denota.rte.lexicon.wordnet import (
    ANIMAL,
    ARTIFACT,
    ATTRIBUTE,
    BODY,
    CHANGE,
    COGNITION,
    COMPETING,
    CREATING,
    FEELING,
    FOOD,
    GROUP,
    HAVING,
    PERSON,
    PHENOMENON,
    SAYING,
    STATIVE,
    THINKING,
    TIME,
)
from denota.rte.lexicon.words import word_set
from denota.rte.semantics import clauses
from denota.rte.semantics.facts import events, modifiers, nouns, subjects, verbs
from denota.rte.semantics.word import Word

_PLACING = word_set("park seat locate find leave place put pitch")
_STILL = word_set("sit stand lean lie sleep rest park stop wait pose stationary")


def agent(word: Word) -> bool:
    """The "by" of a passive, unless it may say where, when or how: "by the river", "by train"."""
    verb, noun = clauses.main_word(word.head or word), word.object
    if not _follows_a_passive(word) or not noun:
        return False
    if nouns.is_alive(noun):
        service = nouns.bare(noun) and not nouns.plural(noun) and clauses.is_past(verb)
        unable = kinds.is_animal(noun.key) or noun.lemma == "baby" or verb.lemma == "seat"
        return not (service or (unable and verb.lemma in _PLACING - {"find", "locate"}))
    if nouns.animate(noun) or noun.category != "N":
        return not nouns.numeral(noun)
    if verb.lemma == "know" and not verbs.may_speak(noun):
        return False
    topic = kinds.main_topic(noun.key)
    # With no article, anything but a force of nature may be a means: "by check", "by chance".
    manner = nouns.bare(noun) and not nouns.plural(noun) and topic != PHENOMENON
    margin = kinds.verb_topic(verb.key) == COMPETING and topic == BODY
    measure = margin or kinds.is_unit(noun.key)
    placed = verb.lemma in _PLACING and kinds.is_thing(noun.key)
    return not (manner or measure or placed or _may_say_where(verb, noun))


def _follows_a_passive(word: Word) -> bool:
    verb = clauses.main_word(word.head or word)
    return word.lemma == "by" and verb.token.pos == "VBN" and head(verb.category) != "S[pt]"


def _may_say_where(verb: Word, noun: Word) -> bool:
    """As in "built by the school" and "led by the hand". A wall does hide or surround things."""
    topic = kinds.main_topic(noun.key)
    if nouns.definite(noun) and topic == ARTIFACT and kinds.is_gripping(verb.key):
        return True
    passes = verb.is_a("involuntary") and not verb.is_a("reaching")
    if passes or kinds.verb_topic(verb.key) in (CHANGE, STATIVE):
        return False
    handle = nouns.definite(noun) and (noun.is_a("worn") or topic == BODY)
    decides = verbs.mental(verb) and GROUP in kinds.topics(noun.key)
    return not decides and (handle or kinds.may_be_a_landmark(noun.key))


def means(word: Word) -> object:
    """A "by" that may give no place: "by train", "by noon", "built by the school"."""
    noun = word.object
    if word.lemma != "by" or not noun:
        return False
    if nouns.animate(noun):
        return _follows_a_passive(word) and not agent(word)
    verb = clauses.main_word(word.head or word)
    if _follows_a_passive(word) and verb.lemma not in _PLACING:
        return True
    thing = kinds.is_thing(noun.key)
    return (nouns.bare(noun) or not thing) and not (nouns.plural(noun) and thing)


def framing(word: Word) -> object:
    """What it modifies may hold only in a text, show or thought: "in the novel", "on paper"."""
    noun = word.object
    if not noun or noun.category != "N" or word.lemma not in ("in", "within"):
        return False
    if word.head and word.head.is_nominal and word.head.role != "argument":
        return False
    if noun.is_a("place") or noun.is_a("worn"):
        return False
    if noun.lemma in ("case", "event"):
        return nouns.restricted(noun)
    if _is_population(word, noun):
        return True
    # One does write, sing and say things in texts and shows.
    verb = clauses.main_word(word.head or word)
    performed = verb.part == "v" and kinds.verb_topic(verb.key) in (SAYING, CREATING)
    literal = verb.lemma == "believe" or (performed and kinds.main_topic(noun.key) != COGNITION)
    return (
        not nouns.name(noun) and not literal and (noun.is_a("depiction") or kinds.is_text(noun.key))
    )


def _is_population(word: Word, noun: Word) -> bool:
    """Whether it says in which creatures a thing holds, as in "the drug works in mice"."""
    thing = clauses.subject(word)
    if thing and thing.role == "argument" and thing.head:
        thing = clauses.subject(thing.head)
    creatures = noun.token.word == "people" or (nouns.plural(noun) and nouns.animate(noun))
    return creatures and thing is not None and not nouns.animate(thing)


def attired(word: Word) -> object:
    """The "in" of "is walking in a coat", where only the subject can be wearing it."""
    verb, noun = clauses.main_word(word.head or word), word.object
    if word.lemma != "in" or not noun or not noun.is_a("worn") or not verbs.simultaneous(word):
        return False
    # One may invest, specialize or be interested in clothes.
    about = kinds.verb_topic(verb.key) in (HAVING, CHANGE, THINKING, FEELING) or verb.part != "v"
    if about or verb.is_a("seeking") or nouns.definite(noun):
        return False
    others = (one for one in verb.phrase() if verb.position < one.position < word.position)
    return not verb.object and not any(one.is_nominal and nouns.animate(one) for one in others)


def sporting(word: Word) -> object:
    """The "with" of "a man with a hat", unless a phrase may say where: "with a hat in his hand"."""
    wearer, noun = word.head, word.object
    if word.lemma != "with" or not wearer or not noun or not kinds.is_person(wearer.key):
        return False
    if not wearer.is_a("plain") and not is_kind_of(noun.key, "headdress"):
        return False
    one_each = (nouns.plural(wearer) and wearer.is_a("plain")) or kinds.comes_in_pairs(noun.key)
    if not noun.is_a("worn") or (nouns.plural(noun) and not one_each):
        return False
    *_, root = word.ancestors()
    last = max(one.position for one in noun.conjuncts or [noun])
    after = (
        one for top in (root, *root.conjuncts) for one in top.phrase() if one.position == last + 1
    )
    held = (one for one in after if not (one.object and one.object.is_a("place")))
    return not any(one.is_preposition or one.token.pos == "VBN" for one in held)


def clothed(word: Word) -> object:
    """The "in" of "a climber in a red shirt", which shows that each is of the usual sort."""
    wearer, noun = word.head, word.object
    if word.lemma != "in" or not wearer or not noun or wearer.category != "N" or nouns.name(wearer):
        return False
    if not all(one.is_a("worn") for one in noun.conjuncts or [noun]):
        return False
    sorts = {one.topic for one in rival_senses(wearer.key)} | kinds.topics(wearer.key)
    human = wearer.is_a("plain") or sorts & {PERSON, ANIMAL, ARTIFACT} == {PERSON}
    return human and not any(one.lemma == "of" for one in noun.modifiers)


def stationed(word: Word) -> object:
    """It says where the subject sat, stood or lay."""
    verb = clauses.main_word(word.head or word)
    still = verb.lemma in _STILL and not verb.object and not events.disembodied(verb)
    somewhere = word.is_a("spatial") and word.object and TIME not in kinds.topics(word.object.key)
    return still and clauses.is_past(verb) and somewhere and setting(word)


def exemplifying(word: Word) -> object:
    """It names some of the things that a statement is about: "has many sights, such as caves"."""
    noun = word.head
    if not noun or not noun.head or not noun.head.is_verb or not clauses.is_set_off(word):
        return False
    # In a scene, those who share an event share its place, but these need not.
    if noun.role == "subject" and not clauses.is_past(noun.head):
        return False
    return nouns.plural(noun) and not (subjects.generic(noun) or subjects.is_collective(noun.head))


def mounted(word: Word) -> object:
    """The "on" of "a man on a bike", unless his sentence has him sit, stand or lean."""
    rider, noun = word.head, word.object
    if word.lemma != "on" or not rider or not noun or not nouns.is_alive(rider):
        return False
    still = any(one.lemma in _STILL for one in word.sentence.words)
    return noun.is_a("mount") and kinds.is_person(rider.key) and not still


def bygone(word: Word) -> object:
    """It says where something movable was, or with what: "a man in a hat left"."""
    noun = word.head
    if not noun or not (word.is_a("spatial") or word.lemma == "with") or not clauses.is_over(word):
        return False
    if nouns.animate(noun) or QUANTIFIER_PRONOUN.fullmatch(noun.lemma) or nouns.introduced(word):
        return True
    movable = not nouns.name(noun) and kinds.main_topic(noun.key) in (ARTIFACT, FOOD, GROUP)
    return movable and not noun.is_a("place")


def setting(word: Word) -> bool:
    """It gives a place or, in the past, a time."""
    return modifiers.is_setting(word)


def prospective(word: Word) -> object:
    """Its noun need not exist: "look for a unicorn", "accuse of theft", "talk about dragons"."""
    noun, governor = word.object, word.head
    if not noun or not governor or noun.category != "N" or nouns.name(noun):
        return False
    if _is_in_view(word):
        return False
    if word.lemma == "of" and governor.is_a("remnant"):
        return True
    if word.lemma in ("about", "as") or (word.lemma == "in" and governor.lemma == "believe"):
        return True
    if word.lemma == "of" and governor.is_a("depiction"):
        return not nouns.definite(noun) and not _is_photographed(governor)
    if word.lemma == "of" and (kinds.main_topic(noun.key) == ATTRIBUTE or governor.lemma == "make"):
        return False
    if word.lemma == "of" and governor.lemma == "game":
        return not possible_link(noun.key, "n", "game", "n")
    if word.lemma in ("for", "of") and (governor.is_a("seeking") or verbs.mental(governor)):
        return True
    solid = governor.is_nominal and kinds.is_thing(governor.key)
    if word.lemma == "of" and solid and not kinds.is_intangible(governor.key):
        # "The sand of an arena" tells which sense of "arena" is meant.
        return kinds.is_intangible(noun.key) and not kinds.may_be_a_thing(noun.key)
    if word.lemma == "with" and nouns.is_alive(governor) and _is_kin(noun):
        return True
    if word.lemma == "with" and governor.is_nominal and (solid or nouns.is_alive(governor)):
        return False
    # "Charged with theft" needs no theft, but "plays with a volleyball" needs the ball.
    if word.lemma == "with" and kinds.may_be_a_thing(noun.key) and not verbs.mental(governor):
        return False
    return word.lemma in ("of", "for", "from", "with", "against") and kinds.is_intangible(noun.key)


def _is_in_view(word: Word) -> bool:
    """The "of" of a caption such as "a close-up of a man"."""
    sight = word.head
    views = ("view", "shot", "closeup", "close-up", "scene")
    return bool(sight and word.lemma == "of" and sight.role == "root" and sight.lemma in views)


def _is_kin(noun: Word) -> bool:
    """The family of "a man with a wife and a son" need not be with him."""
    return not nouns.definite(noun) and is_kind_of(noun.key, "relative")


def _is_photographed(picture: Word) -> bool:
    """What is in a photo that is being taken, or that a caption is of, is really there."""
    taken = picture.head and picture.head.lemma in ("take", "snap") and not clauses.is_past(picture)
    shown = clauses.subject(picture.head) if nouns.predicative(picture) and picture.head else None
    caption = picture.role == "root" or (shown and shown.lemma in ("this", "here"))
    photo = is_kind_of(picture.key, "photograph") or picture.lemma in ("picture", "image")
    return bool(taken or (caption and photo))


def topical(word: Word) -> object:
    """It says what a state or an abstract noun is of: "afraid of dogs", "a ban on cars"."""
    noun, governor = word.object, word.head
    if not noun or not governor or nouns.definite(noun) or _is_in_view(word):
        return False
    if governor.is_nominal:
        thing = nouns.animate(governor) or kinds.is_thing(governor.key) or governor.is_a("portion")
        thing = thing or governor.lemma == "game"
        subject_of = word.lemma in ("of", "for", "against", "to") or nouns.bare(noun)
        topic = kinds.main_topic(governor.key)
        unreal = kinds.is_abstract(governor.key) or topic in kinds.QUALITIES
        return subject_of and unreal and not thing and not governor.is_a("depiction")
    if governor.lemma == "full":
        return False
    felt = governor.part == "a" or (verbs.mental(governor) and governor.token.pos == "VBN")
    return felt and nouns.bare(noun) and not word.is_a("spatial")


def belonging(word: Word) -> object:
    """An "of" that a possessive could replace: "the roof of the house", not "a photo of Tom"."""
    noun, owner = word.head, word.object
    return noun and owner and nouns.definite(owner) and nouns.ownable(noun)


def respect(word: Word) -> object:
    """It says for whom or in what someone has a role: "a hero to Anna", "a king in name"."""
    noun = word.head
    if noun and noun.lemma == "be" and noun.object and noun.object.is_nominal:
        noun = noun.object
    if noun and (nouns.vacated(noun) or _is_a_metaphor(noun, word)):
        return True
    if not noun or not noun.is_nominal or not nouns.predicative(noun):
        return False
    bare = word.object and nouns.bare(word.object) and word.lemma in ("on", "by")
    return word.lemma == "to" or (bare and not nouns.plural(word.object or word))


def _is_a_metaphor(place: Word, word: Word) -> bool:
    """One is nowhere in "the field of biology" or "a pool of light"."""
    noun = word.object
    if not noun or not place.is_nominal or not place.head or not place.head.is_a("spatial"):
        return False
    waters = place.is_a("element") and nouns.bare(noun) and noun.lemma != "water"
    notion = kinds.is_place(place.key) and kinds.main_topic(noun.key) == COGNITION
    return word.lemma == "of" and (waters or notion)


def widening(word: Word) -> object:
    """Its "no" or "few" denies the whole clause, as in "spoke to nobody"."""
    noun = word.object
    measures = noun and kinds.is_extent(noun.key) and word.lemma in ("in", "within")
    return (
        noun and clauses.is_decreasing(noun) and word.lemma not in ("with", "for") and not measures
    )


def recounted(word: Word) -> object:
    """The "of" after a portion that is itself counted, as in "two pairs of shoes"."""
    noun = word.head
    counted = noun and noun.determiner and "NUM" in noun.determiner.category
    return counted and noun and nouns.plural(noun) and word.object and nouns.plural(word.object)


def assorted(word: Word) -> object:
    """It has several nouns, as in "a pile of books and papers"."""
    return word.object and len(word.object.conjuncts) > 1


def human(word: Word) -> object:
    """Each of its nouns names people."""
    noun = word.object
    return noun and all(kinds.is_person(one.key) for one in noun.conjuncts or [noun])


FACTS = (
    agent, means, framing, attired, sporting, clothed, stationed, exemplifying, mounted, bygone,
    setting, prospective, topical, belonging, respect, widening, recounted, assorted, human,
)  # fmt: skip
