"""Train the supertagger on the Parallel Meaning Bank and on generated sentences.

python -m training.supertagger ../shared/data/entailment/pmb_gold
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import nn

from denota.rte.ccg.chart import best_trees
from denota.rte.ccg.features import SUFFIXES, WIDTH, features, suffix
from denota.rte.ccg.tagger import FORMAT, LAYERS, NAME, WEIGHTS, Tagger, spelling
from training.supertagger import pmb, tags, words
from training.supertagger.sentences import Sentences
from training.supertagger.tags import Tagged

WORD_SIZE, SUFFIX_SIZE, HIDDEN = 48, 12, 96
BATCH_WORDS, LONGEST, BANK_REPEATS, WORD_DROPOUT = 384, 32, 5, 0.1


class Network(nn.Module):
    def __init__(self, vocabulary: int, classes: int) -> None:
        super().__init__()
        self.word = nn.Embedding(vocabulary, WORD_SIZE)
        self.suffix = nn.Embedding(SUFFIXES, SUFFIX_SIZE)
        for embedding in (self.word, self.suffix):
            nn.init.normal_(embedding.weight, std=0.3)
        width = WORD_SIZE + SUFFIX_SIZE + WIDTH
        self.lstm = nn.LSTM(width, HIDDEN, LAYERS, batch_first=True, bidirectional=True)
        self.output = nn.Linear(2 * HIDDEN, classes)

    def forward(self, rows: torch.Tensor, ends: torch.Tensor, rest: torch.Tensor) -> torch.Tensor:
        inputs = torch.cat([self.word(rows), self.suffix(ends), rest], dim=-1)
        return self.output(self.lstm(inputs)[0])

    def arrays(self) -> dict[str, np.ndarray]:
        def both(name: str, layer: int) -> torch.Tensor:
            return torch.stack(
                [getattr(self.lstm, f"{name}_l{layer}{d}") for d in ("", "_reverse")]
            )

        tensors = {"word": self.word.weight, "suffix": self.suffix.weight}
        tensors |= {"output": self.output.weight.T, "output_bias": self.output.bias}
        for layer in range(LAYERS):
            tensors[f"input{layer}"] = both("weight_ih", layer).mT
            tensors[f"hidden{layer}"] = both("weight_hh", layer).mT
            tensors[f"bias{layer}"] = both("bias_ih", layer) + both("bias_hh", layer)
        return {name: one.detach().half().contiguous().numpy() for name, one in tensors.items()}


def derivable(sentence: Tagged) -> bool:
    return bool(best_trees([{tag.removesuffix(NAME): 0.0} for _, tag in sentence], 1, 0))


def generate(generator: Sentences, count: int) -> list[Tagged]:
    sentences: list[Tagged] = []
    while len(sentences) < count:
        sentence = generator.sentence()
        if len(sentence) <= generator.chance.randint(LONGEST // 2, LONGEST):
            sentences.append(sentence)
    return sentences


def batches(sentences: list[Tagged], chance: random.Random) -> list[list[Tagged]]:
    """Sentences of one length go together, so nothing is padded."""
    by_length = defaultdict(list)
    for sentence in chance.sample(sentences, len(sentences)):
        by_length[len(sentence)].append(sentence)
    groups = [
        group[start : start + BATCH_WORDS // length]
        for length, group in by_length.items()
        for start in range(0, len(group), BATCH_WORDS // length)
    ]
    return chance.sample(groups, len(groups))


def train(
    sentences: list[Tagged], vocabulary: list[str], tag_set: list[str], chance: random.Random
) -> Network:
    rows, classes = ({x: n for n, x in enumerate(xs)} for xs in (vocabulary, tag_set))
    network = Network(len(vocabulary), len(tag_set))
    groups = batches(sentences, chance)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 8e-3, len(groups), pct_start=0.08)

    def row(word: str) -> int:
        hidden = word not in words.FUNCTION_WORDS and chance.random() < WORD_DROPOUT
        return 0 if hidden else rows.get(word, 0)

    for step, group in enumerate(groups):
        texts = [[spelling(word) for word, _ in sentence] for sentence in group]
        logits = network(
            torch.tensor([[row(word) for word in text] for text in texts]),
            torch.tensor([[suffix(word) for word in text] for text in texts]),
            torch.from_numpy(np.stack([features(text) for text in texts])),
        )
        gold = torch.tensor([classes[tag] for sentence in group for _, tag in sentence])
        loss = nn.functional.cross_entropy(logits.flatten(0, 1), gold, reduction="sum")
        optimizer.zero_grad()
        (loss / BATCH_WORDS).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        if step % 500 == 0:
            print(f"step {step} of {len(groups)}: loss {loss.item() / len(gold):.3f}", flush=True)
    return network


def allowed_tags(sentences: list[Tagged], vocabulary: list[str], tag_set: list[str]) -> np.ndarray:
    """(words, tags). A function word keeps to its own tags, and others to those of open classes."""
    seen = Counter((spelling(word), tag) for sentence in sentences for word, tag in sentence)
    known = set(vocabulary)
    open_tags = {tag for (word, tag), count in seen.items() if word not in known}
    return np.array([
        [
            (word, tag) in seen or (word not in words.FUNCTION_WORDS and tag in open_tags)
            for tag in tag_set
        ]
        for word in vocabulary
    ])  # fmt: skip


def correct_tags(tagger: Tagger, sentences: list[Tagged]) -> Iterator[bool]:
    for sentence in sentences:
        best = tagger.scores([word for word, _ in sentence]).argmax(axis=1)
        yield from (tagger.tags[n] == tag for n, (_, tag) in zip(best, sentence, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bank", type=Path, help="holds train, dev, eval and test.conll")
    parser.add_argument("--sentences", type=int, default=120_000, help="how many to generate")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)

    bank = [
        s for part in ("train", "dev", "eval") for s in pmb.read(options.bank / f"{part}.conll")
    ]
    names = sorted({word for sentence in bank for word, tag in sentence if tag == tags.PROPER})
    generator = Sentences(options.seed, [n for n in names if n not in words.FUNCTION_WORDS])
    generated = generate(generator, options.sentences)
    tag_set = sorted({tag for sentence in generated for _, tag in sentence})

    def usable(sentences: list[Tagged]) -> list[Tagged]:
        return [s for s in sentences if all(t in tag_set for _, t in s) and derivable(s)]

    bank, held_out = usable(bank), usable(list(pmb.read(options.bank / "test.conll")))
    counts = Counter(spelling(word) for sentence in bank for word, _ in sentence)
    counts = Counter({word: 40 * count for word, count in counts.items()})
    counts.update(word for sentence in generated for word, _ in sentence)
    closed = {word for s in generated for word, _ in s if " " in word} | words.FUNCTION_WORDS
    listed = {w for v in vars(words).values() if isinstance(v, list) for w in map(spelling, v)}
    vocabulary = ["", *sorted({word for word, _ in counts.most_common(1500)} | closed | listed)]
    print(f"{len(bank):,} bank sentences, {len(tag_set)} tags, {len(vocabulary):,} words")

    sentences = bank * BANK_REPEATS + generated
    network = train(sentences, vocabulary, tag_set, random.Random(options.seed))
    allowed = allowed_tags(sentences, vocabulary, tag_set)
    np.savez_compressed(
        options.out, format=FORMAT, tags=tag_set, words=vocabulary, allowed=allowed,
        **network.arrays(),
    )  # fmt: skip
    for name, test in (("the bank's test part", held_out), ("new", generate(generator, 1000))):
        correct = list(correct_tags(Tagger(options.out), test))
        print(f"{name}: {np.mean(correct):.2%} of {len(correct):,} tags, {len(test)} sentences")


if __name__ == "__main__":
    main()
