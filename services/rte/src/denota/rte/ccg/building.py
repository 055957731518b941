"""A derivation, with its tokens and spans, from one of the chart's trees."""

from collections.abc import Sequence
from dataclasses import replace

from denota.rte.ccg.chart import Tree
from denota.rte.ccg.derivation import Derivation, Token, branch, numbered
from denota.rte.ccg.grammar import RAISED, raised
from denota.rte.ccg.lemmas import token
from denota.rte.ccg.tokens import Word

NOUNS = ("N", "N/N")


def derivation_of(tree: Tree, words: Sequence[Word], names: Sequence[bool]) -> Derivation:
    """`names` says of each word whether it is a name if it is a noun."""

    def build(tree: Tree, start: int) -> Derivation:
        if not tree.children:
            word = words[start]
            leaf = token(word.text, tree.category, names[start] and tree.category in NOUNS)
            leaf = replace(leaf, quoted=True) if word.quoted else leaf
            return Derivation(tree.category, "lex", start, start + 1, token=leaf)
        left = build(tree.children[0], start)
        if len(tree.children) == 1:
            return Derivation(tree.category, tree.rule, start, left.end, (left,))
        right, rule = build(tree.children[1], left.end), tree.rule
        if rule == RAISED:
            lifted = raised(left.category, right.category)
            left, rule = Derivation(lifted, "tr", start, left.end, (left,)), "fc"
        return Derivation(tree.category, rule, start, right.end, (left, right))

    derivation = build(tree, 0)
    idle = {at: word.hesitations for at, word in enumerate(words) if word.hesitations}
    return numbered(_with_hesitations(derivation, idle)) if idle else derivation


def _with_hesitations(node: Derivation, idle: dict[int, tuple[str, ...]]) -> Derivation:
    """Like an idle comma, each joins the largest phrase that starts after it."""
    own = idle.pop(node.start, ()) if node.rule != "conj" else ()
    node = replace(node, children=tuple(_with_hesitations(one, idle) for one in node.children))
    for word in reversed(own):
        leaf = Derivation(",", "lex", 0, 0, token=Token(word, ",", "UH"))
        node = branch(node.category, "lp", leaf, node)
    return node
