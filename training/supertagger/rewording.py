"""A caption's tree, reworded so that what was plain in it becomes hard.

"A dog is racing" gives "a dog races", and "a man in a coat walks" gives "a man in a coat walking".
"""

import random

from denota.rte.lexicon.morphology import analyses
from denota.rte.lexicon.words import word_set
from training.supertagger.corrections import is_alive, is_lifeless, lemma
from training.supertagger.schemes import is_finite, is_noun, is_verb
from training.supertagger.treebank import Node
from training.supertagger.words import FUNCTION_WORDS, Lexicon

NEW = -1
"""The place of a word that the caption did not have."""
_FORMS = {"present": 5, "participle": 3, "progressive": 2, "past": 0.6}
_POSTURES = word_set("sit stand lie lay")


class Reworder:
    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)
        self._lexicon = Lexicon(self._chance, [])

    def reword(self, nodes: list[Node]) -> bool:
        """In place. It is false if the caption has no simple main verb, and then it is spoilt."""
        root = next(node for node in nodes if not node.head and node.tag != ",")
        verb = _promoted(root, nodes) if is_noun(root) else root
        subject = verb.first("nsubj") if verb else None
        if not (verb and subject and is_verb(verb)) or verb.word in FUNCTION_WORDS:
            return False
        if verb.tag not in ("VBZ", "VBP", "VBG") or any(one.word == "not" for one in verb.children):
            return False
        helpers = verb.all("aux")
        if [helper.word for helper in helpers] not in ([], ["is"], ["are"]):
            return False
        plural = _is_plural(subject, verb)
        old = "progressive" if helpers else "present" if is_finite(verb) else "participle"
        for helper in helpers:
            _remove(helper, nodes)
        if is_alive(subject) and self._chance.random() < 0.6:
            _unlink(verb, nodes)
        if self._chance.random() < 0.3 and _without_posture(verb, plural):
            return True
        # The grammar cannot join a participle to both of two subjects.
        barred = {old, "participle"} if subject.first("conj") else {old}
        forms = {form: weight for form, weight in _FORMS.items() if form not in barred}
        (new,) = self._chance.choices(list(forms), list(forms.values()))
        return self._retense(verb, new, plural, nodes)

    def _retense(self, verb: Node, form: str, plural: bool, nodes: list[Node]) -> bool:
        verbs = [verb]
        while (second := verbs[-1].first("conj")) and not second.first("nsubj", "aux"):
            verbs.append(second)
        if any(("VB" if verb.tag == "VBP" else verb.tag) not in analyses(v.word) for v in verbs):
            return False
        present, old = "VBP" if plural else "VBZ", verb.tag
        tag = {"present": present, "past": "VBD"}.get(form, "VBG")
        for one in verbs:
            one.tag = old
            one.word, one.tag = self._lexicon.inflect(lemma(one), tag.replace("VBP", "VB")), tag
        if form == "progressive":
            helper = Node(NEW, "are" if plural else "is", present, "aux")
            helper.attach(verb)
            nodes.insert(nodes.index(verb), helper)
            verb.children.sort(key=nodes.index)
        return True


def _promoted(noun: Node, nodes: list[Node]) -> Node | None:
    """The last participle of "a man in a coat walking", as the main verb."""
    last = noun.children[-1] if noun.children else noun
    if last.relation != "acl" or last.tag != "VBG" or nodes[last.span()[0] - 1].tag == ",":
        return None
    last.promote("nsubj")
    return last


def _is_plural(subject: Node, verb: Node) -> bool:
    if is_finite(verb):
        return (verb.first("aux") or verb).tag == "VBP"
    counted = subject.tag == "NNS" or subject.first("conj") is not None
    return counted or any(one.word != "one" for one in subject.all("nummod"))


def _remove(node: Node, nodes: list[Node]) -> None:
    node.attach(None)
    nodes.remove(node)


def _unlink(verb: Node, nodes: list[Node]) -> None:
    """From "sits on a bench and reads" or "while reading" to "sits on a bench reading"."""
    second = verb.children[-1]
    if second.at < verb.at or not is_verb(second) or second.first("nsubj", "aux", "conj"):
        return
    place = nodes.index(second)
    link, noun = nodes[place - 1], nodes[place - 2]
    if not is_lifeless(noun) or link.word not in ("and", "while", ","):
        return
    if second.relation == "conj" and link.head is verb and verb.tag == "VBG" == second.tag:
        second.relation = "advcl"
    if second.relation == "advcl" and second.tag == "VBG":
        _remove(link, nodes)


def _without_posture(verb: Node, plural: bool) -> bool:
    """From "sits on a bench reading" to "is on a bench reading"."""
    later = [child for child in verb.children if child.at > verb.at]
    if lemma(verb) not in _POSTURES or verb.first("conj") or not later[1:]:
        return False
    if later[0].relation != "prep" or not later[0].first("pobj"):
        return False
    verb.word, verb.tag = ("are", "VBP") if plural else ("is", "VBZ")
    later[0].relation = "attr"
    return True
