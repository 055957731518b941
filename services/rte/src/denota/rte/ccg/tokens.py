"""Text into words, so that case, contractions and final punctuation make no difference."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from denota.rte.ccg.numerals import ends_number, is_numeral, whole_number
from denota.rte.ccg.speech import hesitations
from denota.rte.ccg.spelling import tidy
from denota.rte.lexicon.kinds import is_colour, is_edible
from denota.rte.lexicon.morphology import analyses, commonest_form
from denota.rte.lexicon.words import phrases, word_set

BEFORE_NUMERAL = phrases(
    "at_least at_most more_than less_than fewer_than no_more_than no_less_than no_fewer_than "
    "not_more_than not_less_than not_fewer_than up_to all_but"
)
_LOGICAL = word_set(
    "more_than_half less_than_half fewer_than_half at_least_half at_most_half hardly_anyone "
    "hardly_anybody hardly_anything almost_nothing "
    "at_least_a_few not_a_lot_of not_much whether_or_not in_case provided_that "
    "no_one a_few not_all not_every not_many not_everyone not_everybody not_everything "
    "not_a_single almost_all almost_every nearly_all nearly_every almost_no almost_everyone "
    "almost_everybody almost_nobody hardly_any very_few no_longer one_or_more only_if even_if "
    "as_if instead_of according_to rather_than other_than except_for apart_from far_from"
)
LOGICAL_PHRASES = _LOGICAL.union(BEFORE_NUMERAL)
_FIXED = _LOGICAL | word_set(
    "in_front_of next_to out_of off_of on_top_of close_to near_to away_from because_of ahead_of "
    "inside_of outside_of due_to along_with together_with such_as as_well_as even_though "
    "as_long_as as_soon_as each_other a_lot_of lots_of plenty_of a_number_of at_all "
    "of_course without_a_doubt in_fact "
    "more_or_less in_order_to so_that upside_down side_by_side back_and_forth"
)
_PHRASE_ENDS = {phrase.split()[-1] for phrase in (*_FIXED, *BEFORE_NUMERAL)}
QUANTIFIER_PRONOUN = re.compile("(some|any|every|no)(one|body|thing)")
PAUSES = frozenset(",()-:")
STOP = ";"
_MARKS = {mark: mark for mark in PAUSES} | dict.fromkeys(".;!?", STOP)
_SPELLINGS = {
    "cannot": "can not", "can't": "can not", "won't": "will not", "shan't": "shall not",
    "ain't": "is not", "let's": "let us", "no-one": "no one", "noone": "no one", "&": "and",
    "%": "percent", "gonna": "going to", "wanna": "want to", "uh-uh": "no", "huh-uh": "no",
    "whilst": "while", "amongst": "among",
}  # fmt: skip
_CLITICS = {"'re": "are", "'m": "am", "'ve": "have", "'ll": "will", "n't": "not"}
_HOMOPHONES = {"its": ("it", "is"), "your": ("you", "are")}
_CLITIC = re.compile(r"(.+?)(n't|'(?:re|m|ve|ll|d|s))")
_PRONOUNS = word_set("he she it that there who what here")
_DETERMINERS = word_set(
    "a an the this that these those what which whatever some any every each one no another other "
    "my your his her its our their 's"
)
# The grammar lacks these constructions, but has others that mean the same.
_REWORDINGS = {
    r"\bwhoever\b": "anyone who",
    r"\bone another\b": "each other",
    r"\b(?:the|a) majority of\b": "most of",
    r"\ba (?:great|good) deal of\b": "a lot of",
    r"\b(half) (an?|the|this|these|those|my|your|his|her|its|our|their)\b": r"\1 of \2",
    r"\bsuch (an?)\b": r"\1 such",
    r"(?<![\d] )\bminus (?=\d)": "-",
    r"^(?:every|each) time\b(?: that\b)?(?=.*, )": "whenever",
    r"^(\W*)should (?=[^?]+, [^?]*\b(?:will|would)\b[^?]*$)": r"\1if ",
    r"^(\W*)(had|were) (i|you|he|she|it|we|they|there) (?=[^?]+ would\b[^?]*$)": r"\1if \3 \2 ",
    r"\b(is|are)( (?:in|on|at) (?:an?|the) [\w -]+ and )(?=\w+ing (?:an?|the) )": r"\1\2\1 ",
    r"\b(?:gett|hav)ing (?:a|his|her|their) (?:picture|photo)s? taken\b(?! (?:down|away|off))": (
        "being photographed"
    ),
    r"\bnot (?:only|merely|just(?=.* but also))\b(.+?),? but(?: also)?\b": r"both\1 and",
    r"\b(?<=\w )gets (?:a|his|her) (?:picture|photo) taken\b(?! (?:down|away|off))": (
        "is being photographed"
    ),
    r"(?<=[a-z]{3})-(?=(?:which|who|has|have|is|are|was|were|such as|including|but) )": " - ",
    r"\bso as to\b": "in order to",
    r"\bgetting ready to\b": "preparing to",
    r"\b(dressed(?: up)?) like (?=an? )": r"\1 as ",
}
_PATTERNS = [(re.compile(pattern, re.IGNORECASE), new) for pattern, new in _REWORDINGS.items()]
_HEDGING = re.compile("(kind|sort) of", re.IGNORECASE)
_KIND_OF = re.compile(r"(?<!\S)(\S+ )?(\S+) (kind|sort) of\b", re.IGNORECASE)
_TWO_COLOURS = re.compile(r"\b([Aa]n? (\w+)) and an? (\w+) (\w+)(?= ?(\w*))")
_TOKEN = re.compile(
    r"(?:https?://|www\.|[\w.-]+@)\S*\w"
    r"|(?:mrs?|ms|drs?|st|mt|prof|gen|col|lt|sgt|capt|sen|rep|gov|[js]r|vs|etc|inc|corp|ltd)\."
    r"|(?:[a-z]\.){2,}|(?:jan|feb|aug|sept?|oct|nov|dec)\.(?= \d)"
    r"|(?-i:[A-HJ-Z]\.(?= (?!The )[A-Z]))|no\.(?= ?\d)"
    r"|(?:(?<![\w-])-)?(?:\d+|(?<![\w.])(?=\.\d))(?:[.,:/]\d+)*(?![\w-])"
    r"|\w+(?:[-'.]\w+)*(?:(?<=s)'(?= \w))?|'(?:s|re|m|ve|ll|d)\b|\S",
    re.IGNORECASE,
)


class Word(NamedTuple):
    """A token in lower case, how it was written, and any hesitations that came before it."""

    text: str
    capital: bool = False
    quoted: bool = False
    hesitations: tuple[str, ...] = ()


def tokenize(text: str) -> list[str]:
    """Lower-case words. A semicolon stands for any stop within the text."""
    return [word.text for word in _join_phrases(_split(tidy(text)))]


def read_words(text: str) -> list[Word]:
    """As `tokenize`, with a few constructions reworded and hesitations set aside."""
    text = tidy(text)
    if _HEDGING.search(text):
        text = _KIND_OF.sub(_hedge, text)
    if " and a" in text:
        text = _TWO_COLOURS.sub(_with_shared_noun, text)
    for pattern, replacement in _PATTERNS:
        text = pattern.sub(replacement, text)
    return _join_phrases(_fluent(_split(text)))


def with_apostrophes(words: Sequence[Word]) -> Sequence[Word]:
    """With the first "its" or "your" taken for "it's" or "you're"."""
    for at, word in enumerate(words):
        if word.text in _HOMOPHONES:
            subject, verb = _HOMOPHONES[word.text]
            respelt = word._replace(text=subject), Word(verb, quoted=word.quoted)
            return [*words[:at], *respelt, *words[at + 1 :]]
    return words


def brackets(words: Sequence[Word]) -> list[tuple[int, int]]:
    """Where each quotation or bracketed phrase of several words starts and ends."""
    spans, start, opened = [], None, None
    spoken = [at for at, word in enumerate(words) if not is_mark(word.text)]
    for at, after in zip_longest(spoken, spoken[1:]):
        start = at if start is None and words[at].quoted else start
        if start is not None and (after is None or not words[after].quoted):
            spans.append((start, at + 1))
            start = None
    for at, word in enumerate(words):
        if word.text == ")" and opened is not None:
            spans.append((opened, at))
        opened = at if word.text == "(" else None if word.text == ")" else opened
    return [(a, b) for a, b in spans if b - a > 1]


def is_mark(word: str) -> bool:
    return word in PAUSES or word == STOP


def _hedge(match: re.Match[str]) -> str:
    """There is a noun in "a rare kind of bird", and an adverb in "is kind of happy"."""
    earlier, before, noun = (part.lower() for part in match.groups(""))
    attributive = "JJ" in analyses(before) and earlier.strip() in _DETERMINERS
    adjective = attributive or commonest_form(before).startswith("J")
    owner = before.endswith("'s") and before[:-2] not in _PRONOUNS
    if adjective or owner or before.strip('"(') in _DETERMINERS:
        return match[0]
    return f"{match[1] or ''}{match[2]} {noun}a"


def _with_shared_noun(match: re.Match[str]) -> str:
    """There are two dogs in "a black and a brown dog", but "an orange" is a fruit."""
    start, first, second, noun, after = match.groups()
    colours = is_colour(first) and is_colour(second) and not is_edible(first)
    if not colours or commonest_form(noun) != "NN" or commonest_form(after) == "NN":
        return match[0]
    return f"{start} {noun}{match[0].removeprefix(start)}"


def _split(text: str) -> list[Word]:
    # Capitals say nothing where every word has one, nor quotation marks around everything.
    cased = re.search(r"(?<![\w'])[a-z]", text) is not None
    quoting = text.count('"') % 2 == 0 and not re.fullmatch(r'"[^"]*"\W*', text)
    words: list[Word] = []
    quoted = False
    for token in _TOKEN.findall(text):
        if token == '"':
            quoted = quoting and not quoted
        elif token in _MARKS:
            # Of several marks in a row the last counts, unless one is a stop.
            if words and is_mark(words[-1].text) and words[-1].text != STOP:
                words.pop()
            if words and words[-1].text != STOP:
                words.append(Word(_MARKS[token]))
        elif token != "'":
            first, *rest = _expand("number" if token.lower() == "no." else token.casefold())
            words.append(Word(first, cased and token[:1].isupper(), quoted))
            words += [Word(part, False, quoted) for part in rest]
    if words and is_mark(words[-1].text):
        words.pop()
    return _spell_out(words)


def _expand(token: str) -> list[str]:
    if token in _SPELLINGS or token in _CLITICS:
        return (_SPELLINGS | _CLITICS)[token].split()
    if token.endswith("s'"):
        return [token[:-1], "'s"]
    if match := _CLITIC.fullmatch(token):
        return [*_expand(match[1]), _CLITICS.get(match[2], match[2])]
    return [token.removesuffix(".")]


def _spell_out(words: list[Word]) -> list[Word]:
    """Where 's and 'd can be only one thing, write it. The tagger decides the rest."""
    texts = [word.text for word in words]
    spelled = []
    for before, word, after in zip(["", *texts], words, [*texts[1:], ""], strict=False):
        text = word.text
        forms = analyses(after) if text in ("'s", "'d") else {}
        if text == "'d":
            text = "had" if "VBD" in forms and "VB" not in forms else "would"
        elif text == "'s" and after in ("been", "got"):
            text = "has"
        elif text == "'s" and (
            after in ("a", "an", "the", "not") or (before in _PRONOUNS and "VBD" not in forms)
        ):
            text = "is"
        spelled.append(Word(text, word.capital, word.quoted))
    return spelled


def _fluent(words: list[Word]) -> list[Word]:
    """Each hesitation, with a comma after it, goes to the next word, or else to the last."""
    idle = hesitations([word.text for word in words], [word.capital for word in words])
    spoken = [at for at, word in enumerate(words) if at not in idle and not is_mark(word.text)]
    if not idle or not spoken:
        return words
    fluent: list[Word] = []
    waiting: list[str] = []
    for at, word in enumerate(words):
        stopped = word.text == STOP and fluent and fluent[-1].text == STOP
        pause = stopped or (word.text == "," and at - 1 in idle)
        if at in idle or pause or not spoken[0] <= at <= spoken[-1]:
            waiting.append(word.text)
        else:
            fluent.append(word._replace(hesitations=tuple(waiting)))
            waiting = []
    return [*fluent[:-1], fluent[-1]._replace(hesitations=(*fluent[-1].hesitations, *waiting))]


def _join_phrases(words: list[Word]) -> list[Word]:
    texts = [word.text for word in words]
    joined: list[Word] = []
    end = len(words)
    while end:
        start, after = end - 1, joined[-1].text if joined else ""
        may_end = texts[end - 1] in _PHRASE_ENDS or ends_number(texts[end - 1])
        for candidate in range(max(0, end - 6), end - 1) if may_end else ():
            phrase = " ".join(texts[candidate:end])
            if (
                phrase in _FIXED
                or whole_number(phrase) is not None
                or (phrase in BEFORE_NUMERAL and is_numeral(after))
            ) and not (phrase == "at all" and "NNS" in analyses(after)):
                start = candidate
                break
        word = words[start]
        if end - start > 1:
            idle = tuple(one for part in words[start:end] for one in part.hesitations)
            word = word._replace(text=" ".join(texts[start:end]), hesitations=idle)
        joined.append(word)
        end = start
    return joined[::-1]
