"""Facts about a word that takes an infinitive: "begins to", "hard to", "must"."""

from denota.rte.lexicon import kinds
from denota.rte.semantics import clauses
from denota.rte.semantics.facts import nouns, verbs
from denota.rte.semantics.word import Word


def purposeful(verb: Word) -> bool:
    """A verb of the body, whose infinitive gives a purpose: "jumps to catch a ball"."""
    doer = clauses.subject(verb)
    if "/(S[to]" not in verb.category or not doer or not nouns.animate(doer):
        return False
    return kinds.is_bodily(verb.key) and verb.lemma not in ("go", "come", "turn", "stand")


def extraposed(adjective: Word) -> object:
    """Its infinitive is what it is said of, as in "it is hard to find a plumber"."""
    noun = clauses.subject(adjective)
    return noun and noun.lemma == "it" and not adjective.is_a("doubtful")


def outward(verb: Word) -> object:
    """What it takes is a deed, and no thought or state: "begins to climb"."""
    doing = clauses.main_word(verb.object) if verb.object else None
    return doing and doing.part == "v" and not (verbs.mental(doing) or doing.is_a("stative"))


def poised(verb: Word) -> object:
    """Its infinitive is a movement, as in "prepares to jump"."""
    doing = clauses.main_word(verb.object) if verb.object else None
    return doing and kinds.is_bodily(doing.key) and doing.lemma not in ("go", "leave", "move")


def pending(verb: Word) -> bool:
    """The "has" of "has yet to pay", which lays no duty on anyone."""
    return any(one.lemma == "yet" for one in verb.sentence.words[verb.position + 1 :][:1])


def fruitless(verb: Word) -> bool:
    """Its aim may not be reached: "used a pin to open it, but failed", "uses a map to find it"."""
    aims = (clauses.main_word(one) for one in verb.arguments if one.is_predicate)
    later = verb.sentence.words[verb.position :]
    return any(one.lemma == "find" for one in aims) or any(one.lemma == "but" for one in later)


def reserved(modal: Word) -> bool:
    """Its passive says what sort of doer there has to be."""
    main = clauses.main_word(modal)
    doers = (one.object for one in clauses.adjuncts(main) if one.lemma == "by")
    return verbs.passive(main) and any(
        one and nouns.is_alive(one) and not nouns.definite(one) for one in doers
    )


FACTS = (
    purposeful, extraposed, outward, poised, pending, fruitless, reserved,
)  # fmt: skip
