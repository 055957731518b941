"""The sentences that the parser learns from."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from denota.rte.ccg.tagger import Tagger
from denota.rte.ccg.tokens import Word, read_words
from denota.rte.lexicon.morphology import analyses
from training.supertagger import treebank
from training.supertagger.corrections import Corrector
from training.supertagger.examples import Example, from_tags, from_tree
from training.supertagger.pieces import is_activity
from training.supertagger.rewording import NEW, Reworder
from training.supertagger.schemes import for_ccg, from_spacy, from_universal, is_clause
from training.supertagger.sentences import Sentences
from training.supertagger.tags import MODIFIER, PREVERB
from training.supertagger.treebank import Node
from training.supertagger.words import FUNCTION_WORDS

LONGEST = 60
LONGEST_GENERATED = 26
HELD_OUT = 30
"""One caption in so many is kept for scoring."""
_Sentence = tuple[list[Word], list[Node]]


def gold(path: Path, tagger: Tagger | None = None) -> list[Example]:
    """A sentence that the grammar cannot derive still teaches tags."""
    return [from_tree(*sentence, tagger) for sentence in _read(path, from_universal)]


def labelled(path: Path) -> list[Example]:
    """Where the smaller model finds no subject and verb, it has often missed them."""
    return _derived(one for one in _read(path, from_spacy) if is_clause(one[1]))


def captions(trees: Path, seed: int, held_out: bool = False) -> tuple[list[Example], list[Example]]:
    """The corrected captions, and those in other words."""
    sentences = list(_read(trees / "captions_trf.conllu", from_spacy))
    sentences += (
        one for one in _read(trees / "captions_lg.conllu", from_spacy) if is_clause(one[1])
    )
    for _, nodes in sentences:
        for_ccg(nodes)
    corrector, reworder = Corrector([nodes for _, nodes in sentences]), Reworder(seed)
    plain, reworded = [], []
    for number, (words, nodes) in enumerate(sentences):
        if (number % HELD_OUT == 0) != held_out:
            continue
        corrector.correct(nodes)
        example = from_tree(words, nodes)
        if not example.derived or _is_doubtful(example):
            continue
        plain.append(example)
        if reworder.reword(nodes):
            kept = [Word(node.word, node.at != NEW and words[node.at].capital) for node in nodes]
            for at, node in enumerate(nodes):
                node.at = at
            reworded += _derived([(kept, nodes)])
    return plain, reworded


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


def _derived(sentences: Iterable[_Sentence]) -> list[Example]:
    return [example for sentence in sentences if (example := from_tree(*sentence)).derived]


def _is_doubtful(example: Example) -> bool:
    """spaCy often finds a false modifier in "a shirt and brown shorts" and "is rock climbing"."""
    texts = [word.text for word in example.words]
    for at in range(1, len(texts) - 1):
        unlike = example.tags[at : at + 3] == [MODIFIER, "conj", MODIFIER]
        if unlike and "JJ" not in analyses(texts[at]):
            return True
        if is_activity(*texts[at - 1 : at + 2]) and example.tags[at] != PREVERB:
            return True
    return False
