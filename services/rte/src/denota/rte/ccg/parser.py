"""From text to derivations."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from denota.rte.ccg.building import NOUNS, derivation_of
from denota.rte.ccg.category import head
from denota.rte.ccg.chart import Tree, best_trees
from denota.rte.ccg.derivation import Derivation
from denota.rte.ccg.grammar import CLAUSE, COMMAND, STATEMENTS
from denota.rte.ccg.lstm import Floats
from denota.rte.ccg.screening import (
    EMBEDDING,
    NO_STATEMENT,
    QUESTION,
    ends_in_question,
    is_known,
    refusal,
)
from denota.rte.ccg.sentences import Parses, conjoined, sentences, unread
from denota.rte.ccg.spelling import tidy
from denota.rte.ccg.tagger import NAME, tagger
from denota.rte.ccg.tokens import STOP, Word, brackets, is_mark, read_words, with_apostrophes
from denota.rte.lexicon.classes import classes_of
from denota.rte.lexicon.kinds import may_be_a_make
from denota.rte.lexicon.morphology import analyses, commonest_form
from denota.rte.lexicon.words import ARTICLES

MAX_PARSES = 10
MAX_TAGS = 10
MARGIN = 4.0
"""How far below the best a derivation may score."""
DEPTHS = (5.0, 10.0, 17.0, 28.0, 45.0)
"""Tried in turn: how far a derivation may score below every word's best tag and head."""
DEPTH_PER_WORD = 3.0
"""Past this, a derivation is a guess at word salad."""
WORST_CHOICE = -13.0
"""How far below a word's best tag or head another may score."""
CROSSING = 3.0
"""What a phrase loses for being partly within quotation marks or brackets."""
OTHER_CASE = 3.0
"""What a derivation loses for taking its first capital the other way, as a name's or not."""
CALIBRATION = 0.6
"""A word's tag and its head often tell of the same choice, so their product overstates the odds."""
NAME_ODDS = 2.0
"""In log-odds: how much a capital counts for a name, and being a common word against one."""
CAPITAL_NAME_ODDS = 1.5
"""The same, for a common word whose capital may only mark the start of a sentence."""

_TITLES = ("mr", "mrs", "ms", "dr", "prof")
# "A" is a noun in "vitamin A".
_ONLY_ARTICLES = ("an", "the")
_POSSESSIVES = ("my", "your", "our", "their")
_NEVER_ADVERBS = ("in", "on", "at", "beside", "near", "among", "between", "under")
_EMBEDDED = ("S[em]", "S[qem]")
_CONDITIONS = ("if", "unless", "whenever")
_NOMINAL = ("N", "NP", "NUM")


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


class _Search(NamedTuple):
    """The trees' scores count down from `ceiling`, that of every word's best tag and head."""

    words: Sequence[Word]
    trees: list[Tree]
    ceiling: float
    name_odds: Floats

    @property
    def root(self) -> str:
        return self.trees[0].category if self.trees else ""

    @property
    def score(self) -> float:
        return self.ceiling + self.trees[0].score if self.trees else -np.inf


def _read(text: str) -> Parses | str:
    words = read_words(text)
    if reason := refusal(text, words):
        return reason
    # A semicolon may part the items of a list, so only the chart can tell what it joins.
    if ";" not in tidy(text) and (parts := sentences(words))[1:]:
        searches = [_respelt_search(part) for part in parts]
        if any(found.root != "NP" for found in searches):
            return _read_apart(searches)
    found = _respelt_search(words)
    if not found.trees:
        return "Its words do not make an English sentence that the grammar has."
    if found.root not in STATEMENTS or (found.root == "NP" and _is_embedded(found)):
        return NO_STATEMENT
    if found.root == "NP" and ends_in_question(text):
        return QUESTION
    return _parses(found)


def _is_embedded(found: _Search) -> bool:
    """Whether the noun phrase is a subordinate clause, such as "whether he left"."""
    inner = found.trees[0].children
    return found.words[0].text in EMBEDDING or (len(inner) == 1 and inner[0].category in _EMBEDDED)


def _read_apart(parts: Sequence[_Search]) -> Parses | str:
    """What follows a command is not read, since "Suppose that it rains" makes it no claim."""
    read: list[Parses] = []
    for found in parts:
        if found.root in (COMMAND, "") or refusal("", found.words):
            break
        parses = _parses(found) if found.root == CLAUSE else ()
        read.append(tuple(one for one in parses if one[1].category == CLAUSE))
    if not any(read):
        return NO_STATEMENT
    whole = [parses or unread(part.words) for part, parses in zip_longest(parts, read)]
    return conjoined(whole, MAX_PARSES)


def _respelt_search(words: Sequence[Word]) -> _Search:
    found = _search(words)
    doubtful = found.root not in STATEMENTS or (found.root == "NP" and words[0].text == "its")
    if doubtful and (respelt := with_apostrophes(words)) != words:
        second = _search(respelt)
        if second.root == CLAUSE and second.score > found.score:
            return second
    return found


def _parses(found: _Search) -> Parses:
    words, odds = found.words, found.name_odds.tolist()
    names = [odds[at] > _odds_for_name(words, at) for at in range(len(words))]
    for at in range(1, len(words) - 1):
        names[at] = names[at] or (names[at + 1] and _starts_a_title(words, at))
    trees = [tree for tree in found.trees if tree.category in STATEMENTS]
    scored = [(tree.score, derivation_of(tree, words, names)) for tree in trees]
    first = next((at for at, word in enumerate(words) if word.text not in ARTICLES), 0)
    common = any(form.uses >= 1 for form in analyses(words[first].text).values())
    if (
        words[first].capital
        and (common or not names[first])
        and scored[0][1].leaves()[first].category in NOUNS
    ):
        names[first] = not names[first]
        scored.append((trees[-1].score - OTHER_CASE, derivation_of(trees[0], words, names)))
    return tuple((CALIBRATION * (found.ceiling + score), tree) for score, tree in scored)


