"""The second stage of training: teach the drills, and keep the network's other answers.

python -m training.supertagger.refine ../shared/data/entailment/ud_ewt trees first.npz
"""

import argparse
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch

from denota.rte.ccg.tagger import WEIGHTS, Vectors, spelling
from denota.rte.lexicon.morphology import analyses
from training.supertagger import sources
from training.supertagger.drills import Drills
from training.supertagger.examples import UNKNOWN, Example
from training.supertagger.network import Network, encode, train
from training.supertagger.tags import MODIFIER

LEARNING_RATE = 1.5e-3
GENERATED = 14_000


def refine(first: Path, drills: list[Example], others: list[Example], seed: int, out: Path) -> None:
    """Of the other sentences, the network learns the scores that it gave them before."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    with np.load(first) as file:
        arrays = dict(file)
    words, tags, vectors = arrays["words"].tolist(), arrays["tags"].tolist(), Vectors()
    rows = {word: row for row, word in enumerate(words)}
    for example in drills:
        for word, tag in zip(example.words, example.tags, strict=True):
            if tag in tags:
                arrays["allowed"][rows.get(spelling(word.text), 0), tags.index(tag)] = True
    network = Network(len(words), len(tags), vectors)
    network.load(arrays)
    blank = [Example(one, [""] * len(one), [UNKNOWN] * len(one)) for one, _, _ in others]
    sentences = list(encode(drills + blank, words, tags, vectors))
    train(network, sentences, words, LEARNING_RATE, seed, anchor=deepcopy(network))
    np.savez_compressed(out, **arrays | network.arrays())


def collect(treebank: Path, trees: Path, seed: int) -> tuple[list[Example], list[Example]]:
    """The drills, and the other sentences."""
    gold = sources.gold(treebank / "train.conllu.xz")
    careful = trees / "captions_trf.conllu"
    captions = sources.labelled(careful, clauses_only=False) + sources.reworded(careful, seed)
    captions += sources.labelled(trees / "captions_lg.conllu", clauses_only=True)
    captions = [example for example in captions if not _is_doubtful(example)]
    others = gold + captions + sources.generated(GENERATED, seed, gold)
    return list(Drills(captions, gold, seed).examples()), others


def _is_doubtful(example: Example) -> bool:
    """spaCy often finds a false modifier in "a shirt and brown shorts" and "is rock climbing"."""
    texts = [word.text for word in example.words]
    for at in range(1, len(texts) - 1):
        unlike = example.tags[at : at + 3] == [MODIFIER, "conj", MODIFIER]
        activity = texts[at - 1] in ("is", "are") and "VBG" in analyses(texts[at + 1])
        if (unlike and "JJ" not in analyses(texts[at])) or (
            activity and "NN" in analyses(texts[at])
        ):
            return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path, help="holds train.conllu.xz")
    parser.add_argument("trees", type=Path, help="holds spaCy's trees")
    parser.add_argument("first", type=Path, help="the weights of the first stage")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    drills, others = collect(options.treebank, options.trees, options.seed)
    refine(options.first, drills, others, options.seed, options.out)


if __name__ == "__main__":
    main()
