"""Words that say nothing: "uh", an opening "oh yeah", and false starts such as "to the to the"."""

from collections.abc import Sequence
from itertools import pairwise

from denota.rte.lexicon.words import word_set

LONGEST_REPEAT = 3
_FILLERS = word_set("uh um uhh umm uhm erm uh-huh um-hum")
_INTERJECTIONS = _FILLERS | word_set("oh yeah yep")
# These are interjections only where no noun can follow, as it does in "well water".
_OPENERS = word_set("well yes okay ok")
_SUBJECTS = word_set("i you he she it we they there the a my")
_AFTER_OPENER = _INTERJECTIONS | _OPENERS | _SUBJECTS | {","}
# These need a comma and then a subject: "No, I left".
_REPLIES = word_set("no nope right sure")
# English never has these twice in a row, as it does "had", "that" and "you".
_NEVER_DOUBLED = word_set("a an the my your our their i we he she they and but or")
_RESTARTED = _NEVER_DOUBLED | word_set("it that you is are was am have to of in on at for with")


def hesitations(words: Sequence[str], capitals: Sequence[bool]) -> set[int]:
    """Their positions. A capital within the text marks a name, as in "UM" or "vitamin A a day"."""
    plain = [not (capital and at) for at, capital in enumerate(capitals)]
    found = set(range(_opening(words)))
    found.update(at for at, word in enumerate(words) if word in _FILLERS and plain[at])
    places = [at for at in range(len(words)) if at not in found]
    spoken = [words[at] for at in places]
    for start, word in enumerate(spoken):
        if word in _RESTARTED and plain[places[start]] and word in spoken[start + 1 :]:
            for end in range(start + 1, start + LONGEST_REPEAT + 1):
                if _is_false_start(spoken[start:end], spoken[end : 2 * end - start]):
                    found.update(places[start:end])
    return found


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
