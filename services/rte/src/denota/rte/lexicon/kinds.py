"""What sort of thing a word names, going by WordNet."""

from bisect import bisect_left
from functools import lru_cache

from denota.rte.lexicon import wordnet as topic
from denota.rte.lexicon.classes import classes_of
from denota.rte.lexicon.senses import is_kind_of, is_mostly, link, meanings
from denota.rte.lexicon.usage import likely_senses, rival_senses, usual_senses, weights, word_senses
from denota.rte.lexicon.wordnet import Sense, wordnet
from denota.rte.lexicon.words import identifier

FAMILIAR_USES = 3

_CONCRETE = {topic.ANIMAL, topic.ARTIFACT, topic.FOOD, topic.PLANT}
_THINGS = {
    topic.ARTIFACT, topic.BODY, topic.FOOD, topic.LOCATION, topic.OBJECT, topic.PLANT,
    topic.SUBSTANCE,
}  # fmt: skip
# WordNet's verb frames, as bits.
_THING_DOES = 1 << 1
_PERSON_DOES = 1 << 2
_NO_OBJECT = _THING_DOES | _PERSON_DOES
_THING_AS_SUBJECT = sum(1 << frame for frame in (1, 4, 5, 10, 11, 12))
_PERSON_AS_OBJECT = 1 << 9 | 1 << 10
_OBJECT = sum(1 << frame for frame in (8, 9, 10, 11, *range(14, 22)))
_LOOKS = ("less", "haired", "color", "colored", "coloured", "medium_sized")
_TOPS = {"person": topic.PERSON, "animal": topic.ANIMAL, "group": topic.GROUP}
_HAPPENINGS = {topic.ACT, topic.EVENT, topic.PHENOMENON, topic.PROCESS, topic.STATE}
QUALITIES = {topic.ATTRIBUTE, topic.EMOTION}
_TEXTS = {topic.COGNITION, topic.COMMUNICATION}


@lru_cache(maxsize=10_000)
def topics(noun: str) -> set[int]:
    """WordNet files the most general nouns apart from their kinds."""
    found = {sense.topic for sense in likely_senses(noun, "n")}
    if topic.TOPS in found:
        found |= {one for top, one in _TOPS.items() if is_kind_of(noun, top)}
    return found


@lru_cache(maxsize=10_000)
def main_topic(noun: str) -> int | None:
    """That of the commonest sense."""
    first = next((sense.topic for sense in rival_senses(noun)), None)
    if first != topic.TOPS:
        return first
    return next((one for top, one in _TOPS.items() if is_kind_of(noun, top)), first)


def is_person(noun: str) -> bool:
    """Whether it can hardly be anything else."""
    others = any(sense.topic == topic.ANIMAL for sense in rival_senses(noun))
    return main_topic(noun) == topic.PERSON and not others


def is_animal(noun: str) -> bool:
    return main_topic(noun) == topic.ANIMAL


def is_animate(noun: str) -> bool:
    return main_topic(noun) in (topic.PERSON, topic.ANIMAL)


def _which(noun: str, choices: tuple[str, str]) -> str | None:
    implied = (one for one in choices if link(noun, "n", one, "n") in ("synonym", "hypernym"))
    return next(implied, None)


def sex(noun: str) -> str | None:
    return _which(noun, ("male", "female"))


def are_contrary(first: str, second: str) -> bool:
    """Whether they name people of different sexes, or a child and an adult."""
    pairs = (("male", "female"), ("child", "adult"))
    return any({_which(first, pair), _which(second, pair)} == {*pair} for pair in pairs)


def is_edible(noun: str) -> bool:
    return main_topic(noun) in (topic.FOOD, topic.PLANT)


def is_abstract(noun: str) -> bool:
    """Whether it names something that happens or is said, and may be spoken of though it is not."""
    return main_topic(noun) in _HAPPENINGS | _TEXTS


def is_happening(noun: str) -> bool:
    return main_topic(noun) in _HAPPENINGS


def is_intangible(noun: str) -> bool:
    return main_topic(noun) not in {*_THINGS, *_TOPS.values(), topic.TOPS, None}


def is_also_a_notion(noun: str) -> bool:
    """Whether a thing's name is used of a subject or a state too, as "field" and "arena" are."""
    abstract = (topic.COGNITION, topic.STATE, topic.ATTRIBUTE)
    return is_thing(noun) and any(sense.topic in abstract for sense in word_senses(noun, "n"))


