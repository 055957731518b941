"""Dependency trees from CoNLL-U files, over our tokens."""

from __future__ import annotations

import lzma
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path

from denota.rte.ccg.tokens import Word, is_mark

_SPELLED = {"n't": "not", "nt": "not", "ca": "can", "wo": "will", "%": "percent", "$": "dollars"}


@dataclass(eq=False)
class Node:
    """A word with its Penn Treebank `tag`, and the `relation` that it bears to its `head`."""

    at: int
    word: str
    tag: str
    relation: str
    lemma: str = ""
    head: Node | None = field(default=None, repr=False)
    children: list[Node] = field(default_factory=list, repr=False)
    gap: bool = False
    """Its object stands elsewhere, as in "the book that I read"."""

    def attach(self, head: Node | None, relation: str | None = None) -> None:
        if self.head:
            self.head.children.remove(self)
        self.head, self.relation = head, relation or self.relation
        if head:
            head.children.append(self)
            head.children.sort(key=lambda node: node.at)

    def promote(self, relation: str) -> None:
        """Take the place of the head, which then depends on this word by `relation`."""
        old = self.head
        assert old
        self.attach(old.head, old.relation)
        old.attach(self, relation)

    def all(self, *relations: str) -> list[Node]:
        return [child for child in self.children if child.relation in relations]

    def first(self, *relations: str) -> Node | None:
        return next(iter(self.all(*relations)), None)

    def subtree(self) -> list[Node]:
        return [self, *(node for child in self.children for node in child.subtree())]

    def span(self) -> tuple[int, int]:
        places = [node.at for node in self.subtree()]
        return min(places), max(places) + 1


def read(path: Path) -> Iterator[tuple[str, list[Node]]]:
    """Each sentence's text and words."""
    data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    for block in data.decode().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if re.match(r"\d+\t", line)]
        text = re.search("^# text = (.*)", block, re.MULTILINE)
        if not text or any(len(row) != 10 for row in rows):
            continue
        nodes = [Node(at, row[1].lower(), row[4], row[7], row[2]) for at, row in enumerate(rows)]
        for node, row in zip(nodes, rows, strict=True):
            node.attach(nodes[int(row[6]) - 1] if row[6] != "0" else None)
        yield text[1], nodes


def align(nodes: list[Node], words: list[Word]) -> list[Node] | None:
    """The tree with a node for each of our words, or None if the two do not match.

    Where one of ours is several of theirs, the highest stands for it. Marks are in no tree.
    """
    theirs = [(piece, node) for node in _priced(nodes) for piece in _pieces(node)]
    ours = [(p, at) for at, word in enumerate(words) for p in re.findall(r"\w+|/", word.text)]
    groups: list[list[Node]] = [[] for _ in words]
    spellings = [piece for piece, _ in theirs], [piece for piece, _ in ours]
    for _, a, b, c, d in SequenceMatcher(None, *spellings, autojunk=False).get_opcodes():
        if b - a != d - c and d - c != 1:
            return None
        for offset in range(b - a):
            groups[ours[min(c + offset, d - 1)][1]].append(theirs[a + offset][1])
    if any(not group and not is_mark(w.text) for group, w in zip(groups, words, strict=True)):
        return None
    tops = [min(group, key=_depth) if group else None for group in groups]
    merged = [
        Node(at, word.text, top.tag, top.relation) if top else Node(at, word.text, ",", "punct")
        for at, (word, top) in enumerate(zip(words, tops, strict=True))
    ]
    owners = {node: new for new, group in zip(merged, groups, strict=True) for node in group}
    for new, top in zip(merged, tops, strict=True):
        above = top.head if top else None
        while above and (above not in owners or owners[above] is new):
            above = above.head
        if above and owners[above] in new.subtree():
            return None
        new.attach(owners[above] if above else None)
    roots = [node for node in merged if not node.head and node.tag != ","]
    return merged if len(roots) == 1 else None


def _priced(nodes: list[Node]) -> list[Node]:
    """In the order of "5 dollars"."""
    order = list(nodes)
    for at in range(len(order) - 1):
        if order[at].tag == "$" and order[at + 1].tag == "CD":
            order[at : at + 2] = order[at + 1], order[at]
    return order


def _pieces(node: Node) -> list[str]:
    if node.tag == "POS":
        return ["s"]
    word = node.word.replace("\u2019", "'").replace("&", " and ")
    return re.findall(r"\w+|/", _SPELLED.get(word, word))


def _depth(node: Node) -> int:
    return 1 + _depth(node.head) if node.head else 0
