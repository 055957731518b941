"""Text that is refused before it is parsed, because any derivation of it would mislead."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from statistics import fmean

from denota.rte.ccg.numerals import is_numeral
from denota.rte.ccg.spelling import tidy
from denota.rte.ccg.tagger import tagger
from denota.rte.ccg.tokens import STOP, Word, is_mark
from denota.rte.lexicon.morphology import analyses
from denota.rte.lexicon.words import phrases, word_set

MAX_TOKENS = 120
ENGLISH_SHARE = 0.45
BORROWED = 0.3
"""What a word counts for that has a vector but is in no dictionary."""
QUESTION = "It is a question, and only statements can be read."
NO_STATEMENT = "It is a question, a command or part of a sentence. Only statements can be read."
EMBEDDING = ("why", "how")
"""These open a statement's subject as well as a question: "Why he left is unclear"."""

# Other languages' function words count against a text, also those that English has borrowed.
_FOREIGN = word_set(
    "le la les un une des est et du il el los las una es y en de der das ein eine ist und nicht "
    "het een di che um uma ne pas je nie niet"
)
_NEGATIONS = phrases("not never nobody nothing neither without cannot isnt dont doesnt didnt")
_AUXILIARIES = word_set(
    "am is are was were do does did has have had can could might must shall should would"
)
_ASKING = word_set("which who whom whose why how")
# A statement may start with one of these, but then it has no question mark.
_MAY_ASK = word_set("will may what when where")
_SUBJECTS = word_set("i you he she it we they the these those")
_QUOTED = '"'


def refusal(text: str, words: Sequence[Word]) -> str | None:
    """Why the text cannot be read, as a sentence."""
    spelled = [word for word in words if not is_mark(word.text)]
    if not spelled:
        return "It has no words."
    if len(words) > MAX_TOKENS:
        return f"It has more than {MAX_TOKENS} words and marks."
    if not _is_english(spelled):
        return "Too few of its words are English."
    for word in spelled:
        if not re.search(r"[^\W_]|^[/+]$", word.text):
            return f'The symbol "{word.text}" cannot be read.'
        if negation := _misspelt_negation(word):
            return f'"{word.text}" may be a slip for "{negation}", which would reverse the meaning.'
    if "?" in text and re.search(r"[^\W\d_]\?+[a-z]", tidy(text)):
        return 'A "?" within a word stands for a letter that cannot be read.'
    # A quotation may ask or command, so only the rest of the text counts.
    whole = all(word.quoted for word in spelled)
    return _mood(text, [_QUOTED if word.quoted and not whole else word.text for word in words])


def is_known(word: str) -> bool:
    """Whether WordNet or the tagger has the word."""
    return word in tagger().vocabulary or word in tagger().vectors.rows or bool(analyses(word))


def ends_in_question(text: str) -> bool:
    return re.search(r"\?\W*$", tidy(text)) is not None


def _mood(text: str, words: Sequence[str]) -> str | None:
    """A statement with a question mark at its end is still a statement."""
    if re.search(r"\?\W*\w", re.sub(r'(?<=\w) "[^"]*"', "", tidy(text))):
        return QUESTION
    if words[0] in ("let", "please"):
        return NO_STATEMENT
    if ends_in_question(text):
        pairs = zip([STOP, *words], words, strict=False)
        openers = {word for before, word in pairs if is_mark(before)}
        return QUESTION if openers & (_AUXILIARIES | _ASKING | _MAY_ASK) else None
    embedded = words[0] in EMBEDDING and _SUBJECTS.intersection(words[1:2])
    return NO_STATEMENT if words[0] in _AUXILIARIES | _ASKING and not embedded else None


def _is_english(words: Sequence[Word]) -> bool:
    """Names and numbers are the same in all languages, so they do not count."""
    first, *rest = words
    counted = [word for word in rest if not word.capital]
    counted += [] if first.capital and _may_be_name(first.text) else [first]
    scores = [_familiarity(word.text) for word in counted or words if not is_numeral(word.text)]
    return sum(scores) >= ENGLISH_SHARE * len(scores)


def _may_be_name(word: str) -> bool:
    forms = analyses(word).values()
    common = any(form.uses >= 1 for form in forms) if forms else word in tagger().vocabulary
    return not common and word not in _FOREIGN


def _familiarity(word: str) -> float:
    if word in _FOREIGN:
        return -1
    if word in tagger().vocabulary or " " in word or analyses(word):
        return 1
    if "-" in word.strip("-"):
        return fmean(map(_familiarity, word.split("-")))
    return BORROWED * is_known(word)


def _misspelt_negation(word: Word) -> str | None:
    text = word.text
    if word.capital or text in tagger().vocabulary or (analyses(text) and len(text) > 2):
        return None
    shuffled = [negation for negation in _NEGATIONS if sorted(negation) == sorted(text)]
    return next(iter(shuffled or get_close_matches(text, _NEGATIONS, 1, 0.8)), None)
