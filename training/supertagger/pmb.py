"""The Parallel Meaning Bank's gold sentences, rewritten to our categories.

The bank gives verbs, nouns and adjectives their prepositional phrases and particles as arguments.
We make them all modifiers, so that a phrase means the same wherever it stands.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from denota.rte.ccg import category
from denota.rte.ccg.category import ADVERB, APPOSITION, fits, head, join, split
from denota.rte.ccg.numerals import is_numeral
from denota.rte.ccg.tagger import NAME
from denota.rte.ccg.tokens import tokenize
from training.supertagger import tags, words
from training.supertagger.tags import Tagged, seeks

NAMES = {"PER", "GPE", "ORG", "GEO", "ART", "HAP", "NTH", "DOW", "MOY"}
STEMS = {"ca": "can", "wo": "will", "ai": "is", "sha": "shall", "'": "'s"}


def read(path: Path) -> Iterator[Tagged]:
    """The sentences that our tokenizer splits as the bank does, apart from questions."""
    for block in path.read_text().split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if line and line[0] != "#"]
        rows = [row for row in rows if re.search(r"\w|^[,']$", row[0])]
        if not rows or any(re.search(r"s:w?q\b", row[4]) for row in rows):
            continue
        sentence = partitives(list(convert(rows)))
        spelled = tokenize(re.search(r"# raw sent = (.*)", block)[1])
        if len(spelled) == len(sentence) and all(
            ours == theirs or "'" in theirs
            for ours, (theirs, _) in zip(spelled, sentence, strict=True)
        ):
            yield [(word, tag) for word, (_, tag) in zip(spelled, sentence, strict=True)]


def convert(rows: list[list[str]]) -> Iterator[tuple[str, str]]:
    waiting: list[str] = []  # What each preposition to come will modify.
    for token, _, lemma, kind, label, *_ in rows:
        word = STEMS.get(token.lower(), token.lower().replace("~", " ").removesuffix("."))
        tag = notation(label)
        if tag.startswith("PP/"):
            owner = waiting.pop() if waiting else ADVERB
            owner = tags.THAN if word == "than" else owner
            tag = seeks(owner, split(tag).argument)
        else:
            tag = without_arguments(tag, lemma == "be", kind in ("MOR", "LES", "EQU"), waiting)
        tag = adjust(word, tag)
        marker = NAME if kind in NAMES and tag in ("N", tags.MODIFIER) else ""
        *before, last = tokenize(word) or [word]
        if before and tag in ("N", tags.MODIFIER):
            yield from ((one, tags.MODIFIER + marker) for one in before)
            word = last
        yield word, tag + marker


def partitives(sentence: Tagged) -> Tagged:
    """In "most of the dogs" we take "of the dogs" for a noun."""
    for at, ((word, _), (following, _)) in enumerate(pairwise(sentence)):
        if following == "of" and (word in words.PARTITIVES or is_numeral(word)):
            sentence[at] = (word, "NUM" if is_numeral(word) else tags.DETERMINER)
            sentence[at + 1] = (following, "N/NP")
    return sentence


def notation(label: str) -> str:
    label = re.sub(r":(thr|expl|num)", "", label)
    label = re.sub(r"(?<![:a-z])(np|pp|pr|s|n)\b", lambda atom: atom[0].upper(), label)
    label = re.sub(r":(\w+)", r"[\1]", label).replace("(N/PP)", "N")
    return category.parse(label)


def without_arguments(tag: str, copula: bool, comparative: bool, waiting: list[str]) -> str:
    functor = split(tag)
    if not functor or functor.result == functor.argument:
        return tag
    result = without_arguments(functor.result, copula, comparative, waiting)
    if functor.argument == "PP":
        if copula and fits(category.VP, result):
            waiting.append("PP")
        elif comparative and head(result) != "N":
            waiting.append(tags.THAN)
            return seeks(result, tags.THAN)
        else:
            waiting.append(tags.POSTMODIFIER if head(result) in ("N", "NP") else ADVERB)
            return result
    return result if functor.argument == "PR" else join(result, *functor[1:])


def adjust(word: str, tag: str) -> str:
    functor = split(tag)
    if word == ",":
        return tag if tag in ("conj", APPOSITION) else ","
    if is_numeral(word) and tag in ("N", "NP", tags.MODIFIER) and (word, tag) != ("one", "N"):
        return "NUM"
    if word in words.QUANTIFIER_PRONOUNS:
        return "N"
    if word in words.BOUNDS and tag == seeks(tags.MODIFIER, tags.MODIFIER):
        return seeks(tags.DETERMINER, "NUM")
    if word in ("many", "several", "few", "most", "much", "more") and tag == tags.MODIFIER:
        return tags.DETERMINER
    if word in words.CONNECTIVES and tag == seeks(ADVERB, tags.CLAUSE):
        return seeks(r"S\S", tags.CLAUSE)
    if fits(ADVERB, tag) or tag in (r"S\S", r"S[dcl]\S[dcl]"):
        return ADVERB
    if functor and fits(ADVERB, functor.result):
        return join(ADVERB, *functor[1:])
    return "S/S" if tag == "S[dcl]/S[dcl]" else tag
