"""Derivation trees."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Token:
    """A word, or a fixed phrase such as "in front of". `pos` is a Penn Treebank tag.

    `quoted` says that it stands in quotation marks, and the whole text does not.
    """

    word: str
    lemma: str
    pos: str
    quoted: bool = False


@dataclass(frozen=True, slots=True)
class Derivation:
    """A constituent over the tokens from `start` up to `end`. Only a leaf has a `token`.

    `rule` is `lex` at a leaf. Otherwise it is `fa` or `ba` (forward and backward application),
    `fc`, `bc` or `bx` (composition, and backward crossed), `tr` (type raising), `unary`,
    `conj` (a conjunction and what follows it), `coord` (the whole coordination), or `lp` or `rp`
    (punctuation to the left or right).
    """

    category: str
    rule: str
    start: int
    end: int
    children: tuple[Derivation, ...] = ()
    token: Token | None = None
    formula: str | None = None

    def nodes(self) -> Iterator[Derivation]:
        """This node and all under it, parents first and from left to right."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.children))

    def leaves(self) -> list[Derivation]:
        return [node for node in self.nodes() if node.token]

    def tokens(self) -> list[Token]:
        return [node.token for node in self.nodes() if node.token]

    @property
    def text(self) -> str:
        return " ".join(token.word for token in self.tokens())


def branch(category: str, rule: str, *children: Derivation) -> Derivation:
    """A node of a tree that is being rebuilt. It has no span until `numbered` gives it one."""
    return Derivation(category, rule, 0, 0, children)


def numbered(node: Derivation, start: int = 0) -> Derivation:
    """The tree with each node's span counted afresh."""
    children, end = [], start + 1 if node.token else start
    for child in node.children:
        children.append(numbered(child, end))
        end = children[-1].end
    return replace(node, start=start, end=end, children=tuple(children))


def head_word(node: Derivation) -> int:
    """The position of a noun phrase's noun, and otherwise of a phrase's first word."""
    while node.children:
        rightwards = node.rule == "lp" or (node.rule == "fa" and node.category in ("N", "NP"))
        node = node.children[-1 if rightwards else 0]
    return node.start
