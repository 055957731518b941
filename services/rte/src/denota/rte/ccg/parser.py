"""From text to derivations."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count

import numpy as np

from denota.rte.ccg.category import ADVERB, AFTER_NOUN, APPOSITION, join
from denota.rte.ccg.chart import Tree, best_trees
from denota.rte.ccg.derivation import Derivation, head_word
from denota.rte.ccg.lemmas import token
from denota.rte.ccg.tagger import NAME, Floats, spelling, tagger
from denota.rte.ccg.tokens import familiar_tokens
from denota.rte.lexicon.kinds import is_extent, is_lifeless
from denota.rte.lexicon.morphology import analyses
from denota.rte.lexicon.words import identifier, word_set

BEAMS = ((3.5, 3), (7.0, 6), (11.0, 10))
"""Tried in turn: how far below a word's best tag another may score, and how many are kept."""
COUNT, MARGIN, ODD = 10, 3.0, 1.5
MAX_TOKENS = 120
WIDE_BEAM_TOKENS = 45
WORST_SCORE = -2.5
"""The mean score of a word, below which a derivation is a guess at word salad."""

_ATTACHMENTS = (join(AFTER_NOUN, "/", "NP"), join(ADVERB, "/", "NP"))
_OCCASION = join(ADVERB, "/", "N")
# Words that the tagger has not learnt, each with one that stands in the same places.
_STAND_INS = dict.fromkeys(("kinda", "sorta", "more or less"), "almost")
_FOREIGN = word_set(
    "le la les un une des est et du il el los las una es y en de der das ein eine ist und nicht "
    "het een di che um uma"
)
# No statement starts with the first of these, and one that starts with the second has no "?".
_NO_STATEMENT = word_set(
    "am is are was were do does did has have had can could might must shall should would let "
    "please which who whom whose why how"
)
_MAY_ASK = word_set("will may what when where")


@lru_cache(maxsize=2048)
def scored_parses(text: str) -> tuple[tuple[float, Derivation], ...]:
    """The best derivations with their log-probabilities, or none but for English statements."""
    words = familiar_tokens(text)
    if not 0 < len(words) <= MAX_TOKENS or not _is_english(words):
        return ()
    if words[0] in _NO_STATEMENT or (words[0] in _MAY_ASK and text.rstrip().endswith("?")):
        return ()
    scores = tagger().scores([_STAND_INS.get(word, word) for word in words])
    trees: list[Tree] = []
    for beam, size in BEAMS if len(words) <= WIDE_BEAM_TOKENS else BEAMS[:2]:
        trees = best_trees(_categories(words, scores, beam, size), COUNT, MARGIN) or trees
        # A fragment may be a sentence whose verb the narrow beam has missed.
        if trees and (trees[0].category != "NP" or beam > BEAMS[0][0]):
            break
    names = _names(words, scores)
    likely = [tree for tree in trees if tree.score >= WORST_SCORE * max(len(words), 4)]
    derivations = [_derivation(tree, words, names, count()) for tree in likely]
    scored = [(t.score - _oddness(one), one) for t, one in zip(likely, derivations, strict=True)]
    return tuple(sorted(scored, key=lambda pair: -pair[0]))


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


def _categories(
    words: Sequence[str], scores: Floats, beam: float, size: int
) -> list[dict[str, float]]:
    tags, rows = tagger().tags, []
    orders = np.argsort(-scores)[:, :size].tolist()
    for at, (word, row, order) in enumerate(zip(words, scores.tolist(), orders, strict=True)):
        categories: dict[str, float] = {}
        for index in order:
            if row[index] >= row[order[0]] - beam:
                categories.setdefault(tags[index].removesuffix(NAME), row[index])
        # Words alone seldom settle whether a preposition goes with the noun or with the verb.
        if word == "but" or (tags[order[0]] in _ATTACHMENTS and word != "of"):
            for other in ("conj", _ATTACHMENTS[0]) if word == "but" else _ATTACHMENTS:
                categories[other] = max(categories.get(other, -np.inf), row[order[0]] - ODD)
        # Only what comes later tells "Tom, a doctor, left" from "Tom, a doctor and a nurse left".
        if word == "," and tags[order[0]] == APPOSITION and {"and", "or"} & {*words[at:]}:
            categories["conj"] = max(categories.get("conj", -np.inf), row[order[0]] - ODD)
        # "A day" can say how often, but the "a cake" in "baked Mary a cake" cannot.
        if word in ("a", "an") and not any(is_extent(identifier(w)) for w in words[at + 1 :][:2]):
            categories.pop(_OCCASION, None)
        rows.append(categories)
    return rows


def _oddness(derivation: Derivation) -> float:
    """A cost for a participle or "who" on an unlikely noun.

    In "sitting on a bench reading" it is not the bench that reads, and in "there is a dog near
    a boy barking" the participle goes with what is said to be there.
    """
    tokens, nouns = derivation.tokens(), [n for n in derivation.nodes() if n.category == "N"]
    doers = []
    for noun, modifier in (node.children for node in nouns if node.rule == "ba"):
        first = tokens[modifier.start]
        if first.word == "who" or (first.pos == "VBG" and modifier.rule == "unary"):
            doers.append(head_word(noun))
    misplaced = bool(doers) and tokens[0].pos == "EX" and head_word(nouns[0]) not in doers
    return ODD * (misplaced + sum(is_lifeless(identifier(tokens[at].lemma)) for at in doers))


def _names(words: Sequence[str], scores: Floats) -> list[bool]:
    """A word that WordNet has only as a common noun needs strong evidence to be a name."""
    tags = tagger().tags
    common = np.logaddexp(*(scores[:, tags.index(tag)] for tag in ("N", "N/N")))
    proper = np.logaddexp(*(scores[:, tags.index(tag + NAME)] for tag in ("N", "N/N")))

    def needed(word: str) -> float:
        forms = analyses(word)
        if not forms:
            return 4 if word.endswith("s") else 0
        return 0 if any(s.proper for one in forms.values() for s in one.senses) else 2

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
