"""Text into words, so that case, contractions and final punctuation make no difference."""

import re
import unicodedata

from denota.rte.ccg.numerals import is_numeral, whole_number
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
    "as_long_as as_soon_as each_other one_another a_lot_of lots_of plenty_of a_number_of at_all "
    "of_course without_a_doubt in_fact "
    "more_or_less in_order_to upside_down side_by_side back_and_forth"
)
QUANTIFIER_PRONOUN = re.compile("(some|any|every|no)(one|body|thing)")
_SPELLINGS = {
    "cannot": "can not", "can't": "can not", "cant": "can not", "won't": "will not",
    "shan't": "shall not", "ain't": "is not", "let's": "let us", "no-one": "no one",
    "noone": "no one", "&": "and", "%": "percent",
}  # fmt: skip
_CLITICS = {"'re": "are", "'m": "am", "'ve": "have", "'ll": "will", "n't": "not"}
_CLITIC = re.compile(r"(.+?)(n't|'(?:re|m|ve|ll|d|s))")
_BARE_NEGATION = re.compile(r"(is|are|was|were|do|does|did|has|have|had|[cw]ould|should)nt")
_PRONOUNS = word_set("he she it that there who what here")
_DETERMINERS = word_set(
    "a an the this that these those what which whatever some any every each one no another other "
    "my your his her its our their 's"
)
# The tagger has not learnt these constructions, but knows others that mean the same.
_REWORDINGS = {
    r"\bwhoever\b": "anyone who",
    r"\bhalf (an?|the|this|these|those|my|your|his|her|its|our|their)\b": r"half of \1",
    r"\bsuch (an?)\b": r"\1 such",
    r"(?<![\d] )\bminus (?=\d)": "-",
    r"^(?:every|each) time\b(?: that\b)?(?=.* , )": "whenever",
    r"\bnot only\b(.+?)(?: ,)? but(?: also)?\b": r"both\1 and",
}
_MARKS = str.maketrans("\u2018\u2019\u02bc`\u00b4\u2010\u2011\u2212", "'''''---")
_TOKEN = re.compile(
    r"(?:mr|mrs|ms|dr|st|prof|jr|vs|etc|(?:[a-z]\.)+[a-z])\."
    r"|(?:(?<!\w)-)?\d+(?:[.,:/]\d+)*(?![\w-])"
    r"|\w+(?:[-'.]\w+)*(?:(?<=s)'(?= \w))?|n't|'(?:s|re|m|ve|ll|d)\b|\S"
)
_QUOTED = re.compile(r"(?<![\w ] )(?<!\w)'([^']+)'(?!\w)|(?<= )'(?!s )([^']+)'(?!\w)")
_CURRENCIES = {"$": "dollars", "\u20ac": "euros", "\u00a3": "pounds"}
_PRICE = re.compile(r"([$\u20ac\u00a3]) ?(\d+(?:[.,]\d+)*(?: [mb]illion)?)")
_PUNCTUATION = dict.fromkeys(",()[]:-\u2013\u2014", ",") | dict.fromkeys(".;!?", ";")


def tokenize(text: str) -> list[str]:
    """Lower-case words. Commas stand for all pauses, and semicolons for stops within the text."""
    return _join_phrases(_split(text))


def familiar_tokens(text: str) -> list[str]:
    """As `tokenize`, with a few constructions reworded for the tagger."""
    words = re.sub(r"(?<!\S)(\S+ )?(\S+) (kind|sort) of\b", _hedge, " ".join(_split(text)))
    for pattern, replacement in _REWORDINGS.items():
        words = re.sub(pattern, replacement, words)
    return _join_phrases(words.split())


def _hedge(match: re.Match[str]) -> str:
    """There is a noun in "a rare kind of bird", and an adverb in "is kind of happy"."""
    earlier, before, noun = match.groups("")
    attributive = "JJ" in analyses(before) and earlier.strip() in _DETERMINERS
    adjective = attributive or commonest_form(before).startswith("J")
    return match[0] if adjective or before in _DETERMINERS else f"{earlier}{before} {noun}a"


def _split(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text.translate(_MARKS)).casefold()
    text = _QUOTED.sub(lambda match: match[1] or match[2], " ".join(text.split()))
    text = _PRICE.sub(lambda match: f"{match[2]} {_CURRENCIES[match[1]]}", text)
    words: list[str] = []
    for token in _TOKEN.findall(text):
        if token in _PUNCTUATION:
            if words and words[-1] not in (",", ";"):
                words.append(_PUNCTUATION[token])
        elif token not in "\"'\u201c\u201d\u201e\u00ab\u00bb*" and token.isprintable():
            words += _expand(token.removesuffix("."))
    if words and words[-1] in (",", ";"):
        words.pop()
    return _spell_out(words)


def _expand(token: str) -> list[str]:
    if token in _SPELLINGS or token in _CLITICS:
        return (_SPELLINGS | _CLITICS)[token].split()
    if token.endswith("s'"):
        return [token[:-1], "'s"]
    if match := _BARE_NEGATION.fullmatch(token):
        return [match[1], "not"]
    if match := _CLITIC.fullmatch(token):
        return [*_expand(match[1]), _CLITICS.get(match[2], match[2])]
    return [token]


def _spell_out(words: list[str]) -> list[str]:
    """Where 's and 'd can be only one thing, write it. The tagger decides the rest."""
    spelled = []
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        forms = analyses(after) if word in ("'s", "'d") else {}
        if word == "'d":
            word = "had" if "VBD" in forms and "VB" not in forms else "would"
        elif word == "'s" and after in ("been", "got"):
            word = "has"
        elif word == "'s" and (
            after in ("a", "an", "the", "not") or (before in _PRONOUNS and "VBD" not in forms)
        ):
            word = "is"
        spelled.append(word)
    return spelled


def _join_phrases(words: list[str]) -> list[str]:
    joined: list[str] = []
    end = len(words)
    while end:
        start = end - 1
        for candidate in range(max(0, end - 6), end - 1):
            phrase = " ".join(words[candidate:end])
            if (
                phrase in _FIXED
                or whole_number(phrase) is not None
                or (phrase in BEFORE_NUMERAL and joined and is_numeral(joined[-1]))
            ) and not (phrase == "at all" and joined and "NNS" in analyses(joined[-1])):
                start = candidate
                break
        joined.append(" ".join(words[start:end]))
        end = start
    return joined[::-1]
