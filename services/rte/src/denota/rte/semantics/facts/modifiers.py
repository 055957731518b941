"""Facts about adjectives, adverbs and the first nouns of compounds."""

from denota.rte.ccg.tokens import QUANTIFIER_PRONOUN
from denota.rte.lexicon import kinds
from denota.rte.lexicon.classes import classes_of
from denota.rte.lexicon.morphology import analyses, commonest_form
from denota.rte.lexicon.senses import is_kind_of
from denota.rte.lexicon.wordnet import (
    ANIMAL,
    ARTIFACT,
    BODY,
    CHANGE,
    CONTACT,
    CREATING,
    EMOTION,
    FEELING,
    FOOD,
    GROUP,
    LOCATION,
    OBJECT,
    PERSON,
    PLANT,
    RELATIONAL,
    SAYING,
    SUBSTANCE,
    THINKING,
    wordnet,
)
from denota.rte.lexicon.words import identifier
from denota.rte.semantics import clauses
from denota.rte.semantics.facts import nouns, subjects
from denota.rte.semantics.word import Word

POSTHUMOUS = ("dead", "late")
"""These say how someone is now, even in a past sentence."""
_TRANSPARENT_ENDINGS = ("less", "ish", "ful")


def noncommittal(word: Word) -> bool:
    """What it modifies may not hold: it is unknown or "doubtful", or makes a likeness."""
    spelled = word.token.word
    if nouns.name(word) or nouns.numeral(word):
        return False
    # A dyed hat is a hat, though WordNet has "dyed" as artificial.
    participle = analyses(spelled).get("VBD")
    physical = participle and kinds.verb_topic(participle.lemma) in (CHANGE, CONTACT, CREATING)
    plain = physical or word.part == "n" or kinds.main_topic(word.key) == SUBSTANCE
    own = classes_of(word.lemma, "" if plain else word.part)
    if "doubtful" in own | classes_of(spelled, "" if plain else "a"):
        return True
    if "sham" in classes_of(spelled, "a") | classes_of(word.lemma, word.part):
        return True
    if not _is_known(spelled) or quoted(word):
        return True
    if word.part == "r":
        return not _is_adverb(word) or kinds.names_a_field(word.key) or _is_hearsay(spelled)
    if word.token.pos == "VBN" and word.is_a("averting") and word.head and eventive(word.head):
        return True
    last = analyses(spelled.rpartition("-")[2]).get("VBD")
    claimed = last and _is_claim(last.lemma) and not spelled.endswith("-shaped")
    if claimed and (word.token.pos == "VBN" or "-" in spelled):
        return True
    return bool(word.head and word.head.is_nominal and _makes_a_likeness(word, word.head))


def _is_known(word: str) -> bool:
    """WordNet has it or, as with "red-haired" and "hatless", all of its parts."""
    if analyses(word) or classes_of(word) or word.endswith("-colored"):
        return True
    if "-" in word:
        parts = word.split("-")
        return all(_is_known(part) and "doubtful" not in classes_of(part, "a") for part in parts)
    stems = (word.removesuffix(ending) for ending in (*_TRANSPARENT_ENDINGS, "ed", "d", "ly"))
    hyphenated = (f"{word[:at]}-{word[at:]}" for at in range(3, len(word) - 2))
    return any(map(analyses, (*stems, *hyphenated)))


def _is_adverb(word: Word) -> bool:
    """The parser may take a verb such as "suppose" for one. In "light blue" any word will do."""
    forms, spelled = analyses(word.token.word), word.token.word
    noun = "NN" in forms and "RB" not in forms and not kinds.is_extent(spelled)
    if noun and word.head and word.head.is_verb and word.head.position == word.position + 1:
        # Ice skating is skating, but window shopping is not shopping.
        return is_kind_of(f"{word.key}_{word.head.key}", word.head.key, "v")
    verb = "VB" in forms or "VBG" in forms or "VBD" in forms
    return not verb or "RB" in forms or "N/N" in word.category or kinds.is_extent(spelled)


def hedging(adverb: Word) -> object:
    """It puts only its adjective in doubt: a partly eaten apple is an apple."""
    plain = adverb.head and not (noncommittal(adverb.head) or adverb.head.is_a("privative"))
    return plain and commonest_form(adverb.token.word) == "RB"


def quoted(word: Word) -> bool:
    """It is in quotation marks by itself, which may disown it."""
    return word.token.quoted and not (word.head and word.head.token.quoted)


def _is_claim(verb: str) -> bool:
    """As in "suspected" and "self-proclaimed". The "faced" of "chubby faced" is from a noun."""
    return kinds.verb_topic(verb) in (THINKING, SAYING) and kinds.main_topic(verb) != BODY


def _is_hearsay(adverb: str) -> bool:
    """Whether it is made from a verb of saying or thinking, as "allegedly" and "arguably" are."""
    stem = adverb[:-4] if adverb.endswith(("edly", "ably")) else ""
    return any(kinds.verb_topic(verb) in (THINKING, SAYING) for verb in (stem, f"{stem}e"))


