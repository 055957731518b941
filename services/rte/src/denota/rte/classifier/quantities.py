"""Dates, times and amounts as ranges, since the cross-encoder does not know their order."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from denota.rte.answer import Answer, Sentence
from denota.rte.ccg.derivation import Token
from denota.rte.ccg.numerals import whole_number
from denota.rte.classifier.monotonicity import DOWN, FINITE, NEITHER, UP, marked, tokens_of
from denota.rte.classifier.nli import TextPair
from denota.rte.lexicon.morphology import analyses, commonest_form
from denota.rte.lexicon.words import phrases

MAX_COMPARISONS = 4
"""For one problem. The network reads each."""

_BELOW = phrases("before earlier_than prior_to less_than fewer_than younger_than under below")
_UP_TO = phrases("at_most up_to no_more_than not_more_than no_later_than")
_ABOVE = phrases("after later_than more_than older_than over above")
_DOWN_TO = phrases("at_least no_less_than not_less_than no_fewer_than no_earlier_than")
_EXACT = phrases("in on at by during exactly")
_LOOSE = phrases("about around roughly approximately nearly almost since until till from to")
_SOME = phrases("some several few")
_MONTHS = phrases(
    "january february march april may june july august september october november december"
)
# Only order matters, so every month may have as many days.
_MONTH = 31
_YEAR = 12 * _MONTH
_DAWN = 5
"""An earlier hour may belong to the evening before, so it is not ordered with the day's."""

_NAME = "|".join(_MONTHS)
_ORDINAL = "(?:st|nd|rd|th)"
_DATE = re.compile(
    rf"(?:(?:the )?(?P<day>\d\d?){_ORDINAL}? (?:of )?)?(?P<month>{_NAME})"
    rf"(?: (?P<later_day>\d\d?){_ORDINAL}?\b)?(?:,? (?P<year>\d{{4}}))?\b",
    re.IGNORECASE,
)
_YEARS = re.compile(
    rf"(?:the )?(?:(?P<decade>[12]\d[1-9]0)'?s|(?P<century>\d\d?){_ORDINAL}[ -]century)\b"
    r"|(?P<year>1\d{3}|20\d\d)\b(?![.,:/-]\d)",
    re.IGNORECASE,
)
_ERA = re.compile(r"(?P<year>\d{1,5}) ?(?P<era>B\.?C(?:\.?E)?|A\.?D|C\.?E)\b")
_TIME = re.compile(r"(?P<hour>\d\d?)(?::(?P<minute>\d\d))? ?(?P<half>[ap])\.?m\b", re.IGNORECASE)
_WORD = re.compile(r"\w+(?:[-.,:/]\w+)*")
_AMOUNT = re.compile(rf"[$£€]?(?P<number>{_WORD.pattern}(?: {_WORD.pattern}){{0,4}})")
_BOUNDS = (*_BELOW, *_UP_TO, *_ABOVE, *_DOWN_TO, *_EXACT, *_LOOSE, "between")
_BOUND = re.compile(rf"\b({'|'.join(_BOUNDS)}) $", re.IGNORECASE)


class Quantity(NamedTuple):
    """A closed range on a scale, and the characters of its sentence that state it."""

    scale: str
    low: float
    high: float
    start: int
    stop: int
    unit: str = ""
    is_bounded: bool = False

    def holds(self, other: Quantity) -> bool:
        return self.low <= other.low and other.high <= self.high

    def meets(self, other: Quantity) -> bool:
        return self.low <= other.high and other.low <= self.high


class Comparison(NamedTuple):
    """`restated` is the problem with the premise's quantity in place of the hypothesis's."""

    ours: Quantity
    theirs: Quantity
    directions: tuple[int, int]
    restated: TextPair


def comparisons(answer: Answer) -> list[Comparison]:
    """Quantities on one scale that differ, each pair with the problem restated."""
    hypothesis, found = answer.hypothesis, []
    wanted = list(quantities(hypothesis.text))
    context = " ".join(premise.text for premise in answer.premises)
    for premise in answer.premises if wanted else ():
        given = list(quantities(premise.text))
        for ours, theirs in product(given, wanted):
            is_stated = any(one[:3] == theirs[:3] for one in given)
            if is_stated or not _need_ordering(ours, theirs) or _is_one_of_several(ours, given):
                continue
            directions = _direction(premise, ours), _direction(hypothesis, theirs)
            if NEITHER not in directions:
                text, phrase = hypothesis.text, premise.text[ours.start : ours.stop]
                restated = text[: theirs.start] + phrase + text[theirs.stop :]
                found.append(Comparison(ours, theirs, directions, (context, restated)))
            if len(found) > MAX_COMPARISONS:
                return []
    return found


def _is_one_of_several(amount: Quantity, given: Sequence[Quantity]) -> bool:
    """The network tells dates apart by their events, but takes one amount for another."""
    return amount.scale == "amount" and sum(one.scale == "amount" for one in given) > 1


def _need_ordering(first: Quantity, second: Quantity) -> bool:
    """The network can tell that "in 1990" is not "in 2005", and a unit may be left unsaid."""
    units = {first.unit, second.unit} - {""}
    is_range = first.is_bounded or second.is_bounded or first.meets(second)
    return first.scale == second.scale and len(units) <= 1 and is_range


def _direction(sentence: Sentence, quantity: Quantity) -> int:
    words = marked(tokens_of(sentence))
    place = len(tokens_of(Sentence(text=sentence.text[: quantity.start])))
    if place >= len(words):
        return NEITHER
    tokens = [word.token for word in words]
    return words[place].direction if words[place].scope else _of_a_class(tokens, place)


