"""Two sentences that differ in one phrase, and which way entailment runs where it stands."""

from collections.abc import Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from denota.rte.answer import Answer
from denota.rte.bridges.wording import sentence
from denota.rte.ccg.derivation import Token
from denota.rte.classifier.monotonicity import DOWN, UP, Marked, marked, tokens_of
from denota.rte.lexicon.classes import classes_of
from denota.rte.lexicon.senses import Relation, relation
from denota.rte.lexicon.words import ARTICLES

MAX_WORDS = 8
"""That may be replaced on one side."""
MAX_ADDITIONS = 2
_WEAK = (*ARTICLES, "some", "any", "either", ",")
"""Words that make a phrase neither narrower nor broader."""
_PARTS = {"N": "n", "V": "v", "J": "a", "R": "r"}
_CONVERSE: dict[Relation | None, Relation] = {"hyponym": "hypernym", "hypernym": "hyponym"}


class Edit(NamedTuple):
    direction: int
    kinship: Relation | None
    """What the hypothesis's phrase is to the premise's, if WordNet or their form tells."""
    reversed: tuple[str, str]
    """The hypothesis's phrase and then the premise's, each in the same affirmative context."""


def only_edit(answer: Answer) -> Edit | None:
    """None unless one statement and the hypothesis differ only in a phrase, within one scope."""
    if len(answer.premises) > 1 or answer.premises[0].text.rstrip().endswith("?"):
        return None
    ours, theirs = (marked(tokens_of(one)) for one in (*answer.premises, answer.hypothesis))
    if len(theirs) >= len(ours):
        return _edit(ours, theirs)
    if edit := _edit(theirs, ours):
        kinship = _CONVERSE.get(edit.kinship, edit.kinship)
        return edit._replace(kinship=kinship, reversed=edit.reversed[::-1])
    return None


def _edit(short: Sequence[Marked], long: Sequence[Marked]) -> Edit | None:
    """From the shorter sentence to the longer."""
    first, second = ([one for one in side if not _is_weak(one)] for side in (short, long))
    words = [[one.token.word for one in side] for side in (first, second)]
    start = _shared_start(*words)
    end = _shared_start(*(side[start:][::-1] for side in words))
    old, new = (side[start : len(side) - end] for side in (first, second))
    if not new:
        return None
    added = _added(old, new)
    if added is None and (not old or max(len(old), len(new)) > MAX_WORDS):
        return None
    changed = [*old, *new] if added is None else [run[0] for run in added]
    directions = {one.direction for one in changed}
    if any(one.is_operator for one in (*old, *new)):
        # An added phrase may deny something of its own, if it leaves the other words as they are.
        after = ([one.direction for one in side[len(side) - end :]] for side in (first, second))
        if added is None or not eq(*after) or any(run[-1].is_operator for run in added):
            return None
    sides = [old, new] if added is None else [changed]
    if len(directions) > 1 or all(any(w.token.pos == "CD" for w in side) for side in sides):
        return None
    kinship = _kinship(old, new) if added is None else _kinship_by_form(added, second)
    return Edit(directions.pop(), kinship, _in_one_frame(long, short))


def _is_weak(word: Marked) -> bool:
    return word.token.word in _WEAK


def _shared_start(first: Sequence[str], second: Sequence[str]) -> int:
    return sum(takewhile(bool, map(eq, first, second)))


def _added(old: Sequence[Marked], new: Sequence[Marked]) -> list[list[Marked]] | None:
    """The runs of words that turn the one into the other. None if that takes more than adding."""
    runs: list[list[Marked]] = [[]]
    left = [(one.token.word, one.direction) for one in old]
    for one in new:
        if left[:1] == [(one.token.word, one.direction)]:
            left.pop(0)
            runs.append([])
        else:
            runs[-1].append(one)
    runs = list(filter(None, runs))
    return None if left or len(runs) > MAX_ADDITIONS else runs


def _kinship_by_form(added: Sequence[Sequence[Marked]], whole: Sequence[Marked]) -> Relation | None:
    """An alternative makes a phrase broader, and a modifier or a conjunct makes it narrower.

    Where nothing is denied, the network knows better which additions are modifiers.
    """
    found: set[Relation | None] = set()
    for run in added:
        tokens = [one.token for one in run]
        stop = next(at for at, one in enumerate(whole) if one is run[-1]) + 1
        if "or" in (tokens[0].word, tokens[-1].word):
            found.add("hypernym")
        elif all("idle" in classes_of(one.word) or one.word == "that" for one in tokens):
            found.add("synonym")
        else:
            narrows = run[0].direction != UP and _restricts(tokens, whole[stop : stop + 1])
            found.add("hyponym" if narrows else None)
    return found.pop() if len(found) == 1 else None


def _restricts(added: Sequence[Token], following: Sequence[Marked]) -> bool:
    """Not if it takes in what follows, as "tried to" and "picture of" do, or is like "fake"."""
    last = added[-1]
    if len(added) == 1 and {"privative", "doubtful"} & classes_of(last.lemma, _part(last)):
        return False
    is_verb = last.pos in ("VB", "VBZ", "VBP", "VBD", "MD")
    takes_verb = is_verb and len(added) == 1 and any(_part(w.token) == "v" for w in following)
    return not (following and (last.pos in ("IN", "TO") or takes_verb))


def _part(token: Token) -> str:
    return _PARTS.get(token.pos[:1], "")


def _kinship(old: Sequence[Marked], new: Sequence[Marked]) -> Relation | None:
    """Synonyms of any kind, and kinds among nouns.

    WordNet's kinds of verbs are loose, so they count only where the network is at its worst.
    """
    first, second = ([one.token for one in side] for side in (old, new))
    part = _part(first[-1])
    if not part or part != _part(second[-1]):
        return None
    ours, theirs = (" ".join(one.lemma for one in side) for side in (first, second))
    found = relation(ours, theirs, part)
    has_kinds = part == "n" or (part == "v" and new[0].direction == DOWN)
    is_kind = has_kinds and found in ("hypernym", "hyponym")
    return found if is_kind or found == "synonym" else None


def _in_one_frame(first: Sequence[Marked], second: Sequence[Marked]) -> tuple[str, str]:
    """The two phrases with the words around them that lie in the same scope."""
    texts = [[one.token.word for one in side] for side in (first, second)]
    start = _shared_start(*texts)
    end = _shared_start(*(text[start:][::-1] for text in texts))
    scope = first[min(start, len(first) - 1)].scope
    inside = sum(takewhile(bool, (one.scope == scope for one in first[len(first) - end :])))
    parts = (text[scope : len(text) - end + inside] for text in texts)
    ours, theirs = (sentence("some" if word == "any" else word for word in one) for one in parts)
    return ours, theirs
