"""Finding constructions in a derivation: clauses, conjuncts, partitives and the like."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from denota.rte.ccg.category import APPOSITION, head, split
from denota.rte.ccg.derivation import Derivation, Token, head_word
from denota.rte.ccg.numerals import whole_number

_AUXILIARIES = ("be", "do", "have")


class Clause(NamedTuple):
    subject: Derivation
    predicate: Derivation

    @property
    def verb(self) -> str:
        """The lemma of the main verb or adjective, or else of the last auxiliary."""
        lemmas = [token.lemma for token in self.predicate.tokens() if token.pos[0] in "VJ"]
        return next((lemma for lemma in lemmas if lemma not in _AUXILIARIES), "be")


def clauses(derivation: Derivation) -> Iterator[Clause]:
    for node in derivation.nodes():
        if node.rule == "ba" and (node.category, node.children[0].category) == ("S[dcl]", "NP"):
            yield Clause(*node.children)


def conjuncts(node: Derivation) -> list[Derivation]:
    if node.rule != "coord":
        return [node]
    return conjuncts(node.children[0]) + conjuncts(node.children[1].children[-1])


def conjunctions(node: Derivation) -> list[int]:
    """Where "and", "or" and commas join a phrase's own conjuncts, as in "a man and woman"."""
    if node.category == "NP" and node.rule in ("fa", "unary"):
        node = node.children[-1]
    if node.rule != "coord":
        return []
    first, rest = node.children
    return [*conjunctions(first), rest.children[0].end - 1, *conjunctions(rest.children[-1])]


def is_partitive(node: Derivation) -> bool:
    """Whether this is "of the dogs", as it stands after "some" or "two"."""
    if node.rule != "fa" or node.children[0].category not in ("N/NP", APPOSITION):
        return False
    return node.tokens()[0].lemma == "of"


def determiner(leaves: Sequence[Derivation], at: int) -> Derivation | None:
    """The determiner or numeral before the noun at this position."""
    leaf = next((leaf for leaf in reversed(leaves[:at]) if leaf.category != "N/N"), None)
    return leaf if leaf and leaf.category in ("NP/N", "NUM") else None


def modified_noun(leaves: Sequence[Derivation], at: int) -> str:
    """The lemma of the first noun after this position."""
    return next((leaf.tokens()[0].lemma for leaf in leaves[at:] if leaf.category == "N"), "")


def complement(category: str) -> str | None:
    """The kind of phrase that a verb takes next: `NP`, `PP`, `S[adj]` and so on."""
    functor = split(category)
    return head(functor.argument) if functor and functor.slash == "/" else None


def predications(derivation: Derivation) -> Iterator[tuple[Token, Derivation]]:
    """Each "be" with the noun, adjective or place after it. After "there" it says what exists."""
    tokens = derivation.tokens()
    for node in derivation.nodes():
        if node.rule != "fa" or tokens[node.start].lemma != "be":
            continue
        verb, rest = node.children
        existential = any(token.pos == "EX" for token in tokens[: node.start][-2:])
        if complement(verb.category) in ("NP", "PP", "S[adj]") and not existential:
            yield tokens[node.start], rest


def predicate_head(phrase: Derivation) -> int:
    """The position of the noun or adjective in "a father", "in Paris" or "very kind"."""
    if phrase.category == "PP":
        return head_word(phrase.children[-1]) if phrase.children else phrase.start
    adjectives = (leaf.start for leaf in phrase.leaves() if leaf.category == r"S[adj]\NP")
    return head_word(phrase) if phrase.category == "NP" else next(adjectives, phrase.start)


def is_year(token: Token) -> bool:
    return token.pos == "CD" and (whole_number(token.word) or 0) > 999


def tense(leaves: Sequence[Derivation], at: int) -> str | None:
    token, category = leaves[at].token, leaves[at].category
    if not token or head(category) != "S[dcl]" or not token.pos.startswith("VB"):
        return None
    if at and leaves[at - 1].tokens()[0].pos == "EX":
        return None
    if token.pos == "VBD" and token.lemma == "be" and "[ng]" in category:
        return "WasUnderWay"
    return "Past" if token.pos == "VBD" or "[pt]" in category else "Present"