def _of_a_class(tokens: Sequence[Token], place: int) -> int:
    """In "children under 12 travel free", the number limits a class, and all of that is meant."""
    noun = next((at for at in range(place) if tokens[at].pos.startswith("NN")), None)
    verbs = [at for at, token in enumerate(tokens) if token.pos in FINITE]
    if noun is None or any(one.pos == "CD" or one.word in _SOME for one in tokens[:noun]):
        return UP
    if not verbs:  # The parser may have missed one.
        return NEITHER if tokens[noun].pos == "NNS" else UP
    if verbs[-1] < place or [one.pos for one in tokens[verbs[-1] + 1 :]][:1] == ["VBG"]:
        return UP
    is_past = tokens[verbs[-1]].pos == "VBD"
    if tokens[noun].pos != "NNS":
        return NEITHER if tokens[0].word in ("a", "an") and not is_past else UP
    # A verb before the number may be the main one: "firms paid over $5 when prices rose".
    is_sure = verbs[0] > place or tokens[noun + 1].word in ("who", "that", "which")
    return DOWN if is_sure and not is_past else NEITHER


def quantities(text: str) -> Iterator[Quantity]:
    """Those that the text bounds or gives exactly. "About 50" and "since 1990" are neither."""
    done = 0
    for word in re.finditer(r"(?<![\w.,:/$£€-])[\w$£€]", text):
        if word.start() < done or not (value := _value(text, word.start())):
            continue
        bound = _BOUND.search(text, 0, value.start)
        phrase = bound[1].lower() if bound else ""
        if phrase == "between" and text.startswith(" and ", value.stop):
            last = _value(text, value.stop + len(" and "))
            if last and last.scale == value.scale and value.low <= last.high:
                value = last._replace(low=value.low, start=value.start, is_bounded=True)
                phrase = "exactly"
        done = value.stop
        start = bound.start() if bound else value.start
        outer = _BOUND.search(text, 0, start) if bound else None
        is_loose = phrase in (*_LOOSE, "between") or (outer and outer[1].lower() in _LOOSE)
        is_duration = value.scale == "amount" and phrase in ("before", "after", "in")
        if not (is_loose or is_duration or text.startswith(" or ", done)):
            low, high = _range(value, phrase)
            is_bounded = value.is_bounded or math.isinf(high - low)
            yield value._replace(low=low, high=high, start=start, is_bounded=is_bounded)


def _range(value: Quantity, bound: str) -> tuple[float, float]:
    if bound in _BELOW:
        return -math.inf, math.nextafter(value.low, -math.inf)
    if bound in _ABOVE:
        return math.nextafter(value.high, math.inf), math.inf
    if bound in _UP_TO or (bound == "by" and value.scale != "amount"):
        return -math.inf, value.high
    return value.low, math.inf if bound in _DOWN_TO else value.high


def _value(text: str, at: int) -> Quantity | None:
    """The date, time or amount that starts there."""
    if time := _TIME.match(text, at):
        hour = int(time["hour"]) % 12 + 12 * (time["half"].lower() == "p")
        minutes = 60 * hour + int(time["minute"] or 0)
        return Quantity("time" if hour >= _DAWN else "small hours", minutes, minutes, *time.span())
    if year := _ERA.match(text, at):
        sign = -1 if year["era"][0] == "B" else 1
        return _period("date", sign * int(year["year"]) * _YEAR, _YEAR, year)
    return _date(text, at) or _years(text, at) or _amount(text, at)


def _period(scale: str, first: int, days: int, match: re.Match[str]) -> Quantity:
    return Quantity(scale, first, math.nextafter(first + days, -math.inf), *match.span())


def _date(text: str, at: int) -> Quantity | None:
    """A month alone needs its capital and a preposition, as "may" and "march" are verbs too."""
    if not (date := _DATE.match(text, at)):
        return None
    day, year = date["day"] or date["later_day"], date["year"]
    if not (day or year or (date["month"].istitle() and _BOUND.search(text, 0, at))):
        return None
    first = int(year or 0) * _YEAR + _MONTHS.index(date["month"].lower()) * _MONTH
    scale = "date" if year else "day of the year"
    return _period(scale, first + int(day or 1) - 1, 1 if day else _MONTH, date)


def _years(text: str, at: int) -> Quantity | None:
    if not (years := _YEARS.match(text, at)):
        return None
    if years["decade"]:
        return _period("date", int(years["decade"]) * _YEAR, 10 * _YEAR, years)
    if years["century"]:
        return _period("date", (int(years["century"]) - 1) * 100 * _YEAR, 100 * _YEAR, years)
    if _noun_at(text, years.end(), "NNS"):
        return None
    return _period("date", int(years["year"]) * _YEAR, _YEAR, years)


def _amount(text: str, at: int) -> Quantity | None:
    """The longest run of words that is a number, as "2.5 million" and "two hundred" are."""
    words = _AMOUNT.match(text, at)
    if not words:
        return None
    ends = [words.start("number") + one.end() for one in _WORD.finditer(words["number"])]
    for stop in reversed(ends):
        written = text[words.start("number") : stop].lower()
        number: float | None = whole_number(written)
        if number is None and re.fullmatch(r"\d{1,15}\.\d+", written):
            number = float(written)
        if number is not None:
            return Quantity("amount", number, number, at, stop, _noun_at(text, stop))
    return None


def _noun_at(text: str, at: int, tag: str = "NN") -> str:
    """The lemma of the next word, if that is mostly a noun with such a tag."""
    word = _WORD.match(text, at + 1) if text.startswith(" ", at) else None
    form = commonest_form(word[0].lower()) if word else ""
    return analyses(word[0].lower())[form].lemma if word and form.startswith(tag) else ""
