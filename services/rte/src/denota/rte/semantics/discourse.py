"""What the sentences of a problem have to agree on.

Tense, comparison classes, states and the like make formulas harder to match. Each enters them only
where the problem turns on it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations

from denota.rte.ccg.derivation import Derivation, head_word
from denota.rte.lexicon.senses import is_kind_of, link
from denota.rte.lexicon.words import identifier, word_set
from denota.rte.semantics import constructions, valency
from denota.rte.semantics.constructions import Clause

Lists = Mapping[str, frozenset[str]]

TITLES = word_set("mr mrs ms dr prof")
_DISTRIBUTIVE = word_set("all every each both most many few no neither")
_NOUN_PHRASE_PARTS = ("NP/N", "N/N", "N", "NUM", "(NP/N)/NUM")


@dataclass(frozen=True)
class Discourse:
    """`lists` are the templates' lists of words. The head of `templates.yaml` explains the rest."""

    lists: Lists
    names: frozenset[str]
    divided: frozenset[str]
    collective: frozenset[str]
    tensed: bool
    facts: frozenset[str]


def discourse(derivations: Iterable[Derivation], lists: Lists) -> Discourse:
    trees = list(derivations)
    leaves = [tree.leaves() for tree in trees]
    tenses = {constructions.tense(row, at) for row in leaves for at in range(len(row))} - {None}
    divided = (
        tree.tokens()[head_word(node.children[1])].lemma
        for tree in trees
        for node in tree.nodes()
        if constructions.is_partitive(node)
    )
    collective = (
        clause.verb
        for tree in trees
        for clause in constructions.clauses(tree)
        if _has_group_subject(clause, lists) and is_collective(clause, lists)
    )
    facts = {
        "causative": any(valency.causes(row, lists["causative"]) for row in leaves),
        "compared": _is_compared(trees, lists["relative"]),
        "existence": any(map(_is_about_existence, leaves))
        or _drops_verb(trees, lists["unrealized"]),
        "qualified": _is_qualified(trees),
        "recounted": _is_recounted(leaves),
        "shifted": valency.shifts(leaves, lists["absolute"]),
    }
    return Discourse(
        lists, _names(leaves), frozenset(divided), frozenset(collective), len(tenses) > 1,
        frozenset(fact for fact, holds in facts.items() if holds),
    )  # fmt: skip


def _names(sentences: Sequence[Sequence[Derivation]]) -> frozenset[str]:
    """A name is never after a determiner. A title is part of it where titles tell people apart."""
    titles = {leaf.text for leaves in sentences for leaf in leaves} & TITLES
    names, common = (titles, set()) if len(titles) > 1 else (set(), titles)
    for leaves in sentences:
        for at, leaf in enumerate(leaves):
            if leaf.tokens()[0].pos == "NNP":
                names.add(leaf.text)
            if leaf.category == "N" and constructions.determiner(leaves, at):
                common.add(leaf.text)
    return frozenset(names - common)


def is_collective(clause: Clause, lists: Lists) -> bool:
    """Whether the predicate can hold of a group and of none of its members."""
    tokens = clause.predicate.tokens()
    words = {token.lemma for token in tokens}
    if words & {"each", "both"} or clause.subject.text.startswith("both "):
        return False
    if _needs_a_group(clause, lists):
        return True
    if objects := [b for a, b in pairwise(clause.predicate.leaves()) if valency.takes_object(a)]:
        return "together" in words or any("NUM" in first.category for first in objects)
    mutual = {clause.verb, *(token.lemma for token in tokens if token.pos == "NNS")}
    return not words & {"with", "to", "of"} and not mutual.isdisjoint(lists["reciprocal"])


def _needs_a_group(clause: Clause, lists: Lists) -> bool:
    words = {token.lemma for token in clause.predicate.tokens() if token.pos not in ("NN", "NNS")}
    return not words.isdisjoint(lists["collective"])


