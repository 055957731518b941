"""Which word each word of a derivation goes with."""

from denota.rte.ccg.category import split
from denota.rte.ccg.derivation import Derivation
from denota.rte.semantics.word import Role, Sentence, Word, is_modifier


class Dependencies:
    """The linked words, and the head of each node."""

    def __init__(self, derivation: Derivation) -> None:
        sentence = Sentence()
        self.words = sentence.words = [
            Word(token, leaf.category, leaf.start, token.lemma, sentence)
            for leaf, token in zip(derivation.leaves(), derivation.tokens(), strict=True)
        ]
        self._heads: dict[int, list[Word]] = {}
        self._visit(derivation)

    def head(self, node: Derivation) -> Word:
        """Of a coordination, the head of the first conjunct."""
        return self._heads[id(node)][0]

    def _visit(self, node: Derivation) -> list[Word]:
        below = [self._visit(child) for child in node.children]
        if len(below) < 2:
            heads = below[0] if below else [self.words[node.start]]
        elif node.rule in ("lp", "rp", "conj"):
            heads = below[node.rule != "rp"]
        elif node.rule == "coord":
            heads = self._coordinate(node, *below)
        else:
            heads = self._apply(node)
        self._heads[id(node)] = heads
        return heads

    def _coordinate(self, node: Derivation, left: list[Word], right: list[Word]) -> list[Word]:
        conjunction = self.head(node.children[1].children[0])
        conjunction.role, conjunction.head, conjunction.arguments = "conjunction", left[-1], right
        for word in (*left, *right):
            word.conjuncts = left + right
        left[-1].conjunctions.append(conjunction)
        return left + right

    def _apply(self, node: Derivation) -> list[Word]:
        functor, argument = node.children if node.rule in ("fa", "fc") else node.children[::-1]
        own, other = self._heads[id(functor)], self._heads[id(argument)]
        parts = split(functor.category)
        if functor.rule == "tr":
            # A raised verb phrase takes a stranded preposition: "the house that he lives in".
            raised_noun = functor.children[0].category == "NP"
            return _link(own, "subject", other) if raised_noun else _link(other, "modifier", own)
        if functor.category == "NP/N" or is_modifier(functor.category, own[0].token):
            return _link(own, "modifier", other)
        if parts and parts.result.startswith("S[") and not split(parts.result):
            return _link(other, "subject" if parts.argument == "NP" else "argument", own)
        return _link(other, "argument", own)


def _link(dependents: list[Word], role: Role, heads: list[Word]) -> list[Word]:
    for dependent in dependents:
        dependent.role, dependent.head = role, heads[0]
    for word in heads:
        lists = {"subject": word.subjects, "argument": word.arguments, "modifier": word.modifiers}
        lists[role].extend(dependents)
    return heads
