"""The noun and verb phrases of a derivation, and the tree that they form."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from denota.rte.ccg.category import head, plain
from denota.rte.ccg.derivation import Derivation, Token

_CONTENT = ("NN", "JJ", "VB", "RB", "FW")
_LIGHT = frozenset(["be", "not", "also", "very", "'s"])
_AUXILIARIES = frozenset(["do", "have", "get"])
_PREPOSITIONS = ("IN", "TO", "RP")


@dataclass(eq=False)
class Phrase:
    """A noun with the words that describe it, or a verb with its particle and its object.

    `role` is `subject` or `object`, as in the active voice, or a preposition. `governor` is the
    phrase that this one depends on, so the phrases of a sentence form a tree. A noun's
    place in a relative clause is `provisional`, as the main clause may give it one too.
    """

    kind: Literal["noun", "verb"]
    tokens: list[Token]
    passive: bool = False
    role: str = ""
    governor: Phrase | None = None
    object: Phrase | None = None
    provisional: bool = False

    @property
    def head(self) -> str:
        return self.tokens[-1 if self.kind == "noun" else 0].lemma

    @property
    def lemmas(self) -> list[str]:
        return [token.lemma for token in self.tokens if token.pos != "CC"]

    @property
    def words(self) -> str:
        """Its own, without a verb's object."""
        return " ".join(token.word for token in self.tokens).lower()

    @property
    def text(self) -> str:
        """What is looked up, such as "tall and green grass" or "playing guitar"."""
        return f"{self.words} {self.object.text}" if self.object else self.words


def is_content(leaf: Derivation) -> bool:
    """Whether a word names something, unlike an auxiliary, a determiner or a preposition."""
    if leaf.token is None or leaf.token.lemma in _LIGHT:
        return False
    takes_a_verb = "/(S[" in leaf.category
    auxiliary = takes_a_verb and leaf.token.lemma in _AUXILIARIES
    return leaf.token.pos.startswith(_CONTENT) and not auxiliary


def phrases_of(derivation: Derivation) -> list[Phrase]:
    """In the order of the sentence."""
    found: list[Phrase] = []
    _heads(derivation, found)
    return found


def _heads(node: Derivation, found: list[Phrase]) -> list[Phrase]:
    """Add the phrases under a node, and return those that head it."""
    if phrase := _noun_phrase(node) or _verb(node):
        found.append(phrase)
        return [phrase]
    heads = [_heads(child, found) for child in node.children]
    if len(heads) != 2 or node.rule in ("conj", "coord", "lp", "rp"):
        return [phrase for group in heads for phrase in group]
    (left, right), (first, second) = heads, node.children
    if left and right:
        return _link(left, right, node)
    if first.token and first.token.pos in _PREPOSITIONS:
        for phrase in right:
            if phrase.kind == "noun" and (phrase.provisional or not phrase.role):
                phrase.role, phrase.governor, phrase.provisional = first.token.lemma, None, False
    if left and left[-1].kind == "verb":
        left[-1].tokens += [token for token in second.tokens() if token.pos == "RP"]
    return left or right


def _noun_phrase(node: Derivation) -> Phrase | None:
    """A nominal with nothing after its noun. Its determiner and numeral cannot be pictured."""
    if plain(node.category) not in ("N", "NP") and node.category != r"S[adj]\NP":
        return None
    leaves = node.leaves()
    nouns = [leaf for leaf in leaves if plain(leaf.category) in ("N", "NP", r"S\NP")]
    if nouns != leaves[-1:] or not is_content(nouns[0]):
        return None
    if any(token.pos in _PREPOSITIONS for token in node.tokens()):
        return None
    start = next(leaf.start for leaf in leaves if is_content(leaf))
    kept = (
        leaf.token
        for leaf in leaves
        if leaf.token
        and leaf.start >= start
        and (is_content(leaf) or leaf.token.word in ("and", "or"))
    )
    return Phrase("noun", list(kept))


def _verb(node: Derivation) -> Phrase | None:
    if not (node.token and node.token.pos.startswith("VB") and is_content(node)):
        return None
    return Phrase("verb", [node.token], passive=head(node.category) == "S[pss]")


def _link(left: list[Phrase], right: list[Phrase], node: Derivation) -> list[Phrase]:
    """Make one side depend on the other, and return the side that heads both."""
    kinds, nominal = (left[0].kind, right[0].kind), plain(node.category) in ("N", "NP")
    if kinds == ("noun", "verb"):
        _attach(left, right[0], "object" if right[0].passive else "subject")
        for verb in right:
            if verb.passive:
                verb.object = verb.object or left[0]
        for noun in left:
            noun.provisional = nominal
        return left if nominal else right
    if kinds == ("verb", "noun"):
        for noun in right:
            if noun.role == "by" and left[0].passive:
                noun.role = "subject"
        _attach(right, left[-1], "object")
        for verb in left if right[0].role == "object" else ():
            verb.object = verb.object or right[0]
    else:
        _attach(right, left[0], "")
    return left


def _attach(dependents: list[Phrase], governor: Phrase, role: str) -> None:
    for phrase in dependents:
        if role and phrase.provisional:
            phrase.governor, phrase.role, phrase.provisional = governor, role, False
        elif phrase.governor is None:
            phrase.governor, phrase.role = governor, phrase.role or role
