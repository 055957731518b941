"""Derivations in CCGbank's conventions, as C&C and depccg make them, rewritten to ours."""

import re
from dataclasses import replace

from denota.rte.ccg.category import ADVERB, AFTER_NOUN, AFTER_PHRASE, join, split
from denota.rte.ccg.derivation import Derivation, branch, numbered
from denota.rte.ccg.lemmas import token
from denota.rte.ccg.numerals import is_numeral
from denota.rte.ccg.tokens import LOGICAL_PHRASES, QUANTIFIER_PRONOUN, tokenize
from denota.rte.lexicon.words import word_set

_IDLE_FEATURE = re.compile(r"\[(nb|conj|thr|expl|num|X)\]")
_ADVERB = re.compile(r"\(S(\[\w+\])\\NP\)\\\(S\1\\NP\)")
_QUANTIFIERS = word_set("few many most much several more less fewer")


def adapt(derivation: Derivation) -> Derivation | None:
    """None if it takes apart a quantifier such as "at most two", whose parts would mislead."""
    words = {leaf.word.lower() for leaf in derivation.tokens()}
    if (set(tokenize(derivation.text)) - words) & LOGICAL_PHRASES:
        return None
    return (
        None if any(map(_bounds_a_numeral, derivation.nodes())) else numbered(_rewrite(derivation))
    )


def _bounds_a_numeral(node: Derivation) -> bool:
    """In CCGbank, the "about" of "about ten" is an adverb, as if one could leave it out."""
    if [child.category for child in node.children] != ["(N/N)/(N/N)", "N/N"]:
        return False
    return is_numeral(node.children[1].tokens()[0].word.lower())


def _rewrite(node: Derivation) -> Derivation:
    label = _ADVERB.sub(lambda _: ADVERB, _IDLE_FEATURE.sub("", node.category))
    if node.token:
        return _leaf(label, node.token.word.lower(), node.token.pos.startswith("NNP"))
    kept = [child for child in node.children if child.category != "."] or node.children
    children = [_rewrite(child) for child in kept]
    if len(children) == 1:
        (child,) = children
        if len(kept) < len(node.children) or child.category == label:
            return child
        if label == "NP" and child.rule == "fa" and child.children[0].text in _QUANTIFIERS:
            quantifier, noun = child.children
            return branch(label, "fa", _leaf("NP/N", quantifier.text), noun)
        return branch(label, "tr" if node.rule == "tr" else "unary", child)
    left, right = children
    if node.rule == "conj" or (left.category == "conj" and node.rule != "lp"):
        return branch(right.category, "conj", replace(left, category="conj"), right)
    if node.rule == "ba" and right.category == AFTER_PHRASE:
        return _under_determiner(left, right) or branch(label, "ba", left, right)
    return branch(label, node.rule, left, right)


def _leaf(label: str, word: str, name: bool = False) -> Derivation:
    word = {"n't": "not", "ca": "can", "wo": "will"}.get(word, word)
    if is_numeral(word) and label == "N/N":
        return branch(label, "unary", _leaf("NUM", word))
    if QUANTIFIER_PRONOUN.fullmatch(word) and label == "NP":
        return branch(label, "unary", _leaf("N", word))
    return Derivation(label, "lex", 0, 0, token=token(word, label, name and label in ("N", "N/N")))


def _under_determiner(phrase: Derivation, modifier: Derivation) -> Derivation | None:
    """In "no [man who sings]" the clause has to restrict the noun before "no" applies."""
    if phrase.rule == "coord":
        first, rest = phrase.children
        last = _under_determiner(rest.children[-1], modifier)
        return last and branch("NP", "coord", first, branch("NP", "conj", rest.children[0], last))
    if phrase.rule == "rp":
        return _under_determiner(phrase.children[0], modifier)
    if phrase.rule == "fa" and phrase.children[0].category == "NP/NP":
        inner = _under_determiner(phrase.children[1], modifier)
        return inner and branch("NP", "fa", phrase.children[0], inner)
    if not phrase.children or phrase.children[-1].category != "N":
        return None
    *determiner, noun = phrase.children
    return branch("NP", phrase.rule, *determiner, branch("N", "ba", noun, _for_noun(modifier)))


def _for_noun(node: Derivation) -> Derivation:
    def relabel(label: str) -> str:
        functor = split(label)
        if label == AFTER_PHRASE or not functor:
            return AFTER_NOUN if functor else label
        return join(relabel(functor.result), functor.slash, functor.argument)

    label = relabel(node.category)
    if label == node.category:
        return node
    if node.token:
        return _leaf(label, node.token.word)
    kept = 1 if node.rule == "fa" else 0 if node.rule == "unary" else 2
    children = (*map(_for_noun, node.children[:kept]), *node.children[kept:])
    return branch(label, node.rule, *children)