def _starts_a_title(words: Sequence[Word], at: int) -> bool:
    """The "Postal" of "the Postal Service", which is no service of another kind."""
    before, word, noun, *rest = words[at - 1 : at + 3]
    last = noun.capital and not any(one.capital for one in rest)
    return word.capital and before.text != STOP and last and commonest_form(noun.text)[:2] == "NN"


def _search(words: Sequence[Word]) -> _Search:
    tags, heads = tagger().scores(words)
    ceiling = float(tags.max(axis=1).sum() + heads[1:].max(axis=1).sum())
    tags, name_odds = _without_names(tags)
    return _Search(
        words, _trees(_categories(words, tags), heads, brackets(words)), ceiling, name_odds
    )


def _trees(
    categories: list[dict[str, float]], scores: Floats, spans: Sequence[tuple[int, int]]
) -> list[Tree]:
    """Most sentences have a derivation near the top, and a shallow search is quick."""
    arcs = scores - scores.max(axis=1, keepdims=True)
    heads = np.where(arcs < WORST_CHOICE, -np.inf, arcs).tolist()

    def join(start: int, middle: int, end: int) -> float:
        if spans and any(a < start < b < end - 1 or start + 1 < a < end < b for a, b in spans):
            return float(heads[middle][start]) - CROSSING
        return float(heads[middle][start])

    def within(depth: float) -> list[Tree]:
        return best_trees(categories, join, -depth, MAX_PARSES, MARGIN)

    limit = DEPTH_PER_WORD * max(len(categories), 4)
    for depth in sorted({min(depth, limit) for depth in DEPTHS}):
        if trees := within(depth):
            needed = MARGIN - trees[0].score
            return within(needed) if needed > depth else trees
    return []


def _without_names(scores: Floats) -> tuple[Floats, Floats]:
    """The scores of the categories alone, and each word's log-odds of being a name."""
    common, proper = ([tagger().tags.index(noun + mark) for noun in NOUNS] for mark in ("", NAME))
    as_common, as_proper = scores.take(common, axis=1), scores.take(proper, axis=1)
    merged = scores.copy()
    merged[:, common], merged[:, proper] = np.logaddexp(as_common, as_proper), -np.inf
    return merged, np.logaddexp(*as_proper.T) - np.logaddexp(*as_common.T)


def _categories(words: Sequence[Word], scores: Floats) -> list[dict[str, float]]:
    """Each word's categories, with their scores below its best."""
    tags = tagger().tags
    columns = scores.argpartition(-MAX_TAGS)[:, -MAX_TAGS:]
    best = scores[np.arange(len(words))[:, None], columns]
    best -= best.max(axis=1, keepdims=True)
    rows = []
    earlier = ["", *(word.text for word in words)]
    for word, before, chosen, row in zip(
        words, earlier, columns.tolist(), best.tolist(), strict=False
    ):
        rows.append({tags[n]: s for n, s in zip(chosen, row, strict=True) if s >= WORST_CHOICE})
        if not is_mark(word.text):
            rows[-1].pop(",", None)  # It would drop the word.
        if word.text in _ONLY_ARTICLES:
            rows[-1] = {tag: score for tag, score in rows[-1].items() if tag not in _NOMINAL}
        if word.text in _POSSESSIVES and not word.capital:
            rows[-1] = {"NP/N": 0.0}
        if "reflexive" in classes_of(word.text) or _is_a_link(word, before):
            rows[-1] = {tag: score for tag, score in rows[-1].items() if tag not in NOUNS}
        if not word.text.endswith("ing") and classes_of(word.text):
            rows[-1] = {tag: score for tag, score in rows[-1].items() if head(tag) != "S[ng]"}
        if word.text in _CONDITIONS:
            rows[-1].pop("S/S", None)  # It would assert the condition.
    if words[0].text in _NEVER_ADVERBS and words[1:] and words[1].text in ARTICLES:
        rows[0] = {tag: score for tag, score in rows[0].items() if tag not in ("S/S", "NP/NP")}
    if (verb := analyses(words[0].text).get("VBG")) and "averting" in classes_of(verb.lemma, "v"):
        rows[0].pop("N/N", None)  # "Excluding fuel, prices rose" has no list for its subject.
    if words[0].text in EMBEDDING:
        rows[0] = {tag: score for tag, score in rows[0].items() if head(tag) == "S[qem]"}
    return rows


def _is_a_link(word: Word, before: str) -> bool:
    """After a comma, "while" is no noun."""
    return before == "," and bool(classes_of(word.text) & {"asserting", "evaluative"})


def _odds_for_name(words: Sequence[Word], at: int) -> float:
    """The log-odds that the tagger must give. A word that nobody knows needs a capital."""
    word, before = words[at], words[at - 1].text if at else STOP
    forms = analyses(word.text).values()
    if word.text in _TITLES or before in _TITLES:
        return -np.inf
    if word.capital and before not in (STOP, ":") and not word.quoted:
        if not forms and word.text not in tagger().vocabulary:
            return -np.inf
        if may_be_a_make(word.text):
            return -np.inf
        if before not in ARTICLES:
            return -NAME_ODDS
    if not word.capital and words[0].capital and any(form.uses for form in forms):
        return 2 * NAME_ODDS
    if any(sense.proper for form in forms for sense in form.senses):
        return 0
    if forms:
        common = math.log1p(max(form.uses for form in forms)) / 2
        return CAPITAL_NAME_ODDS + common if word.capital else NAME_ODDS
    return 0 if word.capital or is_known(word.text) else np.inf
