"""Comparisons, which hold only in the respect and among the things that their sentence names."""

from collections.abc import Sequence
from itertools import takewhile

from denota.rte.ccg.category import head
from denota.rte.lexicon.words import ARTICLES
from denota.rte.semantics.word import Word

_RANKS = ("most", "least", "first", "last", "only")


def join_standards(words: Sequence[Word]) -> None:
    """Give each superlative and comparative a lemma with its limits: "tall in small class"."""
    for at, word in enumerate(words):
        ranks = word.token.pos == "JJS" or word.token.word in _RANKS
        if ranks and head(word.category) == "N" and word.category != "N":
            limits = _field(words[:at], words[at + 1 :])
        elif "/NP[than]" in word.category:
            limits = _respect(words)
            # In "more famous than", the scale is that of the next word.
            word = words[at + 1] if word.category.endswith(r"[adj]\NP)") else word
        else:
            continue
        word.lemma = " ".join([word.lemma, *limits])


def _field(before: Sequence[Word], rest: Sequence[Word]) -> list[str]:
    """What a superlative chooses among: all that follows its noun, wherever that was attached."""
    at = next((at for at, word in enumerate(rest) if word.category == "N"), None)
    if at is None:
        return []
    # One of the tallest boys need not be the tallest boy.
    several, after = ["ones"] if rest[at].token.pos == "NNS" else [], rest[at + 1 :]
    determiner = next((word for word in reversed(before) if word.category == "NP/N"), None)
    phrase = bool(after) and after[0].token.pos in ("IN", "TO", "VBG", "VBN", "WDT")
    if phrase and not any(word.token.pos == "WDT" for word in after):
        return several + _spelled(list(takewhile(_is_no_verb, after)))
    # A relative clause has a verb of its own, so its end cannot be told by the next one.
    clause = phrase or (determiner and "restricted" in determiner.facts)
    return several + _spelled(after) if clause else several


def _respect(words: Sequence[Word]) -> list[str]:
    """Where, when or at what. The "in" of "than any boy in the class" says none of these."""
    phrases: list[Word] = []
    for at, word in enumerate(words):
        if word.token.pos != "IN" or not word.category.endswith(")/NP") or word.lemma == "by":
            continue
        if head(word.category) != "N" or "name" in words[at - 1].facts:
            end = next((n for n in range(at, len(words)) if _is_nominal(words[n])), at)
            phrases += words[at : end + 1]
    return _spelled(phrases) + (["then"] if any(word.tense == "Past" for word in words) else [])


def _is_nominal(word: Word) -> bool:
    return word.category in ("N", "NP") or "year" in word.facts


def _is_no_verb(word: Word) -> bool:
    return head(word.category) != "S[dcl]"


def _spelled(words: Sequence[Word]) -> list[str]:
    return [word.token.word for word in words if word.token.word not in (*ARTICLES, ",")]
