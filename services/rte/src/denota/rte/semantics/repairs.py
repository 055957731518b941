"""Attachments that the parser makes too low, however sure of them it is."""

from collections.abc import Iterator
from dataclasses import replace

from denota.rte.ccg.category import AFTER_NOUN
from denota.rte.ccg.derivation import Derivation, branch, numbered
from denota.rte.lexicon import kinds
from denota.rte.lexicon.senses import is_mostly
from denota.rte.lexicon.wordnet import MOTION
from denota.rte.semantics.dependencies import Dependencies
from denota.rte.semantics.facts import modifiers, nouns, verbs
from denota.rte.semantics.word import Word

_DONE_TOGETHER = ("sit", "stand", "play", "pose", "talk")


def repaired(root: Derivation, links: Dependencies) -> Derivation:
    """The derivation with a phrase moved up to its true host, or the same one if none needs it."""

    def visit(node: Derivation) -> Derivation:
        if node.category in ("N", "NP") and node.rule in ("coord", "ba"):
            host = links.head(node)
            for phrase in _last_modifiers(node.children[-1]):
                word = links.head(phrase)
                if _is_shared(word, host, node) or (node.category == "N" and _is_stray(word, host)):
                    kind = node.category
                    modifier = phrase if kind == "N" else branch(r"NP\NP", "unary", phrase)
                    return branch(kind, "ba", _without(node, phrase), modifier)
        if node is root and (free := _after_an_aside(node, links)):
            return branch("NP", "ba", _without(node, free), branch(r"NP\NP", "unary", free))
        children = tuple(map(visit, node.children))
        same = all(new is old for new, old in zip(children, node.children, strict=True))
        return node if same else replace(node, children=children)

    tree = visit(root)
    return root if tree is root else numbered(tree)


def _last_modifiers(node: Derivation) -> Iterator[Derivation]:
    """The phrases that follow a noun and reach to the end of this one, the longest first."""
    while node.children:
        if node.rule == "ba" and node.children[1].category == AFTER_NOUN:
            yield node.children[1]
        node = node.children[-1]


def _after_an_aside(caption: Derivation, links: Dependencies) -> Derivation | None:
    """The "walking" of "three women, two with hats, walking", which the second comma sets free."""
    last = caption.children[-1] if caption.category == "NP" and caption.rule == "ba" else None
    if not last or last.category != r"NP\NP" or links.head(last).token.word != ",":
        return None
    for phrase in _last_modifiers(last):
        set_off = "," in (links.words[phrase.start].lemma, links.words[phrase.start - 1].lemma)
        if set_off and links.head(phrase).token.pos == "VBG":
            return phrase if nouns.is_alive(links.head(caption)) else None
    return None


def _is_shared(word: Word, first: Word, node: Derivation) -> bool:
    """The "dancing" of "a man and woman dancing". Two who share an article share that too."""
    last = word.head
    if node.rule != "coord" or not last or last is first or last not in first.conjuncts:
        return False
    if not all(map(nouns.is_alive, first.conjuncts)):
        return False
    own = [one for one in {*first.modifiers} - {*last.modifiers} if one.position > first.position]
    one_article = first.determiner and last.determiner in (None, first.determiner)
    if one_article and not nouns.plural(last):
        if own:
            return False
    elif not _is_a_cast(first, word) or not all(
        _is_dress(one) or one.lemma == "with" for one in own
    ):
        return False
    if _is_dress(word) or word in first.modifiers:
        return False
    # In "a man and woman holding a baby", the baby may be only hers.
    activity = word.token.pos == "VBG" and (not word.object or nouns.bare(word.object))
    place = word.object if word.is_preposition and word.is_a("spatial") else None
    return activity or bool(place and (modifiers.is_setting(word) or _are_seats(place)))


def _are_seats(noun: Word) -> bool:
    return nouns.plural(noun) and (noun.is_a("place") or is_mostly(noun.key, "seat", "n"))


def _is_a_cast(first: Word, phrase: Word) -> bool:
    """Whether a caption with no verb lists equals who may well do it together.

    "A boy and a girl playing" does, but not "a man and a baby crying".
    """
    alike = len({one.lemma for one in first.conjuncts}) == 1
    plain = all(one.is_a("plain") for one in first.conjuncts)
    equals = alike or plain or all(nouns.plural(one) for one in first.conjuncts)
    moves = kinds.verb_topic(phrase.key) == MOTION or phrase.lemma in _DONE_TOGETHER
    peers = any(
        all(is_mostly(one.key, age, "n") for one in first.conjuncts) for age in ("adult", "child")
    )
    shared = moves or phrase.is_preposition or (peers and not first.modifiers[1:])
    return first.role == "root" and equals and shared


def _is_stray(word: Word, wearer: Word) -> bool:
    """The "walking" of "a woman in a dark coat walking"."""
    link = word.head.head if word.head else None
    worn = link and link.head is wearer and _is_dress(link)
    stray = verbs.misplaced(word) or word.lemma == "who"
    return bool(worn and nouns.is_alive(wearer) and stray)


def _is_dress(word: Word) -> bool:
    """Whether it is "in red", "wearing a hat" or the like."""
    noun = word.object
    return bool(noun and (noun.is_a("worn") or kinds.is_colour(noun.key)))


def _without(node: Derivation, phrase: Derivation) -> Derivation:
    *rest, last = node.children
    return rest[0] if last is phrase else replace(node, children=(*rest, _without(last, phrase)))
