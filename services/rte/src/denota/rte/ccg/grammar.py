r"""The combinatory rules, with their costs.

A constituent's mark keeps out derivations that mean the same as another: adjectives join a noun
before its later modifiers do, and an adverb joins the verb and not the auxiliary above it.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from denota.rte.ccg.category import ADVERB, AFTER_NOUN, VP, fits, head, join, split

Mark = Literal["", "modified", "closed", "composed", "conj"]


class Item(NamedTuple):
    """`paused` says that it starts with an idle comma, which joins the largest phrase it can.

    `source` is the verb phrase that a modifier was made of. Two of one kind are conjoined first.
    """

    category: str
    mark: Mark = ""
    paused: bool = False
    source: str = ""


class Step(NamedTuple):
    """A rule's result. `cost` is in the units of the tagger's log-probabilities."""

    item: Item
    rule: str
    cost: float = 0.0


RAISED = "tr fc"
"""The rule that raises the left phrase's type and then composes, to leave a gap for an NP."""
CLAUSE = "S[dcl]"
COMMAND = r"S[b]\NP"
STATEMENTS = (CLAUSE, "NP")
# The other roots let a command or a fragment be known for one, and not be forced into a statement.
ROOTS = {CLAUSE: 0.0, "NP": 0.5, COMMAND: 0.5} | dict.fromkeys(
    (r"S[dcl]\NP", r"S[adj]\NP", r"S[pss]\NP", "PP"), 3.0
)
_GAPPED = "S[dcl]/NP"
_UNARY = {
    "N": [("NP", 0.0)],
    "NP": [(ADVERB, 4.0), ("S/S", 4.5)],
    "NUM": [("N/N", 0.0), ("NP", 0.3), (AFTER_NOUN, 0.5), ("N", 1.0)],
    "PR": [(ADVERB, 0.0)],
    r"S[ng]\NP": [(AFTER_NOUN, 0.0), (ADVERB, 0.2), ("NP", 1.5), ("S/S", 0.5)],
    r"S[pss]\NP": [(AFTER_NOUN, 0.0), (ADVERB, 0.5), ("S/S", 0.5)],
    r"S[adj]\NP": [(AFTER_NOUN, 0.3), (ADVERB, 1.0), ("S/S", 1.0)],
    r"S[to]\NP": [(AFTER_NOUN, 0.2), (ADVERB, 0.2), ("S/S", 0.5), ("NP", 3.0)],
    "S[dcl]": [(AFTER_NOUN, 4.0)],
    "S[em]": [("NP", 3.0)],
    "S[qem]": [("NP", 2.0)],
}
_PUNCTUATION = (",", "conj")
_UNDER_AUXILIARY = ("S[b]", "S[ng]", "S[pt]", "S[pss]", "S[adj]")


@lru_cache(maxsize=1 << 12)
def unary(item: Item) -> tuple[Step, ...]:
    if item.mark == "conj" or item.paused:
        return ()
    if item == Item(_GAPPED, "composed"):
        return (Step(Item(AFTER_NOUN), "unary", 1.0),)
    source = item.category if _is_verb_phrase(item.category) else ""
    return tuple(
        Step(Item(to, source=source if to in (AFTER_NOUN, ADVERB) else ""), "unary", cost)
        for to, cost in _UNARY.get(item.category, ())
    )


@lru_cache(maxsize=1 << 17)
def binary(left: Item, right: Item) -> tuple[Step, ...]:
    if left.mark == "conj" or left.paused:
        return ()
    if right.mark == "conj":
        if left.category != right.category or (left.source and left.source == right.source):
            return ()
        mark = left.mark if left.mark == "modified" or left.category == _GAPPED else ""
        return (Step(Item(left.category, mark), "coord"),)
    if left.category in _PUNCTUATION and right.category in _PUNCTUATION:
        return (Step(right, "lp"),) if (left.category, right.category) == _PUNCTUATION else ()
    if left.category == "conj":
        conjunct = Item(right.category, "conj", source=right.source)
        return (Step(conjunct, "conj", 0.1 * (right.category == "N")),)
    if left.category == ",":
        return () if right.paused else (Step(right._replace(paused=True), "lp"),)
    steps = (rule(left, right) for rule in (_forward, _backward, _cross, _compose))
    return tuple(step for step in steps if step)


def raised(left: str, right: str) -> str:
    """What the rule `RAISED` makes of the left category."""
    return r"S/(S\NP)" if left == "NP" else join(left, "/", right.removesuffix("/NP")[1:-1])


def _result(result: str, wanted: str, argument: str) -> str:
    """A modifier hands on the features of what it modifies."""
    return argument if result == wanted else result


def _forward(left: Item, right: Item) -> Step | None:
    functor = split(left.category)
    if not functor or functor.slash != "/" or left.mark == "composed":
        return None
    if not fits(functor.argument, right.category):
        return None
    if left.category == "N/N" and right.mark == "modified":
        return None
    result = _result(functor.result, functor.argument, right.category)
    closed = fits(VP, result) and head(functor.argument) in (*_UNDER_AUXILIARY, "S")
    return Step(Item(result, "closed" if closed else ""), "fa")


def _backward(left: Item, right: Item) -> Step | None:
    functor = split(right.category)
    if not functor or functor.slash != "\\" or not fits(functor.argument, left.category):
        return None
    if right.category == ADVERB and left.mark == "closed":
        return None
    result = _result(functor.result, functor.argument, left.category)
    return Step(Item(result, "modified" if right.category == AFTER_NOUN else ""), "ba")


def _cross(left: Item, right: Item) -> Step | None:
    """An adverb between a verb and what the verb takes: "is not", "picks up"."""
    verb = split(left.category)
    if right.category == ADVERB and verb and verb.slash == "/" and _is_verb_phrase(verb.result):
        return Step(left, "bx")
    return None


def _compose(left: Item, right: Item) -> Step | None:
    """Forward composition serves extraction and shared objects, so it leaves a gap for an NP."""
    first, second = split(left.category), split(right.category)
    if not second or second[1:] != ("/", "NP") or left.mark == "composed" or right.paused:
        return None
    if second.result == ADVERB and _is_verb_phrase(left.category) and left.mark != "closed":
        return Step(Item(join(left.category, "/", "NP"), "composed"), RAISED, 1.0)
    if not _is_verb_phrase(second.result):
        return None
    if left.category == "NP" and head(second.result) == "S[dcl]":
        return Step(Item(_GAPPED, "composed"), RAISED, 0.3)
    if not first or first.slash != "/" or not fits(VP, first.result):
        return None
    if not fits(first.argument, second.result):
        return None
    result = _result(first.result, first.argument, second.result)
    return Step(Item(join(result, "/", "NP"), "composed"), "fc", 0.3)


def _is_verb_phrase(category: str) -> bool:
    return fits(VP, category) and head(category) != "S"
