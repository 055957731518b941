"""From text to derivations."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count

import numpy as np

from denota.rte.ccg.chart import Tree, best_trees
from denota.rte.ccg.derivation import Derivation
from denota.rte.ccg.lemmas import token
from denota.rte.ccg.tagger import NAME, Floats, spelling, tagger
from denota.rte.ccg.tokens import tokenize
from denota.rte.knowledge.morphology import analyses
from denota.rte.words import word_set

BEAMS = ((3.5, 3), (7.0, 6), (11.0, 10))
"""Tried in turn: how far below a word's best tag another may score, and how many are kept."""
COUNT, MARGIN = 8, 3.0
MAX_TOKENS = 120
WIDE_BEAM_TOKENS = 45
WORST_SCORE = -2.5
"""The mean score of a word, below which a derivation is a guess at word salad."""

_FOREIGN = word_set(
    "le la les un une des est et du il el los las una es y en de der das ein eine ist und nicht "
    "het een di che um uma"
)


@lru_cache(maxsize=2048)
def scored_parses(text: str) -> tuple[tuple[float, Derivation], ...]:
    """The best derivations with their log-probabilities, or none if the text is not English."""
    words = tokenize(text)
    if not 0 < len(words) <= MAX_TOKENS or not _is_english(words):
        return ()
    scores = tagger().scores(words)
    trees: list[Tree] = []
    for beam, size in BEAMS if len(words) <= WIDE_BEAM_TOKENS else BEAMS[:2]:
        trees = best_trees(_categories(scores, beam, size), COUNT, MARGIN) or trees
        # A fragment may be a sentence whose verb the narrow beam has missed.
        if trees and (trees[0].category != "NP" or beam > BEAMS[0][0]):
            break
    names = _names(words, scores)
    return tuple(
        (tree.score, _derivation(tree, words, names, count()))
        for tree in trees
        if tree.score >= WORST_SCORE * max(len(words), 4)
    )


def parse(text: str) -> list[Derivation]:
    """The likeliest derivations of a sentence, or of a caption that is a noun phrase."""
    return [derivation for _, derivation in scored_parses(text)]


def _is_english(words: Sequence[str]) -> bool:
    def familiarity(word: str) -> float:
        if word in _FOREIGN:
            return -1
        uses = max((one.uses for one in analyses(word).values()), default=0)
        return 1 if uses > 1 or spelling(word) in tagger().vocabulary else 0.5 if uses else 0

    spelled = [word for word in words if word not in ",;"]
    return bool(spelled) and sum(map(familiarity, spelled)) >= 0.3 * len(spelled)


def _categories(scores: Floats, beam: float, size: int) -> list[dict[str, float]]:
    tags, rows = tagger().tags, []
    for row, order in zip(scores.tolist(), np.argsort(-scores)[:, :size].tolist(), strict=True):
        categories: dict[str, float] = {}
        for index in order:
            if row[index] >= row[order[0]] - beam:
                categories.setdefault(tags[index].removesuffix(NAME), row[index])
        rows.append(categories)
    return rows


def _names(words: Sequence[str], scores: Floats) -> list[bool]:
    """A word that WordNet has only as a common noun needs strong evidence to be a name."""
    tags = tagger().tags
    common = np.logaddexp(*(scores[:, tags.index(tag)] for tag in ("N", "N/N")))
    proper = np.logaddexp(*(scores[:, tags.index(tag + NAME)] for tag in ("N", "N/N")))

    def needed(word: str) -> float:
        forms = analyses(word)
        return 0 if not forms or any(s.proper for f in forms.values() for s in f.senses) else 2

    return [bool(p > c + needed(word)) for word, p, c in zip(words, proper, common, strict=True)]


def _derivation(
    tree: Tree, words: Sequence[str], names: Sequence[bool], positions: Iterator[int]
) -> Derivation:
    if not tree.children:
        at = next(positions)
        leaf = token(words[at], tree.category, names[at] and tree.category in ("N", "N/N"))
        return Derivation(tree.category, "lex", at, at + 1, token=leaf)
    children = tuple(_derivation(child, words, names, positions) for child in tree.children)
    return Derivation(tree.category, tree.rule, children[0].start, children[-1].end, children)