def _makes_a_likeness(modifier: Word, noun: Word) -> bool:
    """A cardboard dog is no animal, and vegan cheese no dairy product. A brick wall is a wall."""
    if nouns.name(noun) or hue(modifier) or _names_a_kind(modifier, noun):
        return False
    topic, own = kinds.main_topic(noun.key), kinds.main_topic(identifier(modifier.token.word))
    is_noun = modifier.part == "n"
    stuff = modifier.is_a("material") or own == SUBSTANCE
    if topic == PERSON:
        # An ice skater is named for what he does.
        return stuff and not noun.lemma.endswith(("er", "or", "ist"))
    if topic == ANIMAL:
        made = modifier.token.pos == "VBN" and kinds.verb_topic(modifier.key) == CREATING
        kind = own in (ANIMAL, PERSON, GROUP, LOCATION, OBJECT)
        return stuff or made or (is_noun and not kind) or _is_rare(modifier)
    if noun.is_a("produce"):
        return (is_noun and own != ANIMAL) or stuff or _is_rare(modifier)
    imitated = noun.is_a("imitated") and not kinds.may_be_a_colour(modifier.key)
    return stuff and (topic in (PLANT, BODY, FOOD) or imitated)


def _is_rare(modifier: Word) -> bool:
    """An adjective that tells of no colour, origin or look, and that WordNet never counted."""
    if modifier.part != "a" or kinds.is_absolute(modifier.key) or modifier.lemma.endswith("y"):
        return False
    senses = wordnet().senses(modifier.key, "a")
    return bool(senses) and not any(sense.uses for sense in senses)


def _names_a_kind(modifier: Word, noun: Word) -> bool:
    """WordNet has the two as one word, which would have been joined if it were no such noun."""
    return (
        is_kind_of(identifier(f"{modifier.token.word} {noun.lemma}"), noun.key)
        if (wordnet().senses(noun.key, "n"))
        else False
    )


def relative(adjective: Word) -> bool:
    """It may hold only by the standard of its noun: "small elephant", "beautiful dancer"."""
    noun = clauses.subject(adjective)
    if adjective.part != "a" or not noun or noun.part != "n" or nouns.name(noun):
        return False
    if QUANTIFIER_PRONOUN.fullmatch(noun.lemma) or adjective.is_a("whereabouts"):
        return False
    personal = adjective.is_a("personal")
    if noun.is_a("plain"):
        return adjective.is_a("graded") and not personal and is_kind_of(noun.key, "child")
    if adjective.is_a("graded"):
        return not (personal and nouns.relational(noun))
    whole = noun.is_a("portion") and nouns.restricted(noun)
    fills = nouns.relational(noun) and adjective.category == "N/N"
    return (whole or fills) and not personal and not kinds.is_absolute(adjective.key)


def passing(adjective: Word) -> bool:
    """It describes a noun in a past clause, and may have ceased to hold: "the sick girl left"."""
    noun = next((one for one in adjective.ancestors() if one.is_nominal), None)
    if adjective.part != "a" or not noun or not clauses.is_over(noun):
        return False
    senses = wordnet().senses(adjective.key, "a")[:1]
    lasting = any(one.proper or one.topic == RELATIONAL for one in senses)
    told = adjective.category == "N/N" or clauses.is_past(adjective)
    return told and not lasting and adjective.lemma not in POSTHUMOUS


def qualified(adjective: Word) -> bool:
    """A phrase says to whom, when or in what respect it holds: "kind to Mary", "rich on paper"."""
    phrases = [one for one in clauses.adjuncts(adjective) if one.is_preposition]
    limits = (one for one in phrases if not is_setting(one) and not reacting(one))
    bodily = adjective.lemma in ("asleep", "airborne", "barefoot")
    return not (bodily or adjective.is_a("whereabouts")) and any(limits)


def reacting(word: Word) -> object:
    """The "to" of "to my surprise" or "to his credit"."""
    noun = word.object
    if word.lemma != "to" or not noun or not nouns.is_pointed_out(noun):
        return False
    return noun.lemma == "credit" or kinds.main_topic(noun.key) == EMOTION


def felt(adjective: Word) -> bool:
    """It names a feeling, and its phrases say what about: who is angry about it is angry."""
    phrases = [one for one in clauses.adjuncts(adjective) if one.is_preposition]
    verb = analyses(adjective.token.word).get("VBD")
    moved = verb and kinds.verb_topic(verb.lemma) == FEELING
    mood = moved or adjective.is_a("mood")
    causes = (one.lemma in ("about", "at", "over") and one.object for one in phrases)
    return bool(mood) and all(noun and not kinds.is_extent(noun.key) for noun in causes)


def is_setting(preposition: Word) -> bool:
    """Whether it gives a place or, in the past, a time."""
    noun = preposition.object
    if not noun or not (preposition.is_a("spatial") or preposition.lemma == "during"):
        return False
    if nouns.year(noun) or kinds.is_extent(noun.key):
        return clauses.is_past(preposition)
    if nouns.name(noun):
        return kinds.place_named(noun.key) is not None
    somewhere = kinds.is_thing(noun.key) and not (nouns.abstract(noun) or noun.is_a("worn"))
    # Who is blind in one eye is not blind there.
    return somewhere and not nouns.bare(noun) and kinds.main_topic(noun.key) != BODY


