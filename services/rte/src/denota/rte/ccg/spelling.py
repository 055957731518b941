"""Text as it arrives, from web pages, tokenised corpora and hurried typing, in one spelling."""

import html
import re
import unicodedata
from functools import lru_cache

_MARKS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201b\u02bc\u2032`\u00b4", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011\u2212", "-")
    | dict.fromkeys("\u2013\u2014", " - ")
    | {"[": "(", "]": ")", "\u2044": "/"}
)
_NEGATED = r"(?:is|are|was|were|do|does|did|has|have|had|[cw]ould|should|must|need|might|ai|ca|wo)"
_NT = r"(?: ?n ?[^\w\s,.(-]{1,2} ?t|n[ ,.-]?t| (?-i:nt))"
_CURRENCY = "[$\u20ac\u00a3]"
_AMOUNT = r" ?(\d+(?:[.,]\d+)*(?: (?:thousand|[mb]illion|trillion)\b)?)(?![.,]?\w)"
_ESCAPES = {
    r"\\+(?=['\"])": "",
    # A space is missing between two sentences.
    r"(?<![\w.@/])((?-i:[a-z]{2,})[.!?]\"?)(?=(?-i:[A-Z][a-z]+)\b(?![.@/]\w))": r"\1 ",
    "-L[RS]B-": "(",
    "-R[RS]B-": ")",
}
_CONTRACTIONS = {
    # Whatever has become of the apostrophe: isnt, isn t, isn 't, is n't, isn"t.
    rf"\b({_NEGATED}){_NT}\b(?![- ]?shirt|-)": r"\1n't",
    r"(?<=\w) ?' (s|re|m|ve|ll|d)\b(?![-.]\w)": r"'\1",
    r"\b(that|t?here|what|he|she)s\b": r"\1's",
    r"\b(it)s\b(?= (?:an?|the|not|so|too|been|kind of)\b)": r"\1's",
    r"\b(?:(I)((?-i:m|ve))|(you|they)(re|ve|ll|d))\b": r"\1\3'\2\4",
    r"\b(it|that)ll\b": r"\1'll",
}
_SYMBOLS = {
    "''": '"',
    r"(?<!\w)'(?!(?:s|re|m|ve|ll|d)\b)(\w(?:[^']|(?<=\w)'(?=\w))*)'(?!\w)": r'"\1"',
    r"(?<=s) '(?= \w)(?!.* '(?!\w))": "'",
    r"(?<=\d)'(?= )": " feet",
    r"\band ?/ ?or\b": "or",
    r"\bw/o\b": "without",
    r"\bw/ ?": "with ",
    r"(?<= )@(?= )": "at",
    r"(?<=\w )=(?= \w)": "equals",
    # Smileys, marks around a sentence, and brackets around an address. One ">" may mean "over".
    r"(?<![\w(])(?:[:;=]-?(?:[()]|(?-i:[DPp]))|\^_*\^)(?!\S)": ")",
    r"^[<>]{2,} ?(?=(?-i:[A-Z]))|^\*+|(?<=[.!\"]) ?[<>*]+$": "",
    r"<((?:https?://|www\.|[\w.-]+@)[^\s>]+)>": r" \1 ",
    r"\*+(?=[a-z])|(?<=[a-z.!])\*+": "",
    "-{2,}": " - ",
    r"# ?(?=\d)": "number ",
    rf"({_CURRENCY})(?=\.\d)": r"\g<1>0",
    rf"(?<![\w.,])(\d[\d.,]*) ?({_CURRENCY})(?! ?\d|\w)": r"\2\1",
    rf"({_CURRENCY}[\d.]+)k\b": r"\1 thousand",
    rf"({_CURRENCY}[\d.]+)mm?\b": r"\1 million",
    rf"({_CURRENCY}[\d.]+)bn?\b": r"\1 billion",
    rf"(?:\bUS)?\${_AMOUNT}": r"\1 dollars",
    r"(?<!\S)\$+(?=[.,!]?(?: \D|$))": "dollars",
    rf"\u20ac{_AMOUNT}": r"\1 euros",
    rf"\u00a3{_AMOUNT}": r"\1 pounds",
}
_ALL_REPAIRS, _WORD_REPAIRS = (
    [(re.compile(pattern, re.IGNORECASE), new) for pattern, new in repairs.items()]
    for repairs in (_ESCAPES | _CONTRACTIONS | _SYMBOLS, _CONTRACTIONS)
)
_ONLY_WORDS = re.compile("[A-Za-z ,]*[ .]*")


@lru_cache(maxsize=16)
def tidy(text: str) -> str:
    """Plain marks, whole contractions, double quotes, and currencies as words."""
    # Twice, because pages are often escaped twice. Without its semicolon, "&not" is two words.
    for _ in range(2 if "&" in text else 0):
        text = re.sub(r"&#?\w+;", lambda match: html.unescape(match[0]), text)
    # A soft hyphen is two bytes in UTF-8, and a wrong decoding turns the first into another sign.
    text = re.sub("[?\u00c2\ufffd]\u00ad", "", text)
    text = " ".join(unicodedata.normalize("NFKC", text.translate(_MARKS)).split())
    if not text.isprintable():
        text = "".join(filter(str.isprintable, text))
    for pattern, replacement in _WORD_REPAIRS if _ONLY_WORDS.fullmatch(text) else _ALL_REPAIRS:
        text = pattern.sub(replacement, text)
    return text
