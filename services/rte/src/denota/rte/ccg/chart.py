"""A CKY chart over weighted categories, and its best derivations."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from denota.rte.ccg.grammar import ROOTS, Item, binary, unary

CELL_SIZE = 24
CELL_BEAM = 16.0
# Of two attachments that the tags allow, the nearer wins. Conjuncts tend to be of a length.
DISTANCE_COST = 0.02


class Tree(NamedTuple):
    score: float
    category: str
    rule: str
    children: tuple[Tree, ...]


class _Node:
    """Every way of building one item over one span."""

    __slots__ = ("item", "score", "trees", "ways")

    def __init__(self, item: Item, score: float) -> None:
        self.item, self.score = item, score
        self.ways: list[tuple[float, float, str, tuple[_Node, ...]]] = []
        self.trees: list[Tree] | None = None

    def best(self, count: int, margin: float) -> list[Tree]:
        if self.trees is None:
            floor, found = self.score - margin, []
            for _, own, rule, children in nlargest(count, self.ways, key=itemgetter(0)):
                options: list[tuple[float, tuple[Tree, ...]]] = [(own, ())]
                if own + sum(child.score for child in children) < floor - 1e-9:
                    break
                for child in children:
                    trees = child.best(count, margin)
                    options = [(s + t.score, (*ts, t)) for s, ts in options for t in trees]
                found += [(score, rule, ts) for score, ts in options if score >= floor - 1e-9]
            top = nlargest(count, found, key=itemgetter(0))
            self.trees = [Tree(score, self.item.category, rule, ts) for score, rule, ts in top]
        return self.trees


_Cell = dict[Item, _Node]


def best_trees(words: Sequence[Mapping[str, float]], count: int, margin: float) -> list[Tree]:
    """Up to `count` trees within `margin` of the best, given each word's categories and scores."""
    chart: dict[tuple[int, int], list[_Node]] = {}
    for start, categories in enumerate(words):
        cell: _Cell = {}
        for category, score in categories.items():
            _add(cell, Item(category), score, "lex", ())
        chart[start, start + 1] = _close(cell)
    for length in range(2, len(words) + 1):
        for start in range(len(words) - length + 1):
            cell, end = {}, start + length
            for middle in range(start + 1, end):
                if rights := chart[middle, end]:
                    _combine(cell, chart[start, middle], rights, middle - start, end - middle)
            chart[start, end] = _close(cell) if cell else []
    trees = [
        tree._replace(score=tree.score - ROOTS[tree.category])
        for node in chart[0, len(words)]
        if node.item.category in ROOTS and node.item.mark != "conj"
        for tree in node.best(count, margin)
    ]
    trees = nlargest(count, trees, key=itemgetter(0))
    return [tree for tree in trees if tree.score >= trees[0].score - margin]


def _combine(cell: _Cell, lefts: list[_Node], rights: list[_Node], before: int, after: int) -> None:
    for left in lefts:
        for right in rights:
            for item, rule, cost in binary(left.item, right.item):
                if rule == "coord":
                    cost += DISTANCE_COST * (before + abs(before + 1 - after))
                elif rule == "ba" and item.category == left.item.category:
                    cost += DISTANCE_COST * before
                _add(cell, item, -cost, rule, (left, right))


def _add(cell: _Cell, item: Item, own: float, rule: str, children: tuple[_Node, ...]) -> None:
    score = own
    for child in children:
        score += child.score
    node = cell.get(item)
    if node is None:
        node = cell[item] = _Node(item, score)
    elif score > node.score:
        node.score = score
    node.ways.append((score, own, rule, children))


def _close(cell: _Cell) -> list[_Node]:
    """Apply the unary rules, and keep the best items."""
    # A type is raised last, once every way to its NP is known.
    for raising in (False, True):
        for node in list(cell.values()):
            for item, rule, cost in unary(node.item):
                if (rule == "tr") == raising:
                    _add(cell, item, -cost, rule, (node,))
    nodes = sorted(cell.values(), key=lambda node: -node.score)[:CELL_SIZE]
    return [node for node in nodes if node.score >= nodes[0].score - CELL_BEAM]
