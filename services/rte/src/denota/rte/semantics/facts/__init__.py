"""What a template may ask about a word. Each fact is a function of the word's own derivation."""

from collections.abc import Callable

from denota.rte.lexicon.classes import classes
from denota.rte.semantics.facts import (
    conjunctions,
    infinitives,
    links,
    modifiers,
    nouns,
    openings,
    prepositions,
    subjects,
    verbs,
)
from denota.rte.semantics.word import Word

FACTS: dict[str, Callable[[Word], object]] = {
    fact.__name__: fact
    for module in (
        nouns,
        subjects,
        verbs,
        infinitives,
        modifiers,
        prepositions,
        links,
        openings,
        conjunctions,
    )
    for fact in module.FACTS
}


def names() -> set[str]:
    """The facts and the word classes."""
    return {*FACTS, *classes()}


def holds(name: str, word: Word) -> bool:
    """Whether the fact holds or the word is in the class."""
    if name not in word.known_facts:
        word.known_facts[name] = bool(FACTS[name](word)) if name in FACTS else word.is_a(name)
    return word.known_facts[name]
