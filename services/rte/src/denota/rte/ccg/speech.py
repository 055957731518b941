"""Words that say nothing: "uh", "oh yeah", "you know", a list's number, and false starts."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from denota.rte.lexicon.kinds import is_person
from denota.rte.lexicon.morphology import commonest_form
from denota.rte.lexicon.words import word_set

LONGEST_REPEAT = 3
SHORTEST_TALK = 6
_FILLERS = word_set("uh um uhh umm uhm erm uh-huh um-hum")
_INTERJECTIONS = _FILLERS | word_set("oh yeah yep huh gosh")
_ASIDES = (("you", "know"), ("i", "mean"))
# These are interjections only where no noun can follow, as it does in "well water".
_OPENERS = word_set("well yes okay ok")
_SUBJECTS = word_set("i you he she it we they there the a my")
_AFTER_OPENER = _INTERJECTIONS | _OPENERS | _SUBJECTS | {","}
# These need a comma and then a subject: "No, I left".
_REPLIES = word_set("no nope right sure")
# English never has these twice in a row, as it does "had", "that" and "you".
_NEVER_DOUBLED = word_set("a an the my your our their i we he she they and but or are of")
_RESTARTED = _NEVER_DOUBLED | word_set("it that you is was am have to in on at for with")
_NOMINATIVES = word_set("i we he she they it there")
# No clause starts after these, so a "you know" that follows one interrupts a phrase.
_UNFINISHED = word_set("a an the my your our their of to in at with from")
_LINKS = word_set("and but so because")
_FINITE = word_set("is are was were")
# After these, "you know" may say which are meant: "all the people you know".
_RESTRICTING = word_set("all every only no not any")
# With a capital, these show that a number before them counts nothing: "83 At that point".
_STARTERS = word_set(
    "the an this these that those there we he she they in at on for to as if when while but and "
    "although however because"
)


def hesitations(words: Sequence[str], capitals: Sequence[bool]) -> set[int]:
    """Their positions. A capital within the text marks a name, as in "UM" or "vitamin A a day"."""
    plain = [not (capital and at) for at, capital in enumerate(capitals)]
    first = _numbering(words, capitals)
    found = set(range(first + _opening(words[first:])))
    found.update(at for at, word in enumerate(words) if word in _FILLERS and plain[at])
    if "know" in words or "mean" in words:
        found.update(_asides(words, found, written=any(capitals[:1])))
    places = [at for at in range(len(words)) if at not in found]
    spoken = [words[at] for at in places]
    if not any(capitals) and len(spoken) > SHORTEST_TALK:
        found.update(places[at] for at in _loose_ends(spoken))
    for start, word in enumerate(spoken):
        if word in _RESTARTED and plain[places[start]] and word in spoken[start + 1 :]:
            for end in range(start + 1, start + LONGEST_REPEAT + 1):
                if _is_false_start(spoken[start:end], spoken[end : 2 * end - start]):
                    found.update(places[start:end])
    return found


def _numbering(words: Sequence[str], capitals: Sequence[bool]) -> int:
    """How many tokens at the start are a footnote's or a list's number, with its mark."""
    if len(words) < 4 or not re.fullmatch(r"\d{1,3}", words[0]):
        return 0
    if words[1] in (")", ";"):
        return 2
    return int(capitals[1] and (words[1] in _STARTERS or commonest_form(words[1]) == "RB"))


def _asides(words: Sequence[str], idle: set[int], written: bool) -> Iterator[int]:
    """A "you know" or "i mean" that has no object. In writing, commas must show that."""
    places = [at for at in range(len(words)) if at not in idle]
    spoken = ["", *(words[at] for at in places), ""]
    for n in range(len(places) - 2):
        before, subject, verb, after = spoken[n : n + 4]
        if (subject, verb) not in _ASIDES:
            continue
        parted = before in ("", ",") and after == ","
        # "You know he left" could be a claim about you, but hardly after "uh" or "and".
        opening = after in _NOMINATIVES and (before in _LINKS or places[n] - 1 in idle)
        if parted or (not written and (opening or before in _UNFINISHED)):
            yield from places[n : n + 2]


def _loose_ends(words: Sequence[str]) -> Iterator[int]:
    """In talk: a last "but" or "you know", a first "i mean", and the "she" of "my sister she"."""
    if words[-1] in ("and", "but", "because"):
        yield len(words) - 1
    elif tuple(words[-2:]) == _ASIDES[0] and commonest_form(words[-3]).startswith("N"):
        known = _RESTRICTING.intersection(words) or is_person(words[-3].removesuffix("s"))
        yield from () if known else (len(words) - 2, len(words) - 1)
    if tuple(words[:2]) == _ASIDES[1] and _FINITE.intersection(words[3:7]):
        yield from (0, 1)
    start = next((at for at, word in enumerate(words) if word not in (*_LINKS, "then")), 0)
    for at in range(start + 2, min(start + 4, len(words) - 1)):
        named = words[start] in ("my", "our") and is_person(words[at - 1])
        if named and words[at] in ("he", "she") and not _FINITE.intersection(words[at + 2 :][:2]):
            yield at


def _opening(words: Sequence[str]) -> int:
    """How many interjections and commas open the text."""
    for at, (word, after) in enumerate(pairwise(words)):
        opener = word in _OPENERS and after in _AFTER_OPENER
        reply = word in _REPLIES and after == "," and _SUBJECTS.intersection(words[at + 2 : at + 3])
        if not (opener or reply or word in _INTERJECTIONS or word == ","):
            return at
    return len(words) - 1


def _is_false_start(first: list[str], second: list[str]) -> bool:
    if first != second or not _RESTARTED.issuperset(first):
        return False
    return len(first) > 1 or first[0] in _NEVER_DOUBLED
