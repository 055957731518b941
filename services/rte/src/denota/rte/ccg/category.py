r"""Categories are strings in CCGbank's notation, such as `(S[dcl]\NP)/NP`."""

import re
from functools import lru_cache
from typing import NamedTuple

from denota.core.errors import InputError

VP = r"S\NP"
ADVERB = r"(S\NP)\(S\NP)"
AFTER_NOUN, AFTER_PHRASE = r"N\N", r"NP\NP"
APPOSITION = r"(NP\NP)/NP"
_FEATURE = re.compile(r"\[[^\]]*\]")
_PIECE = re.compile(r"[()/\\]|[^()/\\\s]+")
_remember = lru_cache(maxsize=1 << 14)


class Functor(NamedTuple):
    result: str
    slash: str
    argument: str


@_remember
def split(category: str) -> Functor | None:
    """The outermost slash and its two sides, or None for an atom."""
    depth = 0
    for position in range(len(category) - 1, -1, -1):
        mark = category[position]
        depth += (mark == ")") - (mark == "(")
        if depth == 0 and mark in "/\\":
            return Functor(_unwrap(category[:position]), mark, _unwrap(category[position + 1 :]))
    return None


def join(result: str, slash: str, argument: str) -> str:
    return slash.join(f"({side})" if split(side) else side for side in (result, argument))


def _unwrap(side: str) -> str:
    return side[1:-1] if side.startswith("(") else side


@_remember
def plain(category: str) -> str:
    """The category without its features."""
    return _FEATURE.sub("", category)


@_remember
def head(category: str) -> str:
    """The atom that remains when every argument is supplied."""
    while functor := split(category):
        category = functor.result
    return category


@_remember
def fits(pattern: str, category: str) -> bool:
    """Whether the two have one shape. An `S` with no feature in the pattern stands for any."""
    wanted, found = split(pattern), split(category)
    if not wanted or not found:
        return pattern == category or (pattern == "S" and plain(category) == "S")
    return (
        wanted.slash == found.slash
        and fits(wanted.result, found.result)
        and fits(wanted.argument, found.argument)
    )


def parse(text: str) -> str:
    """A category with brackets where ours have them: slashes associate to the left."""
    pieces = _PIECE.findall(text)[::-1]

    def side() -> str:
        piece = pieces.pop()
        if piece in ")/\\":
            raise IndexError
        if piece != "(":
            return piece
        inner = whole()
        if pieces.pop() != ")":
            raise IndexError
        return inner

    def whole() -> str:
        category = side()
        while pieces and pieces[-1] in "/\\":
            category = join(category, pieces.pop(), side())
        return category

    try:
        category = whole()
        if not pieces:
            return category
    except (IndexError, RecursionError):
        pass
    raise InputError(f'"{text}" is not a CCG category.')
