"""The second stage of training, in which the first helps to derive more of the treebank.

python -m training.supertagger.refine ../shared/data/entailment/ud_ewt trees first.npz
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from denota.rte.ccg.tagger import WEIGHTS, Tagger, Vectors, spelling
from training.supertagger.corpus import Corpus, collect, repeated
from training.supertagger.logic_drills import LogicDrills
from training.supertagger.network import Network, train

LEARNING_RATE = 1.5e-3
REPEATS = {
    "treebank": 2, "prose": 0.5, "captions": 0.6, "reworded": 0.4, "generated": 0.7, "drills": 0.5,
    "logic": 2,
}  # fmt: skip


def refine(first: Path, corpus: Corpus, seed: int, out: Path) -> None:
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    corpus = corpus | {"logic": list(LogicDrills(seed).examples())}
    with np.load(first) as file:
        arrays = dict(file)
    words, tags, vectors = arrays["words"].tolist(), arrays["tags"].tolist(), Vectors()
    rows = {word: row for row, word in enumerate(words)}
    for example in corpus["logic"]:
        for word, tag in zip(example.words, example.tags, strict=True):
            if tag in tags:
                arrays["allowed"][rows.get(spelling(word.text), 0), tags.index(tag)] = True
    network = Network(len(words), len(tags), vectors)
    network.load(arrays)
    train(network, repeated(corpus, REPEATS, words, tags, vectors), words, LEARNING_RATE, seed)
    np.savez_compressed(out, **arrays | network.arrays())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path, help="holds train.conllu.xz")
    parser.add_argument("trees", type=Path, help="holds spaCy's trees")
    parser.add_argument("first", type=Path, help="the weights of the first stage")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    corpus = collect(options.treebank, options.trees, options.seed, Tagger(options.first))
    refine(options.first, corpus, options.seed, options.out)


if __name__ == "__main__":
    main()
