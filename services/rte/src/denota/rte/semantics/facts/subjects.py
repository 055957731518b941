"""Facts about what a subject stands for: things in a scene, a kind, or a group as a whole."""

from denota.rte.lexicon import kinds
from denota.rte.lexicon.wordnet import ARTIFACT, GROUP
from denota.rte.semantics import clauses
from denota.rte.semantics.facts import nouns
from denota.rte.semantics.word import Word


@nouns.of_noun
def scene(noun: Word) -> object:
    """The subject of "is running", "is covered" or "is in the park"."""
    verb = clauses.predicate(noun)
    return verb and clauses.describes_a_scene(verb)


@nouns.of_noun
def generic(noun: Word) -> object:
    """The subject of a simple present that is no caption, or the object of "like" or "hate"."""
    if verb := clauses.predicate(noun):
        if impersonal(verb) or (nouns.bare(noun) and _is_anchored(verb)):
            return False
        return clauses.is_simple_present(verb) and not clauses.is_caption(verb)
    verb = noun.head if noun.role == "argument" else None
    felt = verb and verb.is_verb and verb.lemma in ("like", "love", "prefer", "hate", "dislike")
    return felt and not clauses.is_downward(noun)


def _is_anchored(verb: Word) -> bool:
    """Whether it tells of one thing, and of only some of a kind: "warehouses line the canal"."""
    thing = verb.object
    if not thing or thing.category != "N" or verb.conjuncts:
        return False
    if verb.lemma == "be":
        owners = (one.object for one in thing.modifiers if one.lemma == "of")
        known = any(one and nouns.is_pointed_out(one) for one in (thing, *owners))
        return known and nouns.relational(thing) and not clauses.is_negated(verb)
    lasting = verb.is_a("stative") or verb.is_a("averting") or kinds.is_mental(verb.key)
    article = thing.determiner and thing.determiner.lemma in ("the", "this")
    return bool(article) and not (lasting or nouns.abstract(thing) or clauses.is_negated(verb))


def impersonal(modal: Word) -> bool:
    """Its passive has a subject that is no particular thing: "tickets can be bought"."""
    noun = clauses.subject(modal) if modal.token.pos == "MD" else None
    if not noun or noun.category != "N" or nouns.name(noun) or clauses.is_negated(modal):
        return False
    if not clauses.is_passive(clauses.main_word(modal)):
        return False
    if nouns.bare(noun):
        return modal.lemma in ("can", "could", "may", "might", "will")
    return bool(noun.determiner and noun.determiner.lemma in ("a", "an"))


@nouns.of_noun
def classifying(noun: Word) -> object:
    """The subject of "is" or "are" and a noun."""
    verb = clauses.predicate(noun)
    rest = verb.object if verb and verb.lemma == "be" and generic(noun) else None
    return rest and rest.is_nominal


@nouns.of_noun
def typical(noun: Word) -> object:
    """The subject of "a spider has eight legs", but not of "a dog has a ball" or "a dog is wet"."""
    verb = clauses.predicate(noun)
    if not verb or not generic(noun):
        return False
    if verb.token.pos == "MD" or verb.lemma == "be":
        return verb.token.pos == "MD" or classifying(noun)
    if kinds.is_imaginary(noun.key):
        return True
    owned = clauses.main_word(verb).object
    one_thing = owned and not nouns.plural(owned) and kinds.main_topic(owned.key) == ARTIFACT
    return not kinds.is_person(noun.key) and not (one_thing and nouns.animate(noun))


def alone(noun: Word) -> bool:
    """A singular subject, of a predicate that a group can have though no member has it."""
    verb = clauses.predicate(noun)
    single = not (nouns.plural(noun) or noun.conjuncts or kinds.main_topic(noun.key) == GROUP)
    plain = not (nouns.name(noun) or clauses.is_universal(noun) or clauses.is_decreasing(noun))
    return bool(verb and single and plain and is_collective(verb))


def is_collective(verb: Word) -> bool:
    """Whether the predicate can hold of a group and of none of its members."""
    main = clauses.main_word(verb)
    extra, rest = [one.lemma for one in clauses.adjuncts(main)], main.object
    if "each" in extra or "both" in extra:
        return False
    if any(one.is_a("collective") for one in main.phrase() if one.part != "n"):
        return True
    if not rest:
        return main.is_a("reciprocal") and not {"with", "to"} & {*extra}
    if main.lemma != "be":
        return "together" in extra or bool(rest.determiner and "NUM" in rest.determiner.category)
    mutual = nouns.plural(rest) and rest.is_a("reciprocal") and not nouns.restricted(rest)
    return mutual or (not nouns.plural(rest) and kinds.main_topic(rest.key) == GROUP)


FACTS = (scene, generic, impersonal, classifying, typical, alone)
