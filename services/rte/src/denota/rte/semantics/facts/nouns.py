"""Facts about a noun phrase. One that is asked of a determiner is answered for its noun."""

from collections.abc import Callable
from functools import wraps

from denota.rte.ccg.numerals import is_numeral, whole_number
from denota.rte.ccg.tokens import LOGICAL_PHRASES, QUANTIFIER_PRONOUN
from denota.rte.lexicon import kinds
from denota.rte.lexicon.senses import is_kind_of
from denota.rte.lexicon.wordnet import ARTIFACT, EMOTION, GROUP
from denota.rte.semantics import clauses
from denota.rte.semantics.word import Word


def of_noun(fact: Callable[[Word], object]) -> Callable[[Word], bool]:
    @wraps(fact)
    def asked(word: Word) -> bool:
        noun = word.head if word.head and "NP/N" in word.category else word
        return bool(fact(noun))

    return asked


def name(word: Word) -> bool:
    return word.token.pos.startswith("NNP")


def pronoun(word: Word) -> bool:
    return word.category == "NP"


@of_noun
def plural(noun: Word) -> object:
    if noun.category == "N/NP":
        return noun.object and plural(noun.object)
    return noun.token.pos == "NNS"


@of_noun
def several(noun: Word) -> object:
    """A plural that counts: not that of "are doctors" or "one of the dogs"."""
    whole = noun.head.head if partitive(noun) and noun.head else None
    numeral = noun.head.determiner if partitive(noun) and noun.head else None
    one = any(word and word.lemma in ("one", "1") for word in (whole, numeral))
    count = whole_number(noun.determiner.token.word) if noun.determiner else None
    counted = count is not None and 1 < count <= clauses.LAST_COUNT_BEFORE_YEARS
    # "Stairs" and "scissors" may be one thing.
    lone = noun.token.word == noun.lemma and kinds.main_topic(noun.key) == ARTIFACT
    return not one and (counted or (plural(noun) and not lone and not predicative(noun)))


def vague(noun: Word) -> object:
    """A plural that one alone would make true: "some dogs", "there are dogs", "cuts onions"."""
    if noun.determiner:
        return noun.determiner.lemma == "some"
    return noun.role == "argument" and not (noun.head and noun.head.lemma == "of")


def shared(noun: Word) -> object:
    """It is what several act on, as the horses are in "two men are riding horses"."""
    verb = noun.head.head if noun.head and noun.head.is_preposition else noun.head
    doer = clauses.subject(verb) if verb and verb.is_verb and noun.role == "argument" else None
    return doer and (plural(doer) or doer.conjuncts) and not clauses.is_universal(doer)


def predicative(noun: Word) -> bool:
    """It follows "be", but not "there is"."""
    verb = noun.head
    if not verb or noun.role != "argument" or verb.lemma != "be":
        return False
    said_of = clauses.subject(verb)
    return not (said_of and said_of.token.pos == "EX")


@of_noun
def partitive(noun: Word) -> object:
    """It follows the "of" in "most of" or "two of"."""
    word = noun.head
    if not word or word.lemma != "of" or noun.role != "argument":
        return False
    return word.category == "N/NP" or (word.head and word.head.category in ("NUM", "NP"))


def subset(noun: Word) -> bool:
    """Some of them, and perhaps not all. In a scene, "some men" are the men that it shows."""
    quantifier = (noun.head if partitive(noun) and noun.head else noun).determiner
    if quantifier and (quantifier.is_a("universal") or quantifier.is_a("decreasing")):
        return False
    if partitive(noun) or noun.category == "N/NP":
        return True
    if not quantifier or definite(noun):
        return False
    clause = next(filter(clauses.is_finite, noun.ancestors()), None)
    return bool(clause and not clauses.describes_a_scene(clause) and not clauses.is_caption(clause))


def definite(noun: Word) -> bool:
    return name(noun) or pronoun(noun) or is_pointed_out(noun)


def is_pointed_out(noun: Word) -> bool:
    """Whether it follows "the", a demonstrative or a possessive."""
    article = noun.determiner
    if article is None:
        return False
    return article.lemma in ("the", "this", "that", "these", "those") or article.token.pos in (
        "PRP$",
        "POS",
    )


