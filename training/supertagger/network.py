"""The network in PyTorch, and its training."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from denota.rte.ccg.features import SUFFIXES, WIDTH, features, suffix
from denota.rte.ccg.tagger import IMPOSSIBLE, LAYERS, VECTOR_STEP, Vectors, spelling
from training.supertagger.examples import UNKNOWN, Example
from training.supertagger.words import FUNCTION_WORDS

WORD_SIZE = 40
SUFFIX_SIZE = 16
HIDDEN = 160
ARC_SIZE = 128
DISTANCES = 16
BATCH_WORDS = 768
DROPOUT = 0.15
WORD_DROPOUT = 0.1
VECTOR_DROPOUT = 0.03
LOWER_CASE = 0.12
LABEL_SMOOTHING = 0.002


class Network(nn.Module):
    def __init__(self, vocabulary: int, classes: int, vectors: Vectors) -> None:
        super().__init__()
        self.vectors = torch.from_numpy(vectors.table * VECTOR_STEP)
        self.word = nn.Embedding(vocabulary, WORD_SIZE)
        self.suffix = nn.Embedding(SUFFIXES, SUFFIX_SIZE)
        for embedding in (self.word, self.suffix):
            nn.init.normal_(embedding.weight, std=0.2)
        width = WORD_SIZE + SUFFIX_SIZE + self.vectors.shape[1] + WIDTH
        self.lstm = nn.LSTM(
            width, HIDDEN, LAYERS, batch_first=True, bidirectional=True, dropout=DROPOUT
        )
        self.dropout = nn.Dropout(DROPOUT)
        self.output = nn.Linear(2 * HIDDEN, classes)
        self.ends = nn.Linear(2 * HIDDEN, 2 * ARC_SIZE)
        self.arc = nn.Parameter(torch.randn(ARC_SIZE, ARC_SIZE) / ARC_SIZE)
        self.distance = nn.Parameter(-torch.arange(DISTANCES).log1p())

    def forward(self, ids: torch.Tensor, rest: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """`ids` is (sentences, words, 3): the rows of each word, its ending and its vector."""
        words, endings, vectors = ids.unbind(-1)
        inputs = [self.word(words), self.suffix(endings), self.vectors[vectors], rest]
        states = self.dropout(self.lstm(self.dropout(torch.cat(inputs, dim=-1)))[0])
        dependents, heads = self.ends(states).relu().chunk(2, dim=-1)
        places = torch.arange(ids.shape[1])
        gaps = places[:, None] - places
        arcs = dependents @ self.arc @ heads.mT + self.distance[gaps.clamp(0, DISTANCES - 1)]
        return self.output(states), arcs.masked_fill(gaps <= 0, float(IMPOSSIBLE))

    def load(self, arrays: dict[str, np.ndarray]) -> None:
        """The reverse of `arrays`."""
        state = {"word.weight": arrays["word"], "suffix.weight": arrays["suffix"]}
        state |= {"arc": arrays["arc"], "distance": arrays["distance"]}
        for name in ("output", "ends"):
            state |= {f"{name}.weight": arrays[name].T, f"{name}.bias": arrays[f"{name}_bias"]}
        for layer, (side, ending) in product(range(LAYERS), enumerate(("", "_reverse"))):
            state[f"lstm.weight_ih_l{layer}{ending}"] = arrays[f"input{layer}"][side].T
            state[f"lstm.weight_hh_l{layer}{ending}"] = arrays[f"hidden{layer}"][side].T
            state[f"lstm.bias_ih_l{layer}{ending}"] = arrays[f"bias{layer}"][side]
            state[f"lstm.bias_hh_l{layer}{ending}"] = np.zeros(4 * HIDDEN)
        self.load_state_dict({name: torch.tensor(array) for name, array in state.items()})

    def arrays(self) -> dict[str, np.ndarray]:
        def both(name: str, layer: int) -> torch.Tensor:
            return torch.stack(
                [getattr(self.lstm, f"{name}_l{layer}{d}") for d in ("", "_reverse")]
            )

        tensors = {"word": self.word.weight, "suffix": self.suffix.weight}
        tensors |= {"output": self.output.weight.T, "output_bias": self.output.bias}
        tensors |= {"ends": self.ends.weight.T, "ends_bias": self.ends.bias}
        tensors |= {"arc": self.arc, "distance": self.distance}
        for layer in range(LAYERS):
            tensors[f"input{layer}"] = both("weight_ih", layer).mT
            tensors[f"hidden{layer}"] = both("weight_hh", layer).mT
            tensors[f"bias{layer}"] = both("bias_ih", layer) + both("bias_hh", layer)
        return {name: one.detach().half().contiguous().numpy() for name, one in tensors.items()}


class Encoded(NamedTuple):
    """A sentence's arrays. Each row of `answers` has a tag and a head, or UNKNOWN."""

    ids: np.ndarray
    rest: np.ndarray
    answers: np.ndarray


def encode(
    examples: list[Example], vocabulary: list[str], tags: list[str], vectors: Vectors
) -> Iterator[Encoded]:
    rows, classes = ({x: n for n, x in enumerate(xs)} for xs in (vocabulary, tags))
    for example in examples:
        texts = [spelling(word.text) for word in example.words]
        yield Encoded(
            np.array([(rows.get(text, 0), suffix(text), vectors.row(text)) for text in texts]),
            features(example.words),
            np.array([[classes.get(tag, UNKNOWN) for tag in example.tags], example.heads]).T,
        )


def train(
    network: Network,
    sentences: list[Encoded],
    vocabulary: list[str],
    rate: float,
    seed: int,
) -> None:
    """One pass. Words are hidden at random, so that the network learns to read unknown ones."""
    groups = _batches(sentences, random.Random(seed))
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.04, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, rate, len(groups), pct_start=0.05, anneal_strategy="linear"
    )
    hideable = torch.tensor([word not in FUNCTION_WORDS for word in vocabulary])
    recent = 0.0
    for step, group in enumerate(groups, 1):
        ids, rest, answers = (torch.from_numpy(np.stack(one)) for one in zip(*group, strict=True))
        luck = torch.where(hideable[ids[..., 0]], torch.rand(ids.shape[:2]), 1)
        ids[..., 0] *= luck > WORD_DROPOUT
        ids[..., 2] *= luck > VECTOR_DROPOUT
        rest[..., -1] *= torch.rand(len(group), 1) > LOWER_CASE
        tags, arcs = network(ids, rest)
        loss = _loss(tags, answers[..., 0], LABEL_SMOOTHING) + _loss(arcs, answers[..., 1], 0)
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        recent += loss.item()
        if step % 500 == 0:
            print(f"step {step} of {len(groups)}: loss {recent / 500:.3f}", flush=True)
            recent = 0.0


def _loss(logits: torch.Tensor, answers: torch.Tensor, smoothing: float) -> torch.Tensor:
    total = nn.functional.cross_entropy(
        logits.flatten(0, 1), answers.flatten(),
        ignore_index=UNKNOWN, reduction="sum", label_smoothing=smoothing,
    )  # fmt: skip
    return total / BATCH_WORDS


def _batches(sentences: list[Encoded], chance: random.Random) -> list[list[Encoded]]:
    """Sentences of one length go together, so nothing is padded."""
    by_length = defaultdict(list)
    for sentence in chance.sample(sentences, len(sentences)):
        by_length[len(sentence.ids)].append(sentence)
    groups = [
        group[start : start + BATCH_WORDS // length]
        for length, group in by_length.items()
        for start in range(0, len(group), BATCH_WORDS // length)
    ]
    return chance.sample(groups, len(groups))
