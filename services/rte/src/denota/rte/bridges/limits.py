"""Steps that no judge is asked about, since a likeness of words says nothing of them."""

from denota.rte.bridges.graph import Graph, words_of
from denota.rte.bridges.matching import Match
from denota.rte.bridges.wording import Phrase
from denota.rte.ccg.numerals import is_numeral

_OPAQUE = ("Content(", "Superlative(")
_AT_A_TIME = ("in_p(", "on_p(", "at_p(")


def may_entail(given: Phrase, wanted: Phrase) -> bool:
    """A broader word need not follow in "the richest man in Paris", "ban bikes" or "fake gun"."""
    is_opaque = all(
        any(atom.name.startswith(_OPAQUE) for atom in phrase.atoms) for phrase in (given, wanted)
    )
    denied = words_of(atom for atom in given.graph.others if atom.is_head and not atom.affirmed)
    return not (is_opaque or denied & words_of(given.atoms) or _takes_arithmetic(given, wanted))


def may_exclude(match: Match, given: Phrase, wanted: Phrase) -> bool:
    """The two must be asserted of one thing: not of some men, of two people, or as possible."""
    are_possible = all(atom.world for atom in (*given.atoms, *wanted.atoms) if atom.words)
    are_two_names = all(
        any(atom.is_name and atom.name == phrase.graph.subject for atom in phrase.atoms)
        for phrase in (given, wanted)
    ) and (match.source.subject != match.goal.subject)
    are_of_some = _is_of_some(match.source) or _is_of_some(match.goal)
    return not (are_possible or are_two_names or are_of_some or _takes_arithmetic(given, wanted))


def _is_of_some(graph: Graph) -> bool:
    """Whether its subject is some of a class, and not so many of it."""
    subject = graph.subject or ""
    is_counted = any(
        atom.name.startswith("(Count(#0) =") for atom in graph.said_of.get(subject, ())
    )
    return "Subset" in graph.marks(subject) and not is_counted


def _takes_arithmetic(given: Phrase, wanted: Phrase) -> bool:
    """Whether it has to convert or order two numbers, and not only tell them apart."""
    (ours, our_rest), (theirs, their_rest) = _numerals(given), _numerals(wanted)
    if not ours or not theirs or ours == theirs:
        return False
    dates = (
        link
        for phrase in (given, wanted)
        for atom in phrase.atoms
        if atom.is_name and atom.name[0].isdigit()
        for link in phrase.graph.links[atom.name]
    )
    return our_rest != their_rest or not all(link.name.startswith(_AT_A_TIME) for link in dates)


def _numerals(phrase: Phrase) -> tuple[list[str], list[str]]:
    """The lemmas of its numerals, and those of its nouns."""
    words = [phrase.graph.words[at] for at in phrase.places]
    numerals = [word.lemma for word in words if is_numeral(word.text)]
    return numerals, [word.lemma for word in words if word.pos.startswith("NN")]
