"""How words are spelled in lists, in WordNet's keys and in formulas."""

import re
from functools import lru_cache

ARTICLES = ("a", "an", "the")


def phrases(text: str) -> list[str]:
    """The items of a list that has spaces between them, and underscores inside a phrase."""
    return [word.replace("_", " ") for word in text.split()]


def word_set(text: str) -> frozenset[str]:
    return frozenset(phrases(text))


@lru_cache(maxsize=20_000)
def identifier(text: str) -> str:
    """Lower case, with underscores for breaks and a code for any other mark."""
    return re.sub(r"\W", lambda m: "_" if m[0] in " -'." else f"u{ord(m[0]):x}", text.lower())
