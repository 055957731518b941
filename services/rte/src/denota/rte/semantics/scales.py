"""Comparisons, which hold only in the respect and among the things that their sentence names."""

from collections.abc import Iterable, Sequence

from denota.rte.ccg.category import head
from denota.rte.lexicon.words import ARTICLES
from denota.rte.semantics import clauses
from denota.rte.semantics.facts import nouns
from denota.rte.semantics.word import Word

_RANKS = ("most", "least", "first", "last", "only")


def join_standards(words: Sequence[Word]) -> None:
    """Give each superlative and comparative a lemma with its limits: "tall in small class"."""
    for word in words:
        ranks = word.token.pos == "JJS" or word.token.word in _RANKS
        noun = next((one for one in word.ancestors() if one.is_nominal), None)
        if ranks and noun and head(word.category) == "N" and word.category != "N":
            word.lemma = " ".join([word.lemma, *_field(noun)])
        elif "/NP[than]" in word.category:
            # In "more famous than", the scale is that of the adjective.
            scale = next((one for one in word.arguments if one.is_predicate), word)
            scale.lemma = " ".join([scale.lemma, *_respect(word)])


def _field(noun: Word) -> list[str]:
    """What a superlative chooses among: all that follows its noun, wherever that was attached."""
    # One of the tallest boys need not be the tallest boy.
    several = ["ones"] if nouns.plural(noun) else []
    verb = noun.head if noun.head and noun.role == "argument" else None
    outer = [one for one in clauses.adjuncts(verb) if one.arguments] if verb else []
    return several + _spelled(
        [*(one for one in noun.modifiers if one.position > noun.position), *outer]
    )


def _respect(word: Word) -> list[str]:
    """Where, when or at what. The "in" of "than any boy in the class" says none of these."""
    clause = word.head if word.head and word.role == "modifier" else word
    names = [one for than in word.arguments for one in than.arguments if nouns.name(one)]
    phrases = [*clauses.adjuncts(clause), *(one for name in names for one in name.modifiers)]
    limits = [one for one in phrases if one.is_preposition and one.lemma != "by"]
    return _spelled(limits) + (["then"] if clauses.is_past(word) else [])


def _spelled(heads: Iterable[Word]) -> list[str]:
    words = sorted({word for one in heads for word in one.phrase()}, key=lambda word: word.position)
    return [word.token.word for word in words if word.lemma not in (*ARTICLES, ",")]
