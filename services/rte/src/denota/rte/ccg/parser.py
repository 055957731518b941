"""From text to derivations."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count

import numpy as np

from denota.rte.ccg.chart import Tree, best_trees
from denota.rte.ccg.derivation import Derivation
from denota.rte.ccg.grammar import RAISED, STATEMENTS, raised
from denota.rte.ccg.lemmas import token
from denota.rte.ccg.lstm import Floats
from denota.rte.ccg.screening import NO_STATEMENT, QUESTION, ends_in_question, is_known, refusal
from denota.rte.ccg.tagger import NAME, Scores, tagger
from denota.rte.ccg.tokens import STOP, Word, is_mark, read_words
from denota.rte.lexicon.morphology import analyses
from denota.rte.lexicon.words import ARTICLES

MAX_PARSES = 10
MAX_TAGS = 10
MARGIN = 4.0
"""How far below the best a derivation may score."""
DEPTHS = (6.0, 11.0, 18.0, 28.0, 45.0)
"""Tried in turn: how far a derivation may score below every word's best tag and head."""
DEPTH_PER_WORD = 3.0
"""Past this, a derivation is a guess at word salad."""
WORST_CHOICE = -13.0
"""How far below a word's best tag or head another may score."""
CALIBRATION = 0.6
"""A word's tag and its head often tell of the same choice, so their product overstates the odds."""
NAME_ODDS = 2.0
"""In log-odds: how much a capital counts for a name, and being a common word against one."""

Parses = tuple[tuple[float, Derivation], ...]
_TITLES = ("mr", "mrs", "ms", "dr", "prof")
_NOUNS = ("N", "N/N")


@lru_cache(maxsize=2048)
def scored_parses(text: str) -> Parses:
    """The best derivations with their log-probabilities, or none but for English statements."""
    found = _read(text)
    return () if isinstance(found, str) else found


def parse(text: str) -> list[Derivation]:
    """The likeliest derivations of a sentence, or of a caption that is a noun phrase."""
    return [derivation for _, derivation in scored_parses(text)]


def why_unread(text: str) -> str:
    """Why a text has no derivation, as a sentence. It is empty if the text has one."""
    found = _read(text)
    return found if isinstance(found, str) else ""


def _read(text: str) -> Parses | str:
    words = read_words(text)
    if reason := refusal(text, words):
        return reason
    scores = tagger().scores(words)
    categories, name_odds = _without_names(scores.tags)
    trees = _search(words, Scores(categories, scores.heads))
    if not trees:
        return "Its words do not make an English sentence that the grammar has."
    if trees[0].category not in STATEMENTS:
        return NO_STATEMENT
    if trees[0].category == "NP" and ends_in_question(text):
        return QUESTION
    ceiling = float(scores.tags.max(axis=1).sum() + scores.heads[1:].max(axis=1).sum())
    names = [odds > _odds_for_name(words, at) for at, odds in enumerate(name_odds.tolist())]
    return tuple(
        (CALIBRATION * (ceiling + tree.score), _derivation(tree, words, names, count()))
        for tree in trees
        if tree.category in STATEMENTS
    )


def _search(words: Sequence[Word], scores: Scores) -> list[Tree]:
    """Most sentences have a derivation near the top, and a shallow search is quick."""
    categories = _categories(words, scores.tags)
    arcs = scores.heads - scores.heads.max(axis=1, keepdims=True)
    heads = np.where(arcs < WORST_CHOICE, -np.inf, arcs).tolist()

    def within(depth: float) -> list[Tree]:
        return best_trees(
            categories, lambda start, middle, _: heads[middle][start], -depth, MAX_PARSES, MARGIN
        )

    limit = DEPTH_PER_WORD * max(len(words), 4)
    for depth in sorted({min(depth, limit) for depth in DEPTHS}):
        if trees := within(depth):
            needed = MARGIN - trees[0].score
            return within(needed) if needed > depth else trees
    return []


def _without_names(scores: Floats) -> tuple[Floats, Floats]:
    """The scores of the categories alone, and each word's log-odds of being a name."""
    common, proper = ([tagger().tags.index(noun + mark) for noun in _NOUNS] for mark in ("", NAME))
    as_common, as_proper = scores.take(common, axis=1), scores.take(proper, axis=1)
    merged = scores.copy()
    merged[:, common], merged[:, proper] = np.logaddexp(as_common, as_proper), -np.inf
    return merged, np.logaddexp(*as_proper.T) - np.logaddexp(*as_common.T)


def _categories(words: Sequence[Word], scores: Floats) -> list[dict[str, float]]:
    """Each word's categories, with their scores below its best."""
    tags = tagger().tags
    scores = scores - scores.max(axis=1, keepdims=True)
    places, columns = (scores >= WORST_CHOICE).nonzero()
    likely = zip(scores[places, columns].tolist(), places.tolist(), columns.tolist(), strict=True)
    rows: list[dict[str, float]] = [{} for _ in words]
    for score, at, column in sorted(likely, reverse=True):
        if len(rows[at]) < MAX_TAGS:
            rows[at][tags[column]] = score
    for word, row in zip(words, rows, strict=True):
        if not is_mark(word.text):
            row.pop(",", None)  # It would drop the word.
    return rows


def _odds_for_name(words: Sequence[Word], at: int) -> float:
    """The log-odds that the tagger must give. A word that nobody knows needs a capital."""
    word, before = words[at], words[at - 1].text if at else STOP
    forms = analyses(word.text).values()
    if word.text in _TITLES or before in _TITLES:
        return -np.inf
    if word.capital and before not in (STOP, ":") and not word.quoted:
        if not forms and word.text not in tagger().vocabulary:
            return -np.inf
        if before not in ARTICLES:
            return -NAME_ODDS
    if any(sense.proper for form in forms for sense in form.senses):
        return 0
    if forms:
        return NAME_ODDS
    return 0 if word.capital or is_known(word.text) else np.inf


def _derivation(
    tree: Tree, words: Sequence[Word], names: Sequence[bool], positions: Iterator[int]
) -> Derivation:
    if not tree.children:
        at = next(positions)
        leaf = token(words[at].text, tree.category, names[at] and tree.category in _NOUNS)
        leaf = replace(leaf, quoted=True) if words[at].quoted else leaf
        return Derivation(tree.category, "lex", at, at + 1, token=leaf)
    children = tuple(_derivation(child, words, names, positions) for child in tree.children)
    start, end, rule = children[0].start, children[-1].end, tree.rule
    if rule == RAISED:
        left, right = children
        lifted = Derivation(raised(left.category, right.category), "tr", start, left.end, (left,))
        children, rule = (lifted, right), "fc"
    return Derivation(tree.category, rule, start, end, children)
