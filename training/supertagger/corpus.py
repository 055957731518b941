"""All that the network learns from, and how often it sees each part."""

import random
from collections.abc import Mapping
from pathlib import Path

from denota.rte.ccg.tagger import Tagger, Vectors
from training.supertagger import sources
from training.supertagger.drills import Drills
from training.supertagger.examples import Example
from training.supertagger.network import Encoded, encode

GENERATED = 50_000

Corpus = dict[str, list[Example]]


def collect(treebank: Path, trees: Path, seed: int, tagger: Tagger | None = None) -> Corpus:
    """A `tagger` helps to derive the treebank's sentences that the rules alone cannot."""
    gold = sources.gold(treebank / "train.conllu.xz", tagger)
    captions, reworded = sources.captions(trees, seed)
    return {
        "treebank": gold,
        "prose": sources.labelled(trees / "prose_lg.conllu"),
        "captions": captions,
        "reworded": reworded,
        "generated": sources.generated(GENERATED, seed, gold),
        "drills": list(Drills(captions, gold, seed).examples()),
    }


def repeated(
    corpus: Corpus,
    repeats: Mapping[str, float],
    words: list[str],
    tags: list[str],
    vectors: Vectors,
) -> list[Encoded]:
    """Each part as often as `repeats` says. A fraction takes a sample."""
    sentences: list[Encoded] = []
    for name, examples in corpus.items():
        whole, fraction = divmod(repeats[name], 1)
        sample = random.Random(0).sample(examples, int(fraction * len(examples)))
        sentences += list(encode(examples if whole else [], words, tags, vectors)) * int(whole)
        sentences += encode(sample, words, tags, vectors)
    print(f"{len(tags)} tags, {sum(len(one.ids) for one in sentences):,} words", flush=True)
    return sentences
