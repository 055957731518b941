r"""Our derivations, rewritten as the C&C parser would have built them.

ccg2lambda's templates match on C&C's categories and tree shapes. The main differences:

- A modifier after a noun joins the whole noun phrase (`NP\NP`), not the noun (`N\N`).
- A conjunction and its right conjunct make an `X\X`, and the root takes a full stop.
- Numerals and particles have no category of their own, and "someone" is an `NP`.
- Determiners give `NP[nb]`, and existential "there" is `NP[thr]`.
"""

import re
from dataclasses import replace

from denota.rte.ccg import category
from denota.rte.ccg.category import ADVERB, AFTER_NOUN, AFTER_PHRASE
from denota.rte.ccg.derivation import Derivation, Token, branch, numbered
from denota.rte.ccg.tokens import QUANTIFIER_PRONOUN

_CATEGORIES = {
    "NP/N": "NP[nb]/N",
    r"(NP/N)\NP": r"(NP[nb]/N)\NP",
    r"S/(S\NP)": r"S[X]/(S[X]\NP)",
    "NUM": "N",
    "PR": ADVERB,
}
# To C&C these are adjectives. As determiners, the templates would read each as "some".
_AMOUNT = re.compile("many|much|more|less|fewer|little|enough|half|(a lot|lots|plenty) of")
_STAND_ALONE = ("all", "each", "both", "neither", "nothing")
# The word that the templates know, for one that they do not.
_RESPELLED = {
    "no one": "nobody",
    "none": "nothing",
    "very few": "few",
    "no longer": "not",
    "as well as": "and",
    ";": "and",
}
_NEGATED = re.compile("not (all|every|everyone|everybody|everything|a single)")
# A fixed phrase reaches the templates as one unknown word, which they treat as a mere modifier.
# That would make "at most two dogs bark" entail "two dogs bark".
_NOT_A_MODIFIER = re.compile(
    r"\b(not?|almost|nearly|hardly|at most|less|fewer|up to|under|instead|rather|other than|except"
    r"|apart|far|if|as long|according)\b"
)


class Untranslatable(Exception):
    """The sentence has a phrase that would lose its meaning."""


def to_candc(derivation: Derivation) -> Derivation:
    tree = _convert(derivation)
    for token in tree.tokens():
        if " " in token.word and _NOT_A_MODIFIER.search(token.word):
            raise Untranslatable(token.word)
    return numbered(branch(tree.category, "rp", tree, _word(".", ".", ".")))


def _convert(node: Derivation) -> Derivation:
    label = _CATEGORIES.get(node.category, node.category).replace("NP[than]", "PP")
    if node.token:
        word = _RESPELLED.get(node.token.word)
        return _word(label, word, node.token.pos) if word else replace(node, category=label)
    first, last = node.children[0], node.children[-1]
    if node.rule == "lp":
        return _convert(last)
    if node.rule == "rp":
        return _convert(first)
    if node.rule == "unary" and first.category in ("NUM", "PR") and label != "NP":
        return replace(_convert(first), category=label)
    if label == "NP" and last.category in ("N", "NUM") and node.rule in ("unary", "fa"):
        return _noun_phrase(first if node.rule == "fa" else None, last)
    children = [_convert(child) for child in node.children]
    apposition = node.rule == "fa" and first.token and first.token.lemma == ","
    if node.rule == "conj" or apposition:
        label = category.join(children[1].category, "\\", children[1].category)
        return branch(label, "conj", replace(children[0], category="conj"), children[1])
    if node.rule == "ba" and first.token and first.token.pos == "EX":
        children = [replace(first, category="NP[thr]"), _existential(children[1])]
    if node.rule == "fa" and first.category == "NP/NP" and (rest := _after_not(first)):
        return _negate(branch(label, "fa", rest, children[1]))
    return branch(label, node.rule, *children)


def _noun_phrase(determiner: Derivation | None, noun: Derivation) -> Derivation:
    """The determiner and the bare noun first, and then what follows the noun."""
    if noun.rule == "ba" and noun.children[1].category == AFTER_NOUN:
        inner, modifier = noun.children
        return branch("NP", "ba", _noun_phrase(determiner, inner), _lift(_convert(modifier)))
    if determiner and determiner.children and determiner.children[1].category == "NUM":
        bound, number = determiner.children
        if _NOT_A_MODIFIER.search(bound.text):
            raise Untranslatable(bound.text)
        count = replace(_convert(number), category="N/N")
        if bound.text != "at least":  # To the templates, every numeral is a lower bound.
            count = branch("N/N", "fa", replace(bound, category="(N/N)/(N/N)"), count)
        return branch("NP", "unary", branch("N", "fa", count, _convert(noun)))
    if noun.rule == "fa" and noun.children[0].category == "N/NP" and determiner:
        return _partitive(determiner, noun)
    if noun.rule == "fa" and noun.children[1].children and not determiner:
        count, whole = noun.children
        if whole.children[0].category == "N/NP":
            return _partitive(count, whole)
    if rest := _after_not(determiner or noun):
        return _negate(_noun_phrase(rest, noun) if determiner else _noun_phrase(None, rest))
    head = _convert(noun)
    if determiner and _AMOUNT.fullmatch(determiner.text):
        head = branch("N", "fa", replace(determiner, category="N/N"), head)
    elif determiner:
        return branch("NP[nb]", "fa", _convert(determiner), head)
    if head.token and QUANTIFIER_PRONOUN.fullmatch(head.token.word):
        return _word("NP", head.token.word, "DT")
    return branch("NP", "unary", head)


def _partitive(part: Derivation, whole: Derivation) -> Derivation:
    """In "two of the dogs", C&C takes "two" for the head and "of the dogs" for its modifier."""
    if rest := _after_not(part):
        return _negate(_partitive(rest, whole))
    head = replace(_convert(part), category="NP")
    if head.text not in _STAND_ALONE:
        head = branch("NP", "unary", replace(head, category="N"))
    of, members = whole.children
    of = replace(of, category=category.join(AFTER_PHRASE, "/", "NP"))
    return branch("NP", "ba", head, branch(AFTER_PHRASE, "fa", of, _convert(members)))


def _lift(modifier: Derivation) -> Derivation:
    """A noun's modifier as a noun phrase's, down to the word or rule that made it one."""
    if AFTER_NOUN not in modifier.category.replace("(", " ").replace(")", " ").split():
        return modifier
    label = modifier.category.replace(AFTER_NOUN, AFTER_PHRASE)
    return replace(modifier, category=label, children=tuple(map(_lift, modifier.children)))


def _existential(phrase: Derivation) -> Derivation:
    """A verb phrase whose verbs take "there" for their subject."""
    label = re.sub(r"(S\[\w+\]\\NP)(?!\[)", r"\1[thr]", phrase.category)
    if label == phrase.category:
        return phrase
    return replace(phrase, category=label, children=tuple(map(_existential, phrase.children)))


def _after_not(leaf: Derivation) -> Derivation | None:
    """What is left of a phrase such as "not every" without its "not"."""
    match = _NEGATED.fullmatch(leaf.text) if leaf.token else None
    return _word(leaf.category, match[1], "DT") if match else None


def _negate(phrase: Derivation) -> Derivation:
    return branch("NP", "fa", _word("NP/NP", "not", "RB"), phrase)


def _word(label: str, word: str, pos: str) -> Derivation:
    return Derivation(label, "lex", 0, 0, token=Token(word, word, pos))