def is_also_a_means(noun: str) -> bool:
    """Whether it is used of a course of action too, as "road" and "path" are."""
    return any(sense.topic == topic.ACT and sense.uses for sense in word_senses(noun, "n"))


def names_a_domain(modifier: str, part: str) -> bool:
    """Whether it refers to something that cannot be touched, as "medical" and "career" do."""
    if part == "n":
        game = is_kind_of(modifier, "diversion") or is_kind_of(modifier, "game")
        return is_abstract(modifier) and not (game or may_be_a_thing(modifier))
    net = wordnet()
    own = (one for one in likely_senses(modifier, "a") if part == "a" and not one.proper)
    sources = (net.sense(n) for one in own for n in net.linked("pertainym", one.id))
    return any(one.topic in {*_HAPPENINGS, *_TEXTS, topic.GROUP} for one in sources)


def is_text(noun: str) -> bool:
    """Whether it names something that has a content: "novel", "play", "theory"."""
    return main_topic(noun) in _TEXTS


def is_lifeless(noun: str) -> bool:
    found = topics(noun)
    return bool(found) and found.isdisjoint({topic.PERSON, topic.ANIMAL, topic.GROUP})


def is_thing(noun: str) -> bool:
    """Whether it can be a place, a stuff or an object that one could touch."""
    return not topics(noun).isdisjoint(_THINGS)


def may_be_a_thing(noun: str) -> bool:
    """Whether it is the usual name of one, though it mostly means something else: "volleyball"."""
    return is_thing(noun) or any(s.leading and s.topic in _THINGS for s in word_senses(noun, "n"))


def is_extent(noun: str) -> bool:
    """Whether it can say how long or how far: "day", "mile", "race"."""
    return noun == "lot" or not topics(noun).isdisjoint({topic.TIME, topic.QUANTITY, topic.EVENT})


def is_unit(noun: str) -> bool:
    """Whether it measures an amount, a distance or a time: "dollar", "mile", "hour"."""
    return not topics(noun).isdisjoint({topic.TIME, topic.QUANTITY})


def is_role(noun: str) -> bool:
    """Whether it names people by what they do or are to others: "dancer", "friend"."""
    senses = likely_senses(noun, "n")
    return bool(senses) and senses[0].topic == topic.PERSON and "plain" not in classes_of(noun)


def verb_topic(verb: str) -> int | None:
    return next((sense.topic for sense in likely_senses(verb, "v")), None)


def is_mental(verb: str) -> bool:
    """Whether it is a verb of thought, speech or feeling."""
    return verb_topic(verb) in (topic.THINKING, topic.SAYING, topic.FEELING)


def is_bodily(verb: str) -> bool:
    """Whether it is a verb of movement, posture or touch."""
    return verb_topic(verb) in (topic.CONTACT, topic.MOTION)


@lru_cache(maxsize=10_000)
def has_own_intransitive(verb: str) -> bool:
    """Whether it is used with no object, but mostly in other senses than those that take one."""
    senses, usual = wordnet().senses(verb, "v"), likely_senses(verb, "v")

    def share(*frames: int) -> float:
        pairs = zip(senses, weights(senses), strict=True)
        return sum(weight for sense, weight in pairs if all(sense.frames & one for one in frames))

    # A verb of change says without an object that its subject changes, however rare that is.
    attested = any(s.frames & _NO_OBJECT and (s.uses or s.topic == topic.CHANGE) for s in senses)
    return (
        "light" in classes_of(verb)
        or (attested and share(_OBJECT, _NO_OBJECT) < 0.7 * share(_OBJECT))
        # With a verb of movement or touch, it is often the object that moves: "roll a ball".
        or (attested and (is_bodily(verb) or any(s.frames & _THING_DOES for s in usual)))
    )


@lru_cache(maxsize=10_000)
def is_riding(verb: str) -> bool:
    """Whether it means moving on the thing that it is named for, as "kayak" and "ski" do."""
    if not any(sense.topic == topic.MOTION for sense in usual_senses(verb, "v")):
        return False
    names = (name for name in (verb, f"{verb}board") if main_topic(name) == topic.ARTIFACT)
    mounts = ("vehicle", "board", "ski", "skate")
    return any(is_mostly(name, mount, "n") for name in names for mount in mounts) or verb == "cycle"


