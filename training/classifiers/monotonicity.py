"""Pairs whose label follows from whether a changed phrase is affirmed or denied.

The generated ones take their clauses from SNLI's hypotheses, and their kinds from WordNet, which
the engines use too. The written ones, in `monotonicity.txt`, go by neither.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import permutations
from pathlib import Path

from denota.rte.lexicon.senses import is_kind_of, likely_senses
from denota.rte.problem import Label, Problem

UPWARD = (
    "The {who} is {doing}.",
    "There is a {who} {doing}.",
    "Every {who} is {doing}.",
    "A {who} who is not tired is {doing}.",
)
DOWNWARD = (
    "The {who} is not {doing}.",
    "A {who} isn't {doing}.",
    "There is a {who} not {doing}.",
    "No {who} is {doing}.",
    "Nobody is {doing}.",
    "The {who} is never {doing}.",
    "A {who} smiles without {doing}.",
    "Every {who} who is {doing} is tired.",
    "If the {who} is {doing}, the day is over.",
    "Few people are {doing}.",
    "At most three people are {doing}.",
)
MODIFIERS = ("at night", "in the rain", "near a lake", "with a friend", "on Sunday")
_CLAUSE = re.compile(r"(?:a|the) (?:\w+ )?(\w+) is (\w+ing [a-z ]+) (\w+) ?\.?")
_CHOICE = re.compile(r"\[(.*)\|(.*)\]")


def written(held_out: bool) -> list[tuple[Problem, Label]]:
    """One of two fixed random halves of the file's lines, each line in both directions."""
    text = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
    lines = [line.split(" ", 1) for line in text.splitlines() if not line.startswith("#")]
    random.Random(0).shuffle(lines)
    pairs: list[tuple[Problem, Label]] = []
    for direction, line in lines[int(held_out) :: 2]:
        narrow, broad = (" ".join(_CHOICE.sub(side, line).split()) for side in (r"\1", r"\2"))
        for way, texts in (("up", (narrow, broad)), ("down", (broad, narrow))):
            pairs.append((Problem.of(*texts), "entailment" if way == direction else "neutral"))
    return pairs


def generated(sentences: Iterable[str], count: int) -> list[tuple[Problem, Label]]:
    """Half are entailments and half their converses. Most change a noun, and some add a phrase."""
    found = (_CLAUSE.fullmatch(text.lower()) for text in sorted(set(sentences)))
    clauses = [match.groups() for match in found if match]
    nouns = sorted({noun for _, _, noun in clauses if likely_senses(noun, "n")})
    kinds = defaultdict(list)
    for narrow, broad in permutations(nouns, 2):
        if is_kind_of(narrow, broad) and not is_kind_of(broad, narrow):
            kinds[narrow].append((narrow, broad))
    clauses = [clause for clause in clauses if clause[2] in kinds]
    choose, pairs = random.Random(0).choice, []
    for number in range(count):
        who, start, noun = choose(clauses)
        narrow, broad = choose([*[choose(kinds[noun])] * 3, (f"{noun} {choose(MODIFIERS)}", noun)])
        frame = choose(UPWARD + DOWNWARD)
        texts = [frame.format(who=who, doing=f"{start} {end}") for end in (narrow, broad)]
        strong, weak = map(_with_articles, texts if frame in UPWARD else reversed(texts))
        if number % 2:
            pairs.append((Problem.of(strong, weak), "entailment"))
        else:
            pairs.append((Problem.of(weak, strong), "neutral"))
    return pairs


def _with_articles(text: str) -> str:
    return re.sub(r"\b([Aa])n? (?=(\w))", lambda m: m[1] + ("n " if m[2] in "aeiou" else " "), text)