def purpose(word: Word) -> object:
    """With its noun it names an artefact, as in "sleeping bag"."""
    noun = word.head
    if not noun or nouns.animate(noun):
        return False
    named = ARTIFACT in kinds.topics(identifier(f"{word.token.word} {noun.lemma}"))
    return named or (kinds.main_topic(noun.key) in (ARTIFACT, LOCATION) and word.is_a("absolute"))


def ranked(word: Word) -> object:
    """Its noun has a superlative too, as in "the second tallest boy"."""
    others = word.head.modifiers if word.head else []
    return any(one.token.pos == "JJS" or any(map(_is_most, one.modifiers)) for one in others)


def _is_most(word: Word) -> bool:
    return word.lemma in ("most", "least")


def scant(word: Word) -> object:
    """The "little" of "little hope"."""
    return word.lemma == "little" and word.head and nouns.scarce(word.head)


def eventive(word: Word) -> bool:
    """It names something that happens, as the "riot" of "riot police" does."""
    return kinds.is_happening(word.key)


def contents(word: Word) -> object:
    """It says what an empty thing once held: "an empty bottle of wine", "an empty beer can"."""
    noun = word.head
    if not noun or not (word.lemma == "of" or word.part == "n"):
        return False
    others = [*noun.modifiers]
    if is_kind_of(noun.key, "container"):
        verb = clauses.predicate(noun)
        others += [*noun.phrase(), *([clauses.main_word(verb)] if verb else [])]
    return any("emptied" in classes_of(one.token.word, "a") for one in others if one is not word)


def hue(word: Word) -> bool:
    return kinds.is_colour(word.key)


def tinted(word: Word) -> object:
    """Its noun has a colour too, as in "a green colored ball"."""
    return word.head and any(kinds.is_colour(one.key) for one in word.head.modifiers)


def mottled(word: Word) -> bool:
    """It is one of several colours that "and" joins, as in "a black and white shirt"."""
    colours = [one for one in word.conjuncts if kinds.is_colour(one.key)]
    links = (link.lemma for one in word.conjuncts for link in one.conjunctions)
    return word in colours and len(colours) > 1 and "or" not in links


def lapsed(word: Word) -> object:
    """A "former" whose noun has an owner or a phrase, so that only that tie need have ended."""
    noun = word.head
    if not noun or not word.is_a("onetime"):
        return False
    verb = noun.head if nouns.predicative(noun) else None
    others = (*noun.modifiers, *(clauses.adjuncts(verb) if verb else ()))
    return any(one.is_preposition or one.token.pos in ("PRP$", "POS") for one in others)


def compared(adjective: Word) -> bool:
    """It follows "more", "less" or "as"."""
    above = [adjective.head] if adjective.head and adjective.role == "argument" else []
    before = (one for one in (*above, *adjective.modifiers) if one.position < adjective.position)
    return any(one.lemma in ("more", "less", "as") for one in before)


def negated(word: Word) -> object:
    """The clause that it modifies has "not", "never", "nobody" or the like."""
    return word.head and clauses.is_negated(word.head)


def outscoping(word: Word) -> object:
    """It stands before its clause's negation, as in "just did not care"."""
    others = clauses.adjuncts(word.head) if word.head else []
    return any(one.is_a("negation") and one.position > word.position for one in others)


def stated(word: Word) -> object:
    """It modifies "be" with a noun, an adjective or a place."""
    main = clauses.main_word(word.head) if word.head else None
    return main and (main.lemma == "be" or main.part == "a")


def general(word: Word) -> object:
    """The subject of the clause that it modifies is "every dog", "most dogs" or the like."""
    noun = clauses.subject(word)
    if not noun or not word.head:
        return False
    share = any(one.lemma == "most" for one in noun.modifiers)
    able = any(one.lemma in ("can", "may") for one in clauses.verb_group(word.head))
    able = able and not (word.object and nouns.name(word.object))
    kind = nouns.bare(noun) and subjects.generic(noun) and not able
    return clauses.is_universal(noun) or share or kind


def sweeping(word: Word) -> object:
    """That subject is "every dog", "all dogs" or "both dogs", in a clause of its own."""
    group = clauses.verb_group(word.head) if word.head else []
    return any(
        clauses.is_universal(noun) and not any(one.lemma == "each" for one in noun.modifiers)
        for noun in (group[-1].subjects if group else [])
        if not clauses.is_downward(group[-1]) and not noun.lemma.startswith("any")
    )


FACTS = (
    eventive, noncommittal, quoted, relative, qualified, purpose, ranked, hue, tinted, compared,
    negated, outscoping, stated, general, sweeping, mottled, lapsed, contents, scant, felt,
    reacting, hedging,
)  # fmt: skip