@lru_cache(maxsize=10_000)
def is_done_with_a_tool(verb: str) -> bool:
    """Whether it is named for one, as "shovel" and "vacuum" are."""
    tools = ("tool", "cleaning_implement", "home_appliance", "cooking_utensil")
    return any(is_mostly(verb, tool, "n") for tool in tools) and verb_topic(verb) != topic.MOTION


def is_gripping(verb: str) -> bool:
    """Whether it is a way to take hold of a thing, or to move one that is held."""
    ways = ("hold", "grab", "seize", "lift", "drag", "lead")
    return verb in ways or any(is_mostly(verb, way, "v") for way in ways)


def is_done_alone(verb: str) -> bool:
    """Whether its usual sense needs no object, and a person can do it."""
    return any(sense.frames & _PERSON_DOES for sense in likely_senses(verb, "v")[:1])


def shifts_with_a_person(verb: str) -> bool:
    """Whether a person as its object calls for another sense than its commonest, as with "fire"."""
    senses = [sense for sense in wordnet().senses(verb, "v") if sense.frames & _OBJECT]
    personal = [sense for sense in senses if sense.frames & _PERSON_AS_OBJECT]
    return bool(personal) and personal[0].topic != senses[0].topic


@lru_cache(maxsize=10_000)
def does_in_a_rare_sense(role: str, verb: str) -> bool:
    """Whether the role is named for such a sense of the verb, as "photographer" is for "shoot"."""
    senses = meanings(verb, "v")
    own = meanings(role, "n").derived
    return own.isdisjoint(senses.likely) and not own.isdisjoint(senses.every)


def may_be_a_person(noun: str) -> bool:
    return any(sense.topic == topic.PERSON for sense in word_senses(noun, "n"))


def needs_an_agent(verb: str) -> bool:
    """Whether WordNet has only "somebody" for its subject."""
    senses = usual_senses(verb, "v")
    return bool(senses) and not any(sense.frames & _THING_AS_SUBJECT for sense in senses)


def needs_an_object(verb: str) -> bool:
    """Whether WordNet has its usual senses only with one."""
    senses = usual_senses(verb, "v")
    return bool(senses) and not any(sense.frames & ~_OBJECT for sense in senses)


def is_place(noun: str) -> bool:
    """Whether one can be in it or go along it."""
    outdoors = not topics(noun).isdisjoint({topic.LOCATION, topic.OBJECT, topic.GROUP})
    return outdoors or "place" in classes_of(noun, "n")


@lru_cache(maxsize=10_000)
def may_be_a_landmark(noun: str) -> bool:
    """Whether it may name something that stays where it is: a lake, a gate, a school, a tree."""
    net = wordnet()
    fixed = {net.senses(name, "n")[0].synset for name in ("structure", "body_of_water", "tree")}
    return any(
        sense.topic == topic.LOCATION or not fixed.isdisjoint(net.above(sense.synset))
        for sense in (*likely_senses(noun, "n"), *word_senses(noun, "n")[:2])
    )


def comes_in_pairs(garment: str) -> bool:
    """Whether a plural names what one person wears, as "boots" and "jeans" do."""
    return any(is_kind_of(garment, kind) for kind in ("footwear", "trouser", "spectacles"))


def is_imaginary(noun: str) -> bool:
    return is_kind_of(noun, "imaginary_being") or is_kind_of(noun, "spiritual_being")


def is_familiar(noun: str) -> bool:
    uses = sum(sense.uses for sense in likely_senses(noun, "n"))
    return uses >= FAMILIAR_USES and not is_imaginary(noun)


def may_be_a_make(noun: str) -> bool:
    """Whether a capital puts this animal in doubt: "a Jaguar", but not "a Horse" or "a Poodle"."""
    if not is_animal(noun):
        return False
    pet = is_kind_of(noun, "dog") or is_kind_of(noun, "domestic_cat")
    breed = any(sense.proper for sense in likely_senses(noun, "n"))
    return not (pet or breed or is_familiar(noun))


