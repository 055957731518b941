r"""The combinatory rules, with their costs.

A constituent's mark keeps out derivations that mean the same as another: adjectives join a noun
before its later modifiers do, and an adverb joins the verb and not the auxiliary above it.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from denota.rte.ccg.category import ADVERB, AFTER_NOUN, VP, fits, head, join, split

Mark = Literal["", "modified", "closed", "composed", "raised", "conj"]


class Item(NamedTuple):
    category: str
    mark: Mark = ""


class Step(NamedTuple):
    """A rule's result. `cost` is in the units of the tagger's log-probabilities."""

    item: Item
    rule: str
    cost: float = 0.0


ROOTS = {"S[dcl]": 0.0, "NP": 2.5}
_UNARY = {
    "N": [("NP", 0.1)],
    "NUM": [("N/N", 0.0), ("NP", 1.0), ("N", 3.0)],
    "PR": [(ADVERB, 0.0)],
    r"S[ng]\NP": [(AFTER_NOUN, 0.3), (ADVERB, 1.2), ("NP", 4.0), ("S/S", 4.0)],
    r"S[pss]\NP": [(AFTER_NOUN, 0.3), (ADVERB, 2.5), ("S/S", 4.0)],
    r"S[adj]\NP": [(AFTER_NOUN, 1.5), (ADVERB, 3.5)],
    r"S[to]\NP": [(AFTER_NOUN, 1.5), (ADVERB, 1.0)],
    "S[dcl]/NP": [(AFTER_NOUN, 2.0)],
}
_PUNCTUATION = (",", "conj")


@lru_cache(maxsize=1 << 12)
def unary(item: Item) -> tuple[Step, ...]:
    if item.mark == "conj":
        return ()
    steps = [Step(Item(result), "unary", cost) for result, cost in _UNARY.get(item.category, ())]
    if item.category == "NP":
        steps.append(Step(Item(r"S/(S\NP)", "raised"), "tr", 0.5))
    return tuple(steps)


@lru_cache(maxsize=1 << 17)
def binary(left: Item, right: Item) -> tuple[Step, ...]:
    if left.mark == "conj":
        return ()
    if right.mark == "conj":
        if left.category != right.category or left.mark == "raised":
            return ()
        return (Step(Item(left.category, "modified" if left.mark == "modified" else ""), "coord"),)
    if left.category == "conj":
        if right.category in _PUNCTUATION or right.mark == "raised":
            return ()
        cost = 0.4 if right.category == "N" else 0.0
        return (Step(Item(right.category, "conj"), "conj", cost),)
    if left.category == ",":
        # A comma leans on what follows, where that is a conjunction or a modifier.
        functor = split(right.category)
        if right.category == "conj" or (functor and functor.slash == "\\"):
            return (Step(right, "lp"),)
        return (Step(right, "lp", 0.5),) if right.category in ("S[dcl]", "N", "N/N") else ()
    steps = (_forward(left, right), _backward(left, right), _compose(left, right))
    return tuple(step for step in steps if step)


def _result(result: str, wanted: str, argument: str) -> str:
    """A modifier hands on the features of what it modifies."""
    return argument if result == wanted else result


def _forward(left: Item, right: Item) -> Step | None:
    functor = split(left.category)
    if not functor or functor.slash != "/" or left.mark in ("composed", "raised"):
        return None
    if not fits(functor.argument, right.category):
        return None
    if left.category == "N/N" and right.mark == "modified":
        return None
    result = _result(functor.result, functor.argument, right.category)
    closed = fits(VP, result) and (head(functor.argument) != "NP" and functor.argument != "PP")
    return Step(Item(result, "closed" if closed else ""), "fa")


def _backward(left: Item, right: Item) -> Step | None:
    functor = split(right.category)
    if not functor or functor.slash != "\\" or not fits(functor.argument, left.category):
        return None
    if right.category == ADVERB and left.mark == "closed":
        return None
    result = _result(functor.result, functor.argument, left.category)
    return Step(Item(result, "modified" if right.category == AFTER_NOUN else ""), "ba")


def _compose(left: Item, right: Item) -> Step | None:
    first, second = split(left.category), split(right.category)
    if not first or not second or first.slash != "/":
        return None
    if right.category == ADVERB and fits(VP, first.result) and head(first.result) != "S":
        return Step(Item(left.category, left.mark), "bx", 0.1)
    # Forward composition serves extraction and shared objects, so it leaves a gap for an NP.
    if second[1:] != ("/", "NP") or not fits(VP, second.result) or head(second.result) == "S":
        return None
    if not fits(first.argument, second.result) or left.mark == "composed":
        return None
    if left.mark == "raised":
        finite = head(second.result) == "S[dcl]"
        return Step(Item("S[dcl]/NP", "composed"), "fc", 0.5) if finite else None
    if not fits(VP, first.result):
        return None
    result = _result(first.result, first.argument, second.result)
    return Step(Item(join(result, "/", "NP"), "composed"), "fc", 0.5)
