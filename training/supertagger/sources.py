"""The sentences that the parser learns from."""

import random
from collections.abc import Callable, Iterator
from pathlib import Path

from denota.rte.ccg.tokens import Word, read_words
from denota.rte.lexicon.morphology import analyses
from training.supertagger import treebank
from training.supertagger.examples import Example, from_tags, from_tree
from training.supertagger.schemes import from_spacy, from_universal, is_finite
from training.supertagger.sentences import Sentences
from training.supertagger.treebank import Node
from training.supertagger.words import FUNCTION_WORDS, Lexicon

LONGEST = 60
LONGEST_GENERATED = 26
_Sentence = tuple[list[Word], list[Node]]


def gold(path: Path) -> list[Example]:
    """A sentence that the grammar cannot derive still teaches tags."""
    return [from_tree(*sentence) for sentence in _read(path, from_universal)]


def labelled(path: Path, clauses_only: bool) -> list[Example]:
    """Where the smaller model finds no subject and verb, it has often missed them."""
    kept = (one for one in _read(path, from_spacy) if not clauses_only or _main_verb(one[1]))
    return [example for sentence in kept if (example := from_tree(*sentence)).derived]


def reworded(path: Path, seed: int) -> list[Example]:
    """Captions in another tense. The easy "a dog is racing" gives the hard "a dog races"."""
    chance = random.Random(seed)
    lexicon = Lexicon(chance, [])
    examples = []
    for words, nodes in _read(path, from_spacy):
        verb = _main_verb(nodes)
        if verb and _retense(verb, nodes, lexicon, chance):
            kept = [Word(n.word, n.at in range(len(words)) and words[n.at].capital) for n in nodes]
            for at, node in enumerate(nodes):
                node.at = at
            examples.append(from_tree(kept, nodes))
    return [example for example in examples if example.derived]


def generated(count: int, seed: int, real: list[Example]) -> list[Example]:
    """Quantifiers, negation and comparison are rare in real text, and proofs depend on them."""
    names = {
        word.text
        for example in real
        for word, tag in zip(example.words, example.tags, strict=True)
        if tag == "N#name" and word.text.isalpha() and word.text not in FUNCTION_WORDS
    }
    rare = [name for name in names if sum(one.uses for one in analyses(name).values()) < 2]
    generator = Sentences(seed, sorted(rare))
    examples: list[Example] = []
    while len(examples) < count:
        sentence = generator.sentence()
        if len(sentence) <= generator.chance.randint(LONGEST_GENERATED // 3, LONGEST_GENERATED):
            examples.append(from_tags(sentence, capitals=True))
    return examples


def _read(path: Path, convert: Callable[[list[Node]], None]) -> Iterator[_Sentence]:
    for text, theirs in treebank.read(path):
        words = read_words(text)
        if "?" not in text and 1 < len(words) <= LONGEST:
            convert(theirs)
            if nodes := treebank.align(theirs, words):
                yield words, nodes


def _main_verb(nodes: list[Node]) -> Node | None:
    roots = (node for node in nodes if not node.head and node.first("nsubj", "expl"))
    return next(filter(is_finite, roots), None)


def _retense(verb: Node, nodes: list[Node], lexicon: Lexicon, chance: random.Random) -> bool:
    """Turn "is riding" into "rides", "rode" or "riding", and "rides" into "is riding"."""
    verbs, helpers = [verb], verb.all("aux")
    while (second := verbs[-1].first("conj")) and not second.first("nsubj", "aux"):
        verbs.append(second)
    form = "VB" if verb.tag == "VBP" else verb.tag
    if verb.word in FUNCTION_WORDS or any(form not in analyses(one.word) for one in verbs):
        return False
    if verb.tag == "VBG" and [helper.word for helper in helpers] in (["is"], ["are"]):
        tag = chance.choice([helpers[0].tag] * 5 + ["VBG"] * 2 + ["VBD"])
        if "not" in (child.word for child in verb.children):
            return False
        helpers[0].attach(None)
        nodes.remove(helpers[0])
    elif verb.tag in ("VBZ", "VBP") and not helpers and chance.random() < 0.4:
        helper = Node(-1, "is" if verb.tag == "VBZ" else "are", verb.tag, "aux")
        helper.attach(verb)
        nodes.insert(nodes.index(verb), helper)
        verb.children.sort(key=nodes.index)
        tag = "VBG"
    else:
        return False
    for one in verbs:
        lemma = analyses(one.word)[form].lemma
        one.word, one.tag = lexicon.inflect(lemma, "VB" if tag == "VBP" else tag), tag
    return True
