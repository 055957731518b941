"""Features of the words: the paper's nine, and measures of what each side leaves uncovered."""

from collections import Counter
from collections.abc import Iterable

from denota.rte.ccg.derivation import Token
from denota.rte.classifier.reading import Reading, Text
from denota.rte.grounding.phrases import is_content
from denota.rte.lexicon.senses import relation

Features = dict[str, float]
"""A feature that could not be measured is left out."""

NEGATION = "negation differs"
IN_COMMON = "words in common"
_NEGATIONS = {"no", "not", "never", "nobody", "no one", "nothing", "none", "neither", "without"}
_MALE = {"man", "boy", "guy", "male", "gentleman", "father", "son", "brother", "husband", "he"}
_FEMALE = {"woman", "girl", "lady", "female", "mother", "daughter", "sister", "wife", "she"}
_PARTS = {"NN": "noun", "VB": "verb", "JJ": "modifier", "RB": "modifier", "FW": "noun"}
_IMPLIED = ("synonym", "hypernym", "derivation", "entailment")


def _lemmas(text: Text, *tags: str) -> list[str]:
    tokens = (leaf.token for leaf in text.leaves if leaf.token)
    return [token.lemma for token in tokens if token.pos.startswith(tags or "")]


def _negated(text: Text) -> bool:
    return sum(lemma in _NEGATIONS for lemma in _lemmas(text)) % 2 == 1


def _related(first: Iterable[str], second: Iterable[str]) -> set[str | None]:
    return {relation(one, other) for one in first for other in second if one != other}


def _genders(lemmas: Iterable[str]) -> set[bool]:
    return {lemma in _MALE for lemma in lemmas if lemma in _MALE | _FEMALE}


def text_features(reading: Reading) -> Features:
    return paper_features(reading) | _overlap_features(reading)


def paper_features(reading: Reading) -> Features:
    """Where photos mislead: a photo shows no negation, and a man looks much like a woman."""
    pairs, unmatched = reading.pairs, reading.answer.unmatched
    verbs = [(first, second) for first, second in pairs if first.kind == "verb"]
    genders = [(_genders(first.lemmas), _genders(second.lemmas)) for first, second in pairs]
    features = {
        NEGATION: _negated(reading.premise) != _negated(reading.hypothesis),
        "premise is negated": _negated(reading.premise),
        "passive against active": any(first.passive != second.passive for first, second in verbs),
        "verbs differ": any(first.head != second.head for first, second in verbs),
        "verbs are related": any(_related([a.head], [b.head]) & {*_IMPLIED} for a, b in verbs),
        "antonyms in a pair": any("antonym" in _related(a.lemmas, b.lemmas) for a, b in pairs),
        "genders differ": any(ours and theirs and ours != theirs for ours, theirs in genders),
    }
    if unmatched:  # Not every prover says where it stopped.
        features["a variable did not unify"] = any(u.reason == "arguments" for u in unmatched)
        features["a role did not unify"] = any(u.kind == "role" for u in unmatched)
    return {name: float(value) for name, value in features.items()}


def _uncovered(words: list[Token], others: list[Token], side: str) -> Features:
    """Counts of the words that the other side neither has nor implies."""
    theirs = {token.lemma for token in others}
    spelt = theirs | {token.word for token in others}
    new = [token for token in words if not {token.lemma, token.word} & spelt]
    gone = theirs - {token.lemma for token in words}
    counts = Counter(dict.fromkeys([*_PARTS.values(), "narrower", "broader", "opposite"], 0))
    for token in new:
        relations = _related(theirs, [token.lemma])
        if relations & {*_IMPLIED}:
            counts["broader"] += 1
        elif "antonym" in _related(gone, [token.lemma]):
            counts["opposite"] += 1
        elif "hyponym" in relations:
            counts["narrower"] += 1
        else:
            counts[_PARTS[token.pos[:2]]] += 1
    total = counts.total() - counts["broader"]
    return {
        **{f"new in the {side}: {kind} words": min(count, 3) for kind, count in counts.items()},
        f"share of the {side} that is new": total / max(1, len(words)),
        f"nothing is new in the {side}": float(total == 0),
        f"one word is new in the {side}": float(total == 1),
    }


def _overlap_features(reading: Reading) -> Features:
    premise, hypothesis, pairs = reading.premise, reading.hypothesis, reading.pairs
    ours, theirs = (
        [leaf.token for leaf in text.leaves if leaf.token and is_content(leaf)]
        for text in (premise, hypothesis)
    )
    ours, theirs = ([t for t in side if t.lemma not in _NEGATIONS] for side in (ours, theirs))
    features = _uncovered(theirs, ours, "hypothesis") | _uncovered(ours, theirs, "premise")
    words = [Counter(_lemmas(text)) for text in (premise, hypothesis)]
    links = [set(_lemmas(text, "IN", "TO", "RP")) for text in (premise, hypothesis)]
    unlike = [(a, b) for a, b in pairs if a.head != b.head and not relation(a.head, b.head)]
    roles = [{a.role, b.role} for a, b in pairs if a.head == b.head]
    measured = {
        IN_COMMON: (words[0] & words[1]).total() / (words[0] | words[1]).total(),
        "length of the hypothesis": min(len(theirs), 10),
        "new prepositions": min(len(links[1] - links[0]), 2),
        "opposite prepositions": "antonym" in _related(links[0] - links[1], links[1] - links[0]),
        "new numerals": bool(set(_lemmas(hypothesis, "CD")) - set(_lemmas(premise, "CD"))),
        "unpaired hypothesis phrases": min(len(hypothesis.phrases) - len(pairs), 3),
        "unpaired premise phrases": min(len(premise.phrases) - len(pairs), 3),
        "unrelated subjects": any(b.role == "subject" for _, b in unlike),
        "unrelated objects": any(b.role == "object" for _, b in unlike),
        "unrelated verbs": any(b.kind == "verb" for _, b in unlike),
        "subject and object swapped": {"subject", "object"} in roles,
        "a noun changed its role": any(len(pair) > 1 for pair in roles),
    }
    if unmatched := reading.answer.unmatched:
        measured["unproved words"] = min(sum(u.kind == "content" for u in unmatched), 4)
        measured["unproved roles"] = min(sum(u.kind == "role" for u in unmatched), 4)
    return features | {name: float(value) for name, value in measured.items()}
