"""What a pronoun, "one" or "others" stands for, where its own sentence leaves no choice."""

from denota.rte.lexicon import kinds
from denota.rte.lexicon.classes import classes_of
from denota.rte.lexicon.wordnet import ANIMAL, CONSUMING
from denota.rte.semantics import clauses
from denota.rte.semantics.facts import nouns, subjects
from denota.rte.semantics.word import Word

_SEXES = {"he": "male", "she": "female"}
_OTHERS = ("other", "another", "others")


def pronoun_for(noun: Word) -> str | None:
    """The pronoun that means this noun each time that it occurs: "a man smiles as he walks"."""
    if not noun.sentence.pronouns or not _is_particular(noun):
        return None
    for pronoun, uses in noun.sentence.pronouns.items():
        # In a story, "his" is as often someone else's: "the boy took his wallet".
        told = clauses.is_over(noun) and any(use.token.pos == "PRP$" for use in uses)
        if not told and all(_antecedent(use) is noun for use in uses):
            return pronoun
    return None


def whole(part: Word) -> str | None:
    """What "one" or "the other" is one of, in "two men, one in red and the other in blue"."""
    before = [one for one in _nouns_before(part) if one.lemma not in ("one", *_OTHERS)]
    alive = [one for one in before if nouns.is_alive(one)]
    groups = [one for one in before if nouns.plural(one)]
    if part.head and part.head.is_preposition and part.head.lemma not in ("with", ","):
        return None
    if len(groups) == 1 and groups == alive and _is_particular(groups[0]):
        return groups[0].key
    if part.lemma == "another" and len(before) == 1 == len(alive) and _is_particular(alive[0]):
        return alive[0].key
    acts = part.role == "subject" or any(one.token.pos == "VBG" for one in part.modifiers)
    people = before and before[0] in alive and all(kinds.is_person(one.key) for one in alive)
    return "person" if part.lemma in _OTHERS and acts and people else None


def _nouns_before(word: Word) -> list[Word]:
    return [one for one in word.sentence.words[: word.position] if one.category == "N"]


def _is_particular(noun: Word) -> bool:
    """Whether it names something in a scene, and not each or none of a kind."""
    quantified = clauses.is_universal(noun) or clauses.is_decreasing(noun)
    a_kind = subjects.generic(noun) and (nouns.plural(noun) or not noun.determiner)
    if nouns.name(noun) or quantified or clauses.is_downward(noun) or a_kind:
        return False
    return not any(map(_embeds, noun.ancestors()))


def _embeds(word: Word) -> bool:
    """Whether what it takes is said, thought or possible."""
    if word.token.pos == "MD":
        return True
    return word.is_verb and clauses.takes_a_clause(word) and kinds.is_mental(word.key)


def _antecedent(pronoun: Word) -> Word | None:
    governor = pronoun.head if pronoun.role == "argument" else None
    place = governor if governor and _is_spatial(governor.lemma) else None
    if place and (holder := _holder(place)):
        return holder if _agrees(holder, pronoun) else None
    if any(map(_embeds, pronoun.ancestors())):
        return None
    if thing := _handled(pronoun):
        return thing
    if pronoun.lemma == "it" and pronoun.token.pos != "PRP$":
        return None
    living = [one for one in _nouns_before(pronoun) if nouns.name(one) or _is_living(one)]
    fitting = [one for one in living if _agrees(one, pronoun)]
    rivals = {*living, *filter(nouns.plural, _nouns_before(pronoun))}
    if len(fitting) != 1 or (pronoun.lemma == "they" and _is_shared(pronoun, rivals)):
        return None
    noun = fitting[0]
    # In "a nurse is changing his bandage", he is someone who is not named.
    own = any(one.lemma == "with" and one.head is noun for one in pronoun.ancestors())
    if pronoun.role != "subject" and nouns.relational(noun) and not own:
        return None
    # Whoever is meant in "a man hugs him", it is not the man.
    own_clause = governor and clauses.subject(governor) is noun
    # In "a baby sleeps while he cooks", nothing says that he is the baby.
    unsexed = pronoun.token.pos == "PRP" and pronoun.lemma in _SEXES and not kinds.sex(noun.key)
    # A second clause goes on about the subject of the first: "my dad retired, and he fishes".
    follows = pronoun.role == noun.role == "subject" and pronoun.head and noun.head
    if follows and pronoun.head and noun.head in pronoun.head.conjuncts and nouns.definite(noun):
        unsexed = unsexed and not nouns.relational(noun)
    return None if own_clause or unsexed or _may_be_its_owner(pronoun, noun) else noun


def _handled(pronoun: Word) -> Word | None:
    """The coins of "counted the coins and dropped them". "It" may also mean the whole deed."""
    verb = pronoun.head
    if pronoun.lemma not in ("it", "they") or not verb or verb.object is not pronoun:
        return None
    if not verb.is_verb or kinds.is_mental(verb.key) or verb.is_a("light") or verb.lemma == "do":
        return None
    doer = clauses.subject(verb)
    fitting = [one for one in _nouns_before(pronoun) if one is not doer and _agrees(one, pronoun)]
    if len(fitting) != 1 or nouns.abstract(fitting[0]) or fitting[0].conjuncts:
        return None
    first = fitting[0].head
    if kinds.verb_topic(verb.key) == CONSUMING and not kinds.is_edible(fitting[0].key):
        return None
    return fitting[0] if first and first.is_verb and first.object is fitting[0] else None


def _may_be_its_owner(pronoun: Word, noun: Word) -> bool:
    """A dog has a ball in his own mouth, but sits on someone else's lap."""
    if pronoun.lemma not in _SEXES or kinds.main_topic(noun.key) != ANIMAL or not pronoun.head:
        return False
    part = pronoun.head
    return part.lemma not in ("mouth", "tongue") and kinds.main_topic(part.key) != ANIMAL


def _is_shared(pronoun: Word, rivals: set[Word]) -> bool:
    """Whether a "they" may mean other things, or several together. Things own nothing."""
    owners = [one for one in rivals if nouns.name(one) or _is_living(one)]
    return len(owners if pronoun.token.pos == "PRP$" else rivals) > 1


def _is_spatial(preposition: str) -> bool:
    return "spatial" in classes_of(preposition) | classes_of(preposition.removesuffix(" of"))


def _holder(place: Word) -> Word | None:
    """The table of "a table with food on it", or of "a table has food on it"."""
    for word in place.ancestors():
        if word.lemma == "with" and word.head and word.head.is_nominal:
            return word.head
        if word.lemma == "have" and word.object and word.object.is_nominal:
            return clauses.subject(word)
    return None


def _is_living(noun: Word) -> bool:
    return nouns.is_alive(noun) or noun.is_a("company") or noun.lemma in ("someone", "somebody")


def _agrees(noun: Word, pronoun: Word) -> bool:
    several = nouns.plural(noun) or noun.is_a("company")
    if several or pronoun.lemma == "they":
        return several and pronoun.lemma == "they"
    if pronoun.lemma == "it":
        return not nouns.name(noun) and not kinds.is_person(noun.key)
    living = nouns.name(noun) or _is_living(noun)
    return living and kinds.sex(noun.key) in (None, _SEXES[pronoun.lemma])
