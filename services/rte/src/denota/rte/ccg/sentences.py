"""A text of several sentences, cut apart so that each is parsed alone, and put together again."""

from collections.abc import Sequence
from functools import reduce
from heapq import nlargest
from itertools import pairwise, product
from operator import itemgetter

from denota.rte.ccg.derivation import Derivation, Token, branch, numbered
from denota.rte.ccg.grammar import CLAUSE
from denota.rte.ccg.tokens import STOP, Word

UNREAD = "XX"
"""The part of speech of a whole sentence that is kept as one leaf."""

Parses = tuple[tuple[float, Derivation], ...]


def sentences(words: Sequence[Word]) -> list[Sequence[Word]]:
    """A stop ends none in or after a quotation, nor before a small letter: "approx. five".

    A last word that is a single letter is the start of a sentence that was cut off.
    """
    cased = any(word.capital for word in words)
    cut_off = len(words[-1].text) == 1 and words[-1].text.isalpha()
    ends = [
        at
        for at, word in enumerate(words)
        if word.text == STOP
        and not words[at - 1].quoted
        and (words[at + 1].capital or not cased or (cut_off and at == len(words) - 2))
    ]
    words = list(words)
    for at in ends:
        idle = (*words[at].hesitations, *words[at + 1].hesitations)
        words[at + 1] = words[at + 1]._replace(hesitations=idle)
    return [words[start + 1 : end] for start, end in pairwise([-1, *ends, len(words)])]


def unread(words: Sequence[Word]) -> Parses:
    """A command or a fragment beside a statement. Nothing follows from it."""
    text = " ".join(part for word in words for part in (*word.hesitations, word.text))
    return ((0.0, Derivation(CLAUSE, "lex", 0, 1, token=Token(text, text, UNREAD))),)


def conjoined(parts: Sequence[Parses], count: int) -> Parses:
    """The best derivations of the whole, given those of each sentence."""
    stop = Derivation("conj", "lex", 0, 1, token=Token(STOP, STOP, "CC"))

    def prepend(rests: Parses, firsts: Parses) -> Parses:
        pairs = (
            (one + other, branch(CLAUSE, "coord", first, branch(CLAUSE, "conj", stop, rest)))
            for (one, first), (other, rest) in product(firsts, rests)
        )
        return tuple(nlargest(count, pairs, key=itemgetter(0)))

    return tuple((score, numbered(tree)) for score, tree in reduce(prepend, reversed(parts)))
