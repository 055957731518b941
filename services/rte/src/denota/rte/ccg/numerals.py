"""Numbers, in digits or in words."""

import re
from fractions import Fraction
from functools import lru_cache

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: value for value, word in enumerate(_UNITS.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_WHOLE = re.compile(r"[0-9]{1,18}|[0-9]{1,3}(,[0-9]{3}){1,5}")
_SCALED = re.compile(r"([0-9]{1,3}\.[0-9]{1,3}) (thousand|million|billion)")
_OTHER = re.compile(r"-?[0-9]+([.,/][0-9]+)*")


def ends_number(word: str) -> bool:
    """Whether a number of several words can end in this one."""
    last = word.rpartition("-")[2]
    return last in _SMALL or last in _SCALES


@lru_cache(maxsize=20_000)
def is_numeral(text: str) -> bool:
    return whole_number(text) is not None or _OTHER.fullmatch(text) is not None


def whole_number(text: str) -> int | None:
    """The value of "3,000", "2.5 million", "twenty-one" or "two hundred", or else None."""
    if match := _SCALED.fullmatch(text):
        return int(Fraction(match[1]) * _SCALES[match[2]])
    first, *rest = text.split(" ") if text[:1].isdigit() else re.split("[ -]", text)
    if _WHOLE.fullmatch(first):
        group = int(first.replace(",", ""))
    elif first in _SMALL:
        group = _SMALL[first]
    elif first == "a" and rest and rest[0] in _SCALES:
        group = 1
    else:
        return None
    total, previous = 0, first
    for word in rest:
        if word in _SCALES:
            group *= _SCALES[word]
            if _SCALES[word] > 100:
                total, group = total + group, 0
        elif word in _SMALL and (
            previous in _SCALES or (previous in _TENS.split() and _SMALL[word] < 10)
        ):
            group += _SMALL[word]
        else:
            return None
        previous = word
    return total + group
