"""Two sentences that differ in one phrase, and whether that phrase is affirmed or denied."""

from collections.abc import Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from denota.rte.bridges.graph import Graph, words_of
from denota.rte.bridges.wording import affirmative_part, sentence
from denota.rte.lexicon.senses import Relation, relation

MAX_WORDS = 5
"""That may differ on one side."""
_SHARES = ("Most(", "Many(")


class Edit(NamedTuple):
    affirmed: bool
    kinship: Relation | None
    """What the hypothesis's word is to the premise's, if only one word was changed."""
    is_counted: bool
    """Whether it narrows or widens the class that "most" or "many" takes a share of."""
    reversed: tuple[str, str]
    """The hypothesis's phrase and then the premise's, each in the same affirmative context."""


def only_edit(premise: Graph, hypothesis: Graph) -> Edit | None:
    """None if there are several premises, or more was changed than one phrase of one polarity."""
    if premise.words[-1].sentence:
        return None
    graphs = premise, hypothesis
    texts = [["a" if word.text == "an" else word.text for word in one.words] for one in graphs]
    start = _shared_start(*texts)
    shared_end = _shared_start(*(text[start:][::-1] for text in texts))
    changed = [range(start, len(text) - shared_end) for text in texts]
    signs = {
        atom.affirmed
        for graph, places in zip(graphs, changed, strict=True)
        for atom in graph.atoms
        if atom.words.intersection(places)
    }
    denied = [words_of(graph.side(False).atoms) for graph in graphs]
    # If a shared word is denied on one side only, it is the negation itself that was changed.
    ours, theirs = (
        {at if at < start else at - len(text) for at in words if at not in places}
        for words, text, places in zip(denied, texts, changed, strict=True)
    )
    if len(signs) != 1 or ours != theirs or max(map(len, changed)) > MAX_WORDS:
        return None
    affirmed, longer = signs.pop(), int(len(changed[1]) > len(changed[0]))
    if not (affirmed or all(denied)):
        return None
    words, stop = texts[longer], changed[longer].stop
    frame = affirmative_part(graphs[longer].side(affirmed), start, stop - 1)
    first, second = (
        sentence([*words[frame.start : start], *text[start:end], *words[stop : frame.stop]])
        for text, end in zip(texts, (places.stop for places in changed), strict=True)
    )
    shares = [words_of(a for a in one.atoms if a.name.startswith(_SHARES)) for one in graphs]
    is_counted = all(shares) and not shares[longer].isdisjoint(changed[longer])
    kinship = _kinship(graphs, changed)
    return Edit(affirmed, kinship, is_counted and kinship != "synonym", (second, first))


def _shared_start(first: Sequence[str], second: Sequence[str]) -> int:
    return sum(takewhile(bool, map(eq, first, second)))


def _kinship(graphs: Sequence[Graph], changed: Sequence[range]) -> Relation | None:
    """Synonyms of any kind, and kinds among nouns. WordNet's kinds of verbs are too loose."""
    ours, theirs = (
        {word for atom in graph.atoms if atom.words.intersection(places) for word in atom.lemmas}
        for graph, places in zip(graphs, changed, strict=True)
    )
    if len(ours - theirs) != 1 or len(theirs - ours) != 1:
        return None
    (first, part), (second, other_part) = (*(ours - theirs), *(theirs - ours))
    found = relation(first, second, part) if part == other_part != "p" else None
    is_kind = part == "n" and found in ("hypernym", "hyponym")
    return found if is_kind or found == "synonym" else None
