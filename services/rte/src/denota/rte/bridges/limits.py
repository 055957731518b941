"""Steps that no judge is asked about, since a likeness of words says nothing of them."""

from itertools import product

from denota.rte.bridges.excerpts import Excerpt
from denota.rte.bridges.graph import Atom, Graph, words_of
from denota.rte.bridges.matching import Match
from denota.rte.bridges.wording import Phrase
from denota.rte.ccg.numerals import is_numeral
from denota.rte.lexicon.kinds import are_contrary, is_person
from denota.rte.lexicon.senses import relation
from denota.rte.prover.marks import PAST

_OPAQUE = ("Content(", "Superlative(")
_AT_A_TIME = ("in_p(", "on_p(", "at_p(")


def may_entail(given: Phrase, wanted: Phrase) -> bool:
    """A broader word need not follow in "the richest man in Paris", "ban bikes" or "fake gun"."""
    is_opaque = all(
        any(atom.name.startswith(_OPAQUE) for atom in phrase.atoms) for phrase in (given, wanted)
    )
    denied = words_of(atom for atom in given.graph.others if atom.is_head and not atom.affirmed)
    if is_opaque or denied & words_of(given.atoms) or _takes_arithmetic(given, wanted):
        return False
    return not (_claims_more(given, wanted) or _is_noun_for_adverb(given, wanted))


def may_paraphrase(given: Phrase, wanted: Phrase) -> bool:
    """It makes a fact of nothing that is only possible or hoped, and moves in no number.

    What lies within a verb's reach may leave it only if the judge reads that verb too.
    """
    graph = given.graph
    verbs = {graph.place(a.world) for a in given.atoms if a.world and graph.is_event(a.world)}
    is_hidden = any(at not in given.places or graph.words[at].pos == "MD" for at in verbs)
    leaves = is_hidden and not any(atom.world for atom in wanted.atoms)
    counts = isinstance(wanted, Excerpt) and {*_numerals(wanted)[0]} - {*_numerals(given)[0]}
    return not (leaves or counts or any(_is_astray(wanted.graph, one) for one in wanted.atoms))


def may_exclude(match: Match, given: Phrase, wanted: Phrase) -> bool:
    """The two must be asserted of one thing: not of some men, of two people, or as possible."""
    are_possible = all(atom.world for atom in (*given.atoms, *wanted.atoms) if atom.words)
    are_two_names = all(
        any(atom.is_name and atom.name == phrase.graph.subject for atom in phrase.atoms)
        for phrase in (given, wanted)
    ) and (match.source.subject != match.goal.subject)
    are_of_some = _is_of_some(match.source) or _is_of_some(match.goal)
    if are_possible or are_two_names or are_of_some or _takes_arithmetic(given, wanted):
        return False
    return not _are_of_two_things(match, wanted)


def _are_of_two_things(match: Match, wanted: Phrase) -> bool:
    """That a cat sleeps does not keep a dog from running, though no dog can do both."""
    subject = match.goal.subject or ""
    ours, theirs = match.source.heads(match.source.subject or ""), match.goal.heads(subject)
    if match.is_firm(subject) or not {*theirs}.isdisjoint(wanted.atoms):
        return False
    nouns = ([w for one in own for w, part in one.lemmas if part == "n"] for own in (ours, theirs))
    pairs = list(product(*nouns))
    return bool(pairs) and not any(_may_be_one(*pair) for pair in pairs)


def _may_be_one(first: str, second: str) -> bool:
    people = is_person(first) and is_person(second) and not are_contrary(first, second)
    return people or first == second or relation(first, second, "n") not in (None, "antonym")


def are_opposites_now(given: Phrase, wanted: Phrase) -> bool:
    """Whether they are opposite states or acts at one moment, as "is sitting" and "is standing".

    Over time one may do both, and one may hold a boy as well as a girl.
    """
    marks = {name for phrase in (given, wanted) for name, _ in phrase.graph.marked}
    ours, theirs = ([w for one in own.atoms for w in one.lemmas] for own in (given, wanted))
    words = ((a, b) for a, part in ours if part != "n" for b, _ in theirs)
    return marks.isdisjoint((*PAST, "Present")) and any(
        relation(*two) == "antonym" for two in words
    )


def _claims_more(given: Phrase, wanted: Phrase) -> bool:
    """Whether it only turns "a vehicle" into "a car", or "a prawn" into "shrimps"."""
    ours, theirs = (
        {word: atom for atom in phrase.atoms for word in atom.lemmas if word[1] not in "pr"}
        for phrase in (given, wanted)
    )
    # A word that the other sentence has too is no reason for the change.
    shared = {word for atom in wanted.graph.atoms for word in atom.lemmas}
    match [*ours.keys() - shared], [*theirs.keys() - ours.keys()]:
        case [(old, "n")], [(new, "n")]:
            kinship = relation(old, new, "n")
            is_one = given.graph.words[min(ours[old, "n"].words, default=0) - 1].text in ("a", "an")
            are_several = any(wanted.graph.words[at].pos == "NNS" for at in theirs[new, "n"].words)
            return kinship == "hyponym" or (kinship == "synonym" and is_one and are_several)
    return False


def _is_noun_for_adverb(given: Phrase, wanted: Phrase) -> bool:
    """As in "store counter" for "around", which reads as no step at all."""
    ours, theirs = ({p for one in own.atoms for _, p in one.lemmas} for own in (given, wanted))
    return theirs == {"r"} and "n" in ours and ours <= {"n", "a"}


def _is_astray(graph: Graph, atom: Atom) -> bool:
    """Whether an adjective follows another noun than its own. The parse is then likely wrong."""
    if len(atom.nodes) > 1 or not any(part == "a" for _, part in atom.lemmas):
        return False
    between = graph.words[graph.place(atom.nodes[0]) + 1 : min(atom.words, default=0)]
    return any(word.pos.startswith("NN") for word in between)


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
    numerals = [word.lemma for word in words if is_numeral(word.text) or word.text[0].isdigit()]
    return numerals, [word.lemma for word in words if word.pos.startswith("NN")]