def bare(noun: Word) -> bool:
    """A common noun with no determiner or numeral."""
    return noun.category == "N" and not name(noun) and not noun.determiner


@of_noun
def restricted(noun: Word) -> object:
    """It has modifiers after it."""
    return any(one.position > noun.position for one in noun.modifiers)


def unspecified(noun: Word) -> bool:
    """No "of" or noun says what it is made up of."""
    return not any(one.lemma == "of" or one.part == "n" for one in noun.modifiers)


def animate(noun: Word) -> bool:
    if name(noun):
        return kinds.place_named(noun.key) is None
    return noun.lemma != "it" if pronoun(noun) else kinds.is_animate(noun.key)


def is_alive(noun: Word) -> bool:
    """A common noun for a person or an animal."""
    return noun.category == "N" and not name(noun) and kinds.is_animate(noun.key)


def abstract(noun: Word) -> bool:
    """An act, event, state, thought or message."""
    return noun.category == "N" and not name(noun) and kinds.is_abstract(noun.key)


def message(noun: Word) -> bool:
    """A claim, thought or the like, which a clause after it may spell out."""
    return kinds.is_text(noun.key) or (abstract(noun) and kinds.is_mental(noun.key))


def temporal(noun: Word) -> bool:
    """It says when, how long or how far."""
    return kinds.is_extent(noun.key) and not (clauses.is_decreasing(noun) or noun.is_a("company"))


def relational(noun: Word) -> bool:
    """It names people by what they do or are to others: "dancer", "father"."""
    return noun.category == "N" and not name(noun) and kinds.is_role(noun.key)


def personified(noun: Word) -> bool:
    """A thing that may name a person, and acts as one: "the chair opened the meeting"."""
    by = noun.head if noun.role == "argument" and noun.head and noun.head.lemma == "by" else None
    verb = by.head if by else clauses.predicate(noun)
    if not verb or name(noun) or kinds.main_topic(noun.key) != ARTIFACT:
        return False
    main = clauses.main_word(verb)
    if not main.is_verb or main.lemma == "be" or ("[pss]" in main.category) != bool(by):
        return False
    rest = clauses.subject(main) if by else main.object
    social = rest and (abstract(rest) or kinds.main_topic(rest.key) == GROUP)
    acts = kinds.is_mental(main.key) or social
    return bool(acts) and kinds.may_be_a_person(noun.key)


def crafted(noun: Word) -> bool:
    """A creature that is only a likeness of one: "a dog made of balloons"."""
    made = (one for one in noun.modifiers if one.token.pos == "VBN" and one.lemma == "make")
    stuff = any(part.lemma in ("of", "from", "out of") for one in made for part in one.modifiers)
    return stuff and is_alive(noun)


def title(word: Word) -> bool:
    """It says what the name after it is: "actress Jodie Foster", "the charity Oxfam"."""
    last = word.head and all(
        name(one) for one in word.sentence.words[word.position + 1 : word.head.position]
    )
    return kinds.is_person(word.key) or bool(last and is_kind_of(word.key, "organization"))


def anybody(word: Word) -> object:
    """It ends in "someone", "nobody" or the like."""
    return _pronoun_in(word).endswith(("one", "body"))


def anything(word: Word) -> object:
    return _pronoun_in(word).endswith("thing")


def _pronoun_in(word: Word) -> str:
    last = word.lemma.replace("no one", "noone").rpartition(" ")[2]
    return last if QUANTIFIER_PRONOUN.fullmatch(last) else ""


def quantifying(word: Word) -> bool:
    """One of the phrases that are read as a single quantifier, such as "almost nobody"."""
    return word.lemma in LOGICAL_PHRASES


def collection(noun: Word) -> object:
    """A group in a scene, with its members after "of": "walks past a row of houses"."""
    parts = [one.object for one in noun.modifiers if one.lemma == "of"]
    members = any(part and part.category == "N" and plural(part) for part in parts)
    verb = clauses.predicate(noun)
    doing = clauses.main_word(verb) if verb else noun.head
    moves = doing and doing.is_verb and kinds.is_bodily(doing.key) and not clauses.is_past(doing)
    seen = not doing or doing.is_a("spatial") or moves
    grouped = kinds.main_topic(noun.key) == GROUP or noun.lemma == "line"
    return members and seen and not name(noun) and grouped


