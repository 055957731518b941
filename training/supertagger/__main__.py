"""Train the supertagger on the English Web Treebank, on spaCy's trees and on generated sentences.

python -m training.supertagger ../shared/data/entailment/ud_ewt trees first.npz

`training.supertagger.label` writes the second folder, and `training.supertagger.refine` makes the
shipped weights of the result.
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
import torch

from denota.rte.ccg.tagger import FORMAT, VECTOR_STEP, VECTORS, Tagger, Vectors, spelling
from denota.rte.ccg.tokens import PAUSES
from training.supertagger import sources
from training.supertagger.corpus import Corpus, collect, repeated
from training.supertagger.examples import Example
from training.supertagger.network import Network, train
from training.supertagger.words import FUNCTION_WORDS

REPEATS = {"treebank": 16, "prose": 4, "captions": 5, "reworded": 4, "generated": 3, "drills": 3}
WORDS = 4000
RAREST_TAG = 6
RAREST_SHARE = 0.001
LEARNING_RATE = 6e-3


def pack_vectors(source: Path, target: Path) -> None:
    """Scaled to a standard deviation of a half, and rounded to multiples of `VECTOR_STEP`."""
    with np.load(source) as file:
        vectors, words = file["vectors"], "\n".join(file["words"]).encode()
    table = np.rint(np.pad(vectors, [(1, 0), (0, 0)]) / (2 * vectors.std() * VECTOR_STEP))
    np.savez_compressed(target, table=table.astype(np.int8), words=np.frombuffer(words, np.uint8))


def inventory(corpus: Corpus) -> tuple[list[str], list[str], np.ndarray]:
    """The words, the tags, and which tags each word may have.

    A function word keeps to its own tags. Others may also have those of the rare words.
    """
    seen = Counter(
        (spelling(word.text), tag)
        for examples in corpus.values()
        for example in examples
        if example.derived
        for word, tag in zip(example.words, example.tags, strict=True)
    )
    of_word: Counter[str] = Counter()
    of_tag: Counter[str] = Counter()
    for (word, tag), count in seen.items():
        of_word[word] += count
        of_tag[tag] += count
    closed = FUNCTION_WORDS | PAUSES | {word for word in of_word if " " in word}
    words = ["", *sorted({word for word, _ in of_word.most_common(WORDS)} | closed & {*of_word})]
    tags = sorted(tag for tag, count in of_tag.items() if count >= RAREST_TAG)
    known = set(words)
    rare = Counter(tag for word, tag in seen if word not in known and word.isalpha())
    allowed = [
        [
            seen[word, tag] > RAREST_SHARE * of_word[word] or (word not in closed and rare[tag] > 2)
            for tag in tags
        ]
        for word in words
    ]
    return words, tags, np.array(allowed)


def fit(corpus: Corpus, seed: int, out: Path) -> None:
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    words, tags, allowed = inventory(corpus)
    vectors = Vectors()
    sentences = repeated(corpus, REPEATS, words, tags, vectors)
    network = Network(len(words), len(tags), vectors)
    train(network, sentences, words, LEARNING_RATE, seed)
    np.savez_compressed(
        out, format=FORMAT, tags=tags, words=words, allowed=allowed, **network.arrays()
    )


def report(tagger: Tagger, examples: list[Example]) -> None:
    tags, heads = [], []
    for example in (example for example in examples if example.derived):
        scores = tagger.scores(example.words)
        tags += list(np.take(tagger.tags, scores.tags.argmax(axis=1)) == example.tags)
        heads += list(scores.heads.argmax(axis=1) == example.heads)[1:]
    print(f"Of {len(tags):,} words: {np.mean(tags):.1%} of tags, {np.mean(heads):.1%} of heads")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path, help="holds train.conllu.xz and dev.conllu.xz")
    parser.add_argument("trees", type=Path, help="holds spaCy's trees and vectors")
    parser.add_argument("out", type=Path, help="the file for the weights")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    pack_vectors(options.trees / "vectors.npz", VECTORS)
    fit(collect(options.treebank, options.trees, options.seed), options.seed, options.out)
    report(Tagger(options.out), sources.gold(options.treebank / "dev.conllu.xz"))


if __name__ == "__main__":
    main()
