"""A CKY chart over weighted categories, and its best derivations."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from heapq import nlargest
from operator import attrgetter, itemgetter
from typing import NamedTuple

from denota.rte.ccg.grammar import ROOTS, Item, binary, unary

CELL_SIZE = 16
_SCORE = itemgetter(0)

Join = Callable[[int, int, int], float]
"""The score for joining the words from a start to a middle with those from there to an end."""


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
            floor, found = self.score - margin - 1e-9, []
            self.ways.sort(key=_SCORE, reverse=True)
            for _, own, rule, children in self.ways[:count]:
                options: list[tuple[float, tuple[Tree, ...]]] = [(own, ())]
                if own + sum([child.score for child in children]) < floor:
                    break
                for child in children:
                    trees = child.best(count, margin)
                    options = [(s + t.score, (*ts, t)) for s, ts in options for t in trees]
                found += [Tree(s, self.item.category, rule, ts) for s, ts in options if s >= floor]
            found.sort(key=_SCORE, reverse=True)
            self.trees = found[:count]
        return self.trees


_Cell = dict[Item, _Node]


def best_trees(
    words: Sequence[Mapping[str, float]], join: Join, floor: float, count: int, margin: float
) -> list[Tree]:
    """Up to `count` trees within `margin` of the best, given each word's categories and scores.

    No score may be above zero, so a phrase that is below `floor` is in no tree above it.
    """
    ending: list[dict[int, list[_Node]]] = [{}]
    for end, categories in enumerate(words, 1):
        cells: dict[int, _Cell] = {end - 1: {}}
        for category, score in categories.items():
            if score >= floor:
                _add(cells[end - 1], Item(category), score, "lex", ())
        ending.append({})
        for middle in range(end - 1, -1, -1):
            if not cells.get(middle):
                continue
            rights = ending[end][middle] = _close(cells[middle], floor)
            for start, lefts in ending[middle].items():
                own = join(start, middle, end)
                if own + lefts[0].score + rights[0].score >= floor:
                    _combine(cells.setdefault(start, {}), lefts, rights, own, floor)
    trees = [
        tree._replace(score=tree.score - ROOTS[tree.category])
        for node in ending[-1].get(0, ())
        if node.item.category in ROOTS and node.item.mark != "conj"
        for tree in node.best(count, margin)
    ]
    trees = nlargest(count, trees, key=_SCORE)
    return [tree for tree in trees if tree.score >= trees[0].score - margin]


def _combine(
    cell: _Cell, lefts: list[_Node], rights: list[_Node], own: float, floor: float
) -> None:
    for left in lefts:
        needed = floor - own - left.score
        for right in rights:
            if right.score < needed:
                break
            for item, rule, cost in binary(left.item, right.item):
                _add(cell, item, own - cost, rule, (left, right))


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


def _close(cell: _Cell, floor: float) -> list[_Node]:
    """Apply the unary rules, and keep the best items, in order."""
    # A noun phrase changes last, once every way to it is known.
    for node in list(cell.values()):
        if node.item.category != "NP":
            _change(cell, node, floor)
    for node in list(cell.values()):
        if node.item.category == "NP":
            _change(cell, node, floor)
    return sorted(cell.values(), key=attrgetter("score"), reverse=True)[:CELL_SIZE]


def _change(cell: _Cell, node: _Node, floor: float) -> None:
    for item, rule, cost in unary(node.item):
        if node.score - cost >= floor:
            _add(cell, item, -cost, rule, (node,))