def peopled(noun: Word) -> bool:
    """Its "of" has creatures after it."""
    parts = (one.object for one in noun.modifiers if one.lemma == "of")
    return any(part and is_alive(part) for part in parts)


def thronged(noun: Word) -> bool:
    """A crowd of people that is not small, or a large group of them."""
    sizes = {one.lemma in ("large", "big", "huge") for one in noun.modifiers if one.is_a("graded")}
    parts = (one.object for one in noun.modifiers if one.lemma == "of")
    people = any(part and part.token.word == "people" for part in parts)
    return people and (sizes == {True} or (noun.lemma == "crowd" and not sizes))


def introduced(word: Word) -> object:
    """It is said of the noun after "there is"."""
    noun = clauses.subject(word)
    verb = noun.head if noun and noun.role == "argument" else None
    said_of = clauses.subject(verb) if verb and verb.lemma == "be" else noun
    return said_of and said_of.token.pos == "EX"


def juvenile(noun: Word) -> object:
    """A child that is nobody's in particular. Somebody's child may be grown up."""
    owned = (
        is_pointed_out(noun) or not unspecified(noun) or (noun.head and noun.head.lemma == "have")
    )
    return noun.lemma in ("child", "kid", "baby") and not plural(noun) and not owned


def scarce(noun: Word) -> bool:
    """There is hardly any: "little hope", but not the "little girl" of a headline."""
    little = any(one.token.word == "little" for one in noun.modifiers)
    return little and bare(noun) and not plural(noun) and not animate(noun)


def ownable(noun: Word) -> bool:
    """Its "of" and its possessive say the same. Tom's photo need not be a photo of Tom."""
    felt = kinds.main_topic(noun.key) == EMOTION
    return not (noun.is_a("depiction") or noun.is_a("portion") or abstract(noun) or felt)


@of_noun
def garment(noun: Word) -> object:
    """Something to wear, whose present colour is being told."""
    verb = clauses.predicate(noun)
    if not verb or verb.lemma != "be" or not verb.object or clauses.is_past(verb):
        return False
    return noun.is_a("worn") and kinds.is_colour(verb.object.key)


def vacated(noun: Word) -> bool:
    """It follows "former" or the like."""
    return any(one.is_a("onetime") for one in noun.modifiers)


def familiar(noun: Word) -> bool:
    """It is common enough that we take such things to exist."""
    return kinds.is_familiar(noun.key)


@of_noun
def downward(noun: Word) -> object:
    return clauses.is_downward(noun) and not (noun.head and noun.head.lemma in ("than", "as"))


@of_noun
def overruled(noun: Word) -> object:
    """It is the object of a verb with "not" or "never"."""
    verb = noun.head if noun.role == "argument" else None
    denied = verb and any(one.is_a("negation") for one in clauses.adjuncts(verb))
    return denied and verb and clauses.tense(verb) is not None


def label(word: Word) -> object:
    """A numeral that names a year or a model, and does not count its noun."""
    noun = word.head
    return noun and year(word) and (noun.determiner is not word or not plural(noun))


def numeral(word: Word) -> bool:
    """It is spelled as a number, whatever its category."""
    return is_numeral(word.token.word)


def year(word: Word) -> bool:
    return clauses.is_year(word)


def fraction(word: Word) -> bool:
    return word.token.pos == "CD" and (word.token.word.startswith("0.") or "/" in word.token.word)


FACTS = (
    name, pronoun, plural, several, vague, predicative, partitive, subset, definite, bare,
    restricted, unspecified, animate, abstract, relational, familiar, downward, temporal, message,
    overruled, label, numeral, year, fraction, vacated, personified, title, juvenile, scarce,
    ownable, collection, peopled, introduced, anybody, anything, quantifying, garment, crafted,
    thronged, shared,
)  # fmt: skip