def _has_group_subject(clause: Clause, lists: Lists) -> bool:
    """That all spiders have eight legs is said of each, but that all spiders gather is not."""
    subject, tokens = clause.subject, clause.subject.tokens()
    if any(tokens[at - subject.start].lemma == "and" for at in constructions.conjunctions(subject)):
        return True
    if tokens[head_word(subject) - subject.start].pos != "NNS":
        return False
    bare = subject.rule == "unary" and tokens[0].pos != "CD"
    return _needs_a_group(clause, lists) or not (bare or tokens[0].lemma in _DISTRIBUTIVE)


def _is_compared(trees: Sequence[Derivation], relative: frozenset[str]) -> bool:
    """Whether "small" is in a predicate, or on both "elephant" and "animal"."""
    graded = set()
    for tree in trees:
        leaves = tree.leaves()
        predicates = [
            range(phrase.start, head_word(phrase))
            for _, phrase in constructions.predications(tree)
            if phrase.category == "NP"
        ]
        for at, leaf in enumerate(leaves):
            if leaf.category == "N/N" and leaf.tokens()[0].lemma in relative:
                if any(at in span for span in predicates):
                    return True
                graded.add((leaf.text, identifier(constructions.modified_noun(leaves, at))))
    return any(
        link(noun, "n", other, "n") == "hypernym" and _has_own_standard(adjective, noun)
        for (adjective, noun), (_, other) in permutations(graded, 2)
    )


def _has_own_standard(adjective: str, noun: str) -> bool:
    """A tall woman is a tall person, and a little boy a little child. A tall boy is neither."""
    if adjective in ("young", "old"):
        return False
    if is_kind_of(noun, "child"):
        return adjective not in ("little", "small", "tiny")
    return not is_kind_of(noun, "person")


def _is_recounted(sentences: Sequence[Sequence[Derivation]]) -> bool:
    """Whether the problem counts both pairs of shoes and shoes."""
    counted, contents = set(), set()
    for leaves in sentences:
        for at, leaf in enumerate(leaves):
            before = constructions.determiner(leaves, at) if leaf.category == "N" else None
            if before and before.category == "NUM":
                counted.add(leaf.tokens()[0].lemma)
                if any(following.text == "of" for following in leaves[at + 1 : at + 2]):
                    contents.add(constructions.modified_noun(leaves, at + 1))
    return not counted.isdisjoint(contents)


def _is_about_existence(leaves: Sequence[Derivation]) -> bool:
    """Whether the sentence is "unicorns exist", or "there is a unicorn" and no more."""
    tokens = [leaf.tokens()[0] for leaf in leaves]
    rest = (leaf for leaf in leaves[2:] if leaf.tokens()[0].pos != "RB")
    bare = tokens[0].pos == "EX" and all(leaf.category in _NOUN_PHRASE_PARTS for leaf in rest)
    return bare or any(token.lemma == "exist" for token in tokens)


def _drops_verb(trees: Sequence[Derivation], verbs: frozenset[str]) -> bool:
    """Whether a premise has one of the verbs, and the hypothesis none."""
    found = [any(t.pos[0] == "V" and t.lemma in verbs for t in tree.tokens()) for tree in trees]
    return any(found) and not found[-1]


def _is_qualified(trees: Sequence[Derivation]) -> bool:
    """Whether two things that someone is differ in tense, or each go with a phrase."""
    verbs = [verb for tree in trees for verb, _ in constructions.predications(tree)]
    tenses = {verb.pos in ("VBD", "VBN") for verb in verbs}
    return len(tenses) > 1 or len({text for tree in trees for text in _qualified(tree)}) > 1


def _qualified(tree: Derivation) -> Iterator[str]:
    """Predicates such as "kind to Mary", "rich in 1990", "a car owner" and "Bill's father"."""
    tokens = tree.tokens()
    for _, phrase in constructions.predications(tree):
        at = constructions.predicate_head(phrase)
        noun = phrase.category == "NP"
        owned = noun and any(token.pos in ("POS", "PRP$") for token in tokens[phrase.start : at])
        compound = noun and at > phrase.start and tokens[at - 1].pos == "NN"
        if owned or compound or any(token.pos == "IN" for token in tokens[at + 1 : at + 2]):
            start = phrase.start if owned else at - compound
            yield " ".join(token.word for token in tokens[start : max(phrase.end, at + 4)])
