"""What a frozen NLI cross-encoder makes of a pair: the states of one of its layers."""

from __future__ import annotations

import os
import threading
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from pydantic import BaseModel

from denota.core.hub import snapshot
from denota.core.settings import NLI_MODEL, Settings
from denota.core.space import Vectors

MAX_TOKENS = 512
BATCH_TOKENS = 768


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

    def states(self, pairs: Sequence[tuple[str, str]], settings: Settings) -> Vectors:
        """A row for each pair: the first token's state, then the mean of all its tokens'."""
        with _running:
            return _load(self, settings).read(pairs)

    def cuts(self, pair: tuple[str, str], settings: Settings) -> bool:
        """Whether the pair is too long to be read to its end."""
        with _running:
            return len(_load(self, settings).tokenizer(*pair)["input_ids"]) > MAX_TOKENS


DEFAULT_READER = Reader(model=f"{NLI_MODEL}@6c749ce3425cd33b46d187e45b92bbf96ee12ec7")
_running = threading.Lock()


class _CrossEncoder:
    def __init__(self, reader: Reader, settings: Settings) -> None:
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer
        from transformers.utils import logging

        logging.set_verbosity_error()
        logging.disable_progress_bar()
        torch.set_num_threads(settings.threads)
        files = snapshot(reader.model, settings)
        self._layer = reader.layer
        self.tokenizer: Any = AutoTokenizer.from_pretrained(files.folder, trust_remote_code=False)
        self._device = "cuda" if settings.device != "cpu" and torch.cuda.is_available() else "cpu"
        network = AutoModelForSequenceClassification.from_pretrained(
            files.folder, dtype=torch.float32, trust_remote_code=False, weights_only=True
        )
        self._network = network.to(self._device).eval()
        for module in self._network.modules():
            if hasattr(module, "disentangled_attention_bias") and module.relative_attention:
                module.register_forward_pre_hook(_drop_unreached_positions, with_kwargs=True)

    def read(self, pairs: Sequence[tuple[str, str]]) -> Vectors:
        first, second = map(list, zip(*pairs, strict=True))
        tokens = self.tokenizer(first, second, truncation=True, max_length=MAX_TOKENS)
        # Pairs of one length need no padding.
        by_length = defaultdict(list)
        for row, ids in enumerate(tokens["input_ids"]):
            by_length[len(ids)].append(row)
        read: dict[int, Vectors] = {}
        for length, rows in by_length.items():
            for start in range(0, len(rows), size := max(1, BATCH_TOKENS // length)):
                batch = rows[start : start + size]
                inputs = {name: [ids[row] for row in batch] for name, ids in tokens.items()}
                read.update(zip(batch, self._forward(inputs), strict=True))
        return np.array([read[row] for row in range(len(pairs))])

    def _forward(self, inputs: dict[str, list[list[int]]]) -> Vectors:
        import torch

        with torch.inference_mode():
            tensors = {name: torch.tensor(ids, device=self._device) for name, ids in inputs.items()}
            states = self._network(**tensors, output_hidden_states=True).hidden_states[self._layer]
            return torch.cat([states[:, 0], states.mean(dim=1)], dim=1).cpu().numpy()


_load = lru_cache(maxsize=2)(_CrossEncoder)


def _drop_unreached_positions(
    attention: Any, arguments: tuple[Any, ...], options: dict[str, Any]
) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """DeBERTa projects all its relative positions in every layer, which for one short pair is
    most of the work. A pair of n tokens looks up only those within n of the middle.
    """
    table = options["rel_embeddings"]
    middle = len(table) // 2
    attention.pos_ebd_size = reach = min(middle, arguments[0].shape[1])
    return arguments, options | {"rel_embeddings": table[middle - reach : middle + reach]}
