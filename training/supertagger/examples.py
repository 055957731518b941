"""Sentences with each word's tag and head, as the chart finds them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from denota.rte.ccg.chart import Tree, best_trees
from denota.rte.ccg.tagger import NAME, Tagger
from denota.rte.ccg.tokens import Word, is_mark
from training.supertagger.categories import categories
from training.supertagger.schemes import for_ccg, is_clause, is_noun
from training.supertagger.tags import CLAUSE, Tagged
from training.supertagger.treebank import Node

UNKNOWN = -1
FLOOR = -100.0
SECOND_CHOICE = -2.0
UNWANTED = -1.0
# Of the derivations that fit equally well, the one that branches to the right is taken.
LEFT_WORD = -0.001
GUESS = -3.0
GUESSES = 5
GUESSED = -8.0
"""The floor for a derivation with guesses, which allows one or two."""
RIVALS = 8
RIVAL_MARGIN = 0.15


class Example(NamedTuple):
    """A tag that is not known is empty, and such a head is `UNKNOWN`."""

    words: list[Word]
    tags: list[str]
    heads: list[int]

    @property
    def derived(self) -> bool:
        return max(self.heads) >= 0


def from_tree(words: list[Word], nodes: list[Node], tagger: Tagger | None = None) -> Example:
    """The derivation that crosses no phrase of the tree, or failing that the tags alone.

    Where the rules' categories make no derivation of a clause, a few of the `tagger`'s may.
    """
    for_ccg(nodes)
    options = categories(nodes)
    phrases = _crossing([node.span() for node in nodes], len(nodes))
    wanted = _crossing([span for node in nodes for span in _conjunct(node)], len(nodes))

    def join(start: int, middle: int, end: int) -> float:
        if (start, end) in phrases:
            return 2 * FLOOR
        return LEFT_WORD * (middle - start) + UNWANTED * ((start, end) in wanted)

    scored = [{tag: SECOND_CHOICE * n for n, tag in enumerate(tags)} for tags in options]
    tags = [
        choices[0] if choices and node.tag != "," else ""
        for choices, node in zip(options, nodes, strict=True)
    ]
    heads = [UNKNOWN] * len(nodes)
    trees = best_trees(scored, join, FLOOR, 1, 0) if all(scored) else []
    if tagger and not trees and is_clause(nodes):
        scored = [guess | own for guess, own in zip(_guesses(words, tagger), scored, strict=True)]
        trees = [one for one in best_trees(scored, join, GUESSED, 1, 0) if one.category == CLAUSE]
    for tree in trees:
        tags, heads = _flattened(tree)
    names = [node.tag.startswith("NNP") for node in nodes]
    tags = [t + NAME * (name and t in ("N", "N/N")) for t, name in zip(tags, names, strict=True)]
    return Example(words, tags, heads)


def from_tags(sentence: Tagged, capitals: bool) -> Example:
    """Only the heads that the tags settle are known."""
    scored = [{tag.removesuffix(NAME): 0.0} for _, tag in sentence]
    trees = best_trees(scored, lambda *_: 0.0, FLOOR, RIVALS, RIVAL_MARGIN)
    rivals = [_flattened(tree)[1] for tree in trees] or [[UNKNOWN] * len(sentence)]
    heads = [each[0] if len(set(each)) == 1 else UNKNOWN for each in zip(*rivals, strict=True)]
    words = [
        Word(word, capitals and (at == 0 or word == "i" or tag.endswith(NAME)))
        for at, (word, tag) in enumerate(sentence)
    ]
    return Example(words, [tag for _, tag in sentence], heads)


def _guesses(words: list[Word], tagger: Tagger) -> Iterator[dict[str, float]]:
    for word, scores in zip(words, tagger.scores(words).tags, strict=True):
        best = scores.argsort()[-GUESSES:]
        found = {tagger.tags[n].removesuffix(NAME): GUESS + float(scores[n]) / 2 for n in best}
        yield {tag: score for tag, score in found.items() if tag != "," or is_mark(word.text)}


def _flattened(tree: Tree) -> tuple[list[str], list[int]]:
    tags: list[str] = []
    heads: dict[int, int] = {}

    def walk(tree: Tree) -> None:
        start = len(tags)
        if not tree.children:
            tags.append(tree.category)
        for child in tree.children:
            if len(tags) > start:
                heads[len(tags)] = start
            walk(child)

    walk(tree)
    return tags, [heads.get(at, UNKNOWN) for at in range(len(tags))]


def _crossing(spans: Sequence[tuple[int, int]], length: int) -> set[tuple[int, int]]:
    """Every span that overlaps one of these, with neither inside the other."""
    found: set[tuple[int, int]] = set()
    for first, last in spans:
        for inside in range(first + 1, last):
            found.update((start, inside) for start in range(first))
            found.update((inside, end) for end in range(last + 1, length + 1))
    return found


def _conjunct(node: Node) -> Iterator[tuple[int, int]]:
    """The first of two nouns keeps its adjectives, but "a hat and coat" share the determiner."""
    second = node.first("conj")
    if not second or not is_noun(node) or not is_noun(second):
        return
    own = [child for child in node.children if child.at < second.at and child.relation != "cc"]
    determiner = node.first("det", "poss")
    alike = second.tag == node.tag and not second.first("det", "poss", "nummod")
    if determiner and alike:
        own = [child for child in own if child.at > determiner.at]
        yield determiner.span()[1], second.span()[1]
    places = [node.at, *(part.at for child in own for part in child.subtree())]
    yield min(places), max(places) + 1
