"""What a frozen NLI cross-encoder makes of a pair: its own scores, and one layer's states."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from denota.core.hub import snapshot
from denota.core.recent import Recent
from denota.core.settings import NLI_MODEL, Settings
from denota.core.space import Vectors
from denota.rte.problem import LABELS

if TYPE_CHECKING:
    from torch import nn

MAX_TOKENS = 512
BATCH_TOKENS = {"cpu": 640, "cuda": 16_384}
GRAPH_VERSION = 1
"""Compiled networks are cached under this, so it goes up whenever `networks.py` changes."""

TextPair = tuple[str, str]


class Outputs(NamedTuple):
    """A row for each pair."""

    logits: Vectors
    """In the order of `LABELS`. All are zero if the model's labels are not those three."""
    states: Vectors
    """The first token's state, then the mean of all the tokens'."""
    cut: NDArray[np.bool_]
    """Whether the pair was too long to be read to its end."""


Read = Callable[[Sequence[TextPair]], Outputs]


class Reader(BaseModel, frozen=True):
    """`model` is `NAME@REVISION` or a folder. `layer` counts from the end, as Python does.

    The last layer is given over to the model's own labels, and the one before it keeps more.
    """

    model: str
    layer: int = -2

    @classmethod
    def pinned(cls, model: str, settings: Settings) -> Reader:
        files = snapshot(model, settings)
        local = os.path.isdir(model)
        return cls(model=str(files.folder) if local else f"{model.split('@')[0]}@{files.revision}")

    def read(self, pairs: Sequence[TextPair], settings: Settings) -> Outputs:
        """The first call fetches and compiles the model. Later ones may run side by side."""
        key = self, settings.cache_dir, settings.device, settings.threads
        return _loaded.get(key, lambda: _CrossEncoder(self, settings)).read(pairs)


DEFAULT_READER = Reader(model=f"{NLI_MODEL}@6c749ce3425cd33b46d187e45b92bbf96ee12ec7")


class _CrossEncoder:
    def __init__(self, reader: Reader, settings: Settings) -> None:
        from tokenizers import Tokenizer

        from denota.embedder import TunedNetwork

        files = snapshot(reader.model, settings)
        config = files.config()
        if (saved := files.folder / "tokenizer.json").exists():
            self._tokenizer: Any = Tokenizer.from_file(str(saved))
        else:
            from transformers import AutoTokenizer

            made = AutoTokenizer.from_pretrained(files.folder, trust_remote_code=False)
            self._tokenizer = made.backend_tokenizer
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._padding = config.get("pad_token_id") or 0
        self._has_segments = config.get("type_vocab_size", 0) > 1
        names = {name.lower(): int(at) for at, name in config.get("id2label", {}).items()}
        self._columns = [names[label] for label in LABELS] if {*LABELS} <= {*names} else None

        def build() -> nn.Module:
            from denota.rte.classifier.networks import load_network

            return load_network(files.folder, reader.layer, settings)

        pairs = [("A dog runs.", "It moves."), ("Two men talk in a park. " * 30, "Nobody is out.")]
        examples = [self._feed(self._tokenizer.encode_batch(some)) for some in (pairs, pairs[:1])]
        key = f"cross-encoder {GRAPH_VERSION} {files.revision} {reader.layer}"
        name = reader.model.partition("@")[0]
        self._network = TunedNetwork(key, build, examples, settings, name=name, batched=True)

    def read(self, pairs: Sequence[TextPair]) -> Outputs:
        distinct = {pair: self._tokenizer.encode(*pair) for pair in dict.fromkeys(pairs)}
        ordered = sorted(distinct, key=lambda pair: len(distinct[pair]))
        batches = _batches([distinct[pair] for pair in ordered], BATCH_TOKENS[self._network.device])
        results = self._network.run(list(map(self._feed, batches)))
        row = {pair: number for number, pair in enumerate(ordered)}
        rows = [row[pair] for pair in pairs]
        logits, states = (np.concatenate(part)[rows] for part in zip(*results, strict=True))
        return Outputs(
            logits[:, self._columns] if self._columns else np.zeros((len(pairs), 3), np.float32),
            states,
            np.array([bool(distinct[pair].overflowing) for pair in pairs]),
        )

    def _feed(self, encodings: Sequence[Any]) -> dict[str, NDArray[np.int64]]:
        length = max(map(len, encodings))

        def padded(field: str, value: int = 0) -> NDArray[np.int64]:
            rows = [getattr(one, field) + [value] * (length - len(one)) for one in encodings]
            return np.array(rows, np.int64)

        feed = {
            "input_ids": padded("ids", self._padding),
            "attention_mask": padded("attention_mask"),
        }
        return feed | ({"token_type_ids": padded("type_ids")} if self._has_segments else {})


_loaded = Recent[_CrossEncoder](capacity=2)


def _batches(encodings: Sequence[Any], tokens: int) -> Iterator[Sequence[Any]]:
    """Runs of the encodings, which go from short to long, that hold so many tokens when padded."""
    start = 0
    for stop, encoding in enumerate(encodings):
        if stop > start and (stop - start + 1) * len(encoding) > tokens:
            yield encodings[start:stop]
            start = stop
    yield encodings[start:]
