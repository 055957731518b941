"""Rules that mend spaCy's usual faults on captions, by who can do what and who can wear what."""

from collections import Counter
from collections.abc import Iterator

from denota.rte.lexicon import kinds
from denota.rte.lexicon.classes import classes_of
from denota.rte.lexicon.morphology import analyses, commonest_form
from denota.rte.lexicon.wordnet import BODY, GROUP
from denota.rte.lexicon.words import word_set
from training.supertagger.schemes import is_noun, is_verb
from training.supertagger.treebank import Node

AGENTIVE_SHARE = 0.8
_PEOPLE = word_set("he she they someone somebody one other others another couple people")


class Corrector:
    """It learns from the captions which verbs have a living subject."""

    def __init__(self, sentences: list[list[Node]]) -> None:
        uses: Counter[str] = Counter()
        alive: Counter[str] = Counter()
        for verb in (node for nodes in sentences for node in nodes if is_verb(node)):
            if doer := verb.head if verb.relation == "acl" else verb.first("nsubj"):
                uses[lemma(verb)] += 1
                alive[lemma(verb)] += is_alive(doer)
        self._agentive = {verb for verb in uses if alive[verb] >= AGENTIVE_SHARE * uses[verb]}

    def correct(self, nodes: list[Node]) -> None:
        for step in (_name, _dress, self._participle):
            for node in nodes:
                step(node)

    def _participle(self, verb: Node) -> None:
        """In "a man in a coat walking" and "sits on a bench reading", the man does it."""
        noun = verb.head
        if not (noun and verb.tag == "VBG" and verb.relation == "acl" and is_lifeless(noun)):
            return
        if lemma(verb) not in self._agentive or _may_be_its_own(verb, noun):
            return
        for host in _hosts(verb):
            if is_noun(host) and is_alive(host) and host.relation != "conj":
                verb.attach(host, "acl")
                return
            subject = host.first("nsubj")
            if subject and is_alive(subject):
                verb.attach(host, "advcl")
                return


def lemma(node: Node) -> str:
    forms = analyses(node.word)
    form = forms.get({"VBP": "VB", "VBN": "VBD", "NNP": "NN"}.get(node.tag, node.tag))
    return form.lemma if form else node.word


def is_alive(noun: Node) -> bool:
    """Also of "a group of men"."""
    members = [of.first("pobj") for of in noun.all("prep") if of.word == "of"]
    if members and members[0] and kinds.main_topic(lemma(noun)) == GROUP:
        return is_alive(members[0])
    return noun.word in _PEOPLE or (kinds.is_animate(lemma(noun)) and not _is_worn(noun))


def is_lifeless(noun: Node) -> bool:
    thing = kinds.is_thing(lemma(noun)) and kinds.main_topic(lemma(noun)) != GROUP
    return is_noun(noun) and not is_alive(noun) and (thing or _is_worn(noun))


def _is_worn(noun: Node) -> bool:
    return "worn" in classes_of(lemma(noun), "n") or kinds.is_colour(noun.word)


def _may_be_its_own(verb: Node, noun: Node) -> bool:
    """As in "his arm holding a rope", "runs with a kite flying" and "a cup sitting near him"."""
    link = next((one for one in _hosts(verb) if one.relation == "prep"), None)
    absolute = link and link.word == "with" and link.head and is_verb(link.head)
    pronoun = any(part.word in ("it", "them", "him") for part in verb.subtree())
    return not _is_worn(noun) and bool(absolute or pronoun or kinds.main_topic(lemma(noun)) == BODY)


def _hosts(node: Node) -> Iterator[Node]:
    """The words above it that it could join without crossing a phrase, the nearest first."""
    end, below = node.span()[1], node
    while below.head and below.head.at < below.at:
        yield below.head
        if below.head.span()[1] > end:
            return
        below = below.head


def _name(node: Node) -> None:
    """spaCy takes "frisbee" and "german shepherd" for names."""
    form = commonest_form(node.word)
    if node.tag == "NNP" and form in ("NN", "NNS", "JJ") and analyses(node.word)[form].uses:
        node.tag = "NNS" if form == "NNS" else "NN"


def _dress(node: Node) -> None:
    """In "hugs a girl in a dress", the girl wears it."""
    noun, head = node.first("pobj"), node.head
    if not (node.word == "in" and node.relation == "prep" and noun and head and _is_worn(noun)):
        return
    for before in head.subtree():
        if before.at == node.at - 1 and before.tag.startswith("NN") and is_alive(before):
            node.attach(before)