@lru_cache(maxsize=10_000)
def is_colour(word: str) -> bool:
    own, nouns = wordnet().senses(word, "a"), wordnet().senses(word, "n")
    if not own or is_kind_of(word, "color"):
        return bool(own)
    # WordNet has "tan" first as a suntan. A stone lion, however, is not stone-coloured.
    mostly = bool(nouns) and (is_intangible(word) or own[0].uses > nouns[0].uses)
    return mostly and _is_a_hue(own[0])


def may_be_a_colour(word: str) -> bool:
    """Whether it is known to be used for one, as "silver" is."""
    return any(one.uses and _is_a_hue(one) for one in wordnet().senses(word, "a"))


def _is_a_hue(sense: Sense) -> bool:
    hues = (
        one.synset for name in ("chromatic", "achromatic") for one in wordnet().senses(name, "a")
    )
    return not {*hues}.isdisjoint(wordnet().linked("similar", sense.synset))


def is_absolute(adjective: str) -> bool:
    """Whether it means the same before any noun, as "red", "French" and "shirtless" do."""
    national = any(sense.proper for sense in wordnet().senses(adjective, "a")[:1])
    return national or is_colour(adjective) or adjective.endswith(_LOOKS)


def names_a_field(adverb: str) -> bool:
    """Whether it says in what respect a claim holds, as "legally" and "clinically" do."""
    net = wordnet()
    sources = (n for one in usual_senses(adverb, "r") for n in net.linked("pertainym", one.id))
    return any(net.sense(number).topic == topic.RELATIONAL for number in sources)


@lru_cache(maxsize=10_000)
def is_personal_name(name: str) -> bool:
    """Whether it starts as the name of someone in WordNet does, and is not first a place's."""
    net, first = wordnet(), name.partition("_")[0]
    if first in ("mr", "mrs", "ms", "dr"):
        return True
    if place_named(name) is not None or place_named(first) is not None:
        return False
    row = bisect_left(net.entries, f"{first} ")
    entries = net.entries[row : bisect_left(net.entries, f"{first}`")]
    senses = (sense for entry in entries for sense in net.senses(*entry.split()))
    found = [sense.topic for sense in senses if sense.proper]
    return 2 * found.count(topic.PERSON) >= len(found) > 0


def place_named(name: str) -> int | None:
    """The synset, if WordNet has the name first as a place's, a group's or a time's."""
    proper = [sense for sense in wordnet().senses(name, "n") if sense.proper]
    places = (topic.LOCATION, topic.OBJECT, topic.GROUP, topic.TIME)
    return proper[0].synset if proper and proper[0].topic in places else None


def may_be_other_than(compound: str, noun: str) -> bool:
    """Whether it is first a made thing of another kind, as a bowling alley is a building."""
    first = (one for one in wordnet().senses(compound, "n")[:1] if one.topic == topic.ARTIFACT)
    return any(meanings(noun, "n").every.isdisjoint(wordnet().above(one.synset)) for one in first)


@lru_cache(maxsize=10_000)
def breed_named(modifier: str, noun: str) -> str | None:
    """The animal whose longer name starts so, as a pit bull terrier's does."""
    net, start = wordnet(), identifier(f"{modifier} {noun}")
    if not is_animal(noun) or net.senses(start, "n"):
        return None
    entries = net.entries[bisect_left(net.entries, f"{start}_") :][:1]
    names = (one.split()[0] for one in entries if one.startswith(f"{start}_"))
    return next(filter(is_animal, names), None)


@lru_cache(maxsize=10_000)
def is_fixed_compound(modifier: str, noun: str) -> bool:
    """Whether the two name something that is not a kind of the noun, as "hot dog" does."""
    net, noun = wordnet(), identifier(noun)
    found = net.senses(f"{identifier(modifier)}_{noun}", "n")
    # A breed has a capital, but is no name: "German shepherd".
    senses = [one for one in found if not one.proper or one.topic == topic.ANIMAL]
    own = net.senses(noun, "n")
    if not senses or not own or senses[0].topic == own[0].topic == topic.PERSON:
        return False
    # "Cold water", "black cat" and "yellow jacket" are idioms too, but seldom meant so.
    apart = any(sense.topic in _CONCRETE and sense.topic != own[0].topic for sense in senses)
    if net.senses(modifier, "a") and (is_colour(modifier) or not apart):
        return False
    above = {upper for sense in senses for upper in net.above(sense.synset)}
    return above.isdisjoint(meanings(noun, "n").possible)
