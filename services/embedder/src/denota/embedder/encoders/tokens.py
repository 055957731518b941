"""Texts as a language model's tokens, and batches of them as its input."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from denota.embedder.encoders.base import Reduce
from denota.embedder.encoders.sessions import Array, Feed
from denota.embedder.items import ItemError

Span = tuple[int, int]


class Text(NamedTuple):
    """`span` holds the characters that the vector is for, if not all of them."""

    text: str
    span: Span | None = None


class Tokens(NamedTuple):
    """The text's or word's own tokens are `ids[start:stop]`. `first` is the class token, if any."""

    ids: list[int]
    types: list[int]
    start: int
    stop: int
    first: int


class Tokenizer(Protocol):
    def __call__(self, texts: Sequence[Text], in_context: bool) -> list[Tokens | ItemError]: ...


class Fast:
    """A tokenizer of the `tokenizers` library, which knows each token's place in the text."""

    def __init__(self, definition: str) -> None:
        import tokenizers

        self._tokenizer = tokenizers.Tokenizer.from_str(definition)

    def __call__(self, texts: Sequence[Text], in_context: bool) -> list[Tokens | ItemError]:
        encodings = self._tokenizer.encode_batch([one.text for one in texts])
        return [
            self._tokens(encoding, one.span, in_context)
            for encoding, one in zip(encodings, texts, strict=True)
        ]

    def _tokens(self, encoding: Any, span: Span | None, in_context: bool) -> Tokens | ItemError:
        special = encoding.special_tokens_mask
        own = [at for at, flag in enumerate(special) if not flag]
        if span:
            offsets = encoding.offsets
            if in_context and encoding.overflowing and offsets[own[-1]][1] < span[1]:
                return ItemError(f"the word lies past the {len(special)} tokens of the model")
            own = [at for at in own if offsets[at][0] < span[1] and offsets[at][1] > span[0]]
        return _tokens(
            encoding.ids, encoding.type_ids, own, bool(special and special[0]), in_context
        )


class Slow:
    """Any other tokenizer of `transformers`. A prompt's tokens count as the text's own."""

    def __init__(self, tokenizer: Any, length: int, fixed: bool) -> None:
        self._tokenizer, self._length = tokenizer, length
        self._padding = "max_length" if fixed else False

    def __call__(self, texts: Sequence[Text], in_context: bool) -> list[Tokens | ItemError]:
        found = self._tokenizer(
            [one.text for one in texts],
            truncation=True,
            max_length=self._length,
            padding=self._padding,
            return_special_tokens_mask=True,
        )
        return [
            _tokens(ids, [0] * len(ids), [at for at, f in enumerate(flags) if not f], flags[0])
            for ids, flags in zip(found["input_ids"], found["special_tokens_mask"], strict=True)
        ]


def _tokens(
    ids: list[int], types: list[int], own: list[int], opens: bool, in_context: bool = False
) -> Tokens | ItemError:
    if own:
        return Tokens(ids, types, own[0], own[-1] + 1, 0 if opens and not in_context else own[0])
    if ids and not in_context:  # Such as "?!", which SigLIP strips: only special tokens are left.
        return Tokens(ids, types, 0, len(ids), 0)
    return ItemError(f"the model has no token for the {'word' if in_context else 'text'}")


def in_batches(lengths: Sequence[int], budget: int, pad: bool) -> Iterator[list[int]]:
    """Rows in batches of about `budget` tokens, longest first.

    Without `pad`, the texts of a batch have one length. With it, under half of a batch is padding.
    """
    batch: list[int] = []
    for row in sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True):
        if batch:
            width = lengths[batch[0]]
            fits = 2 * lengths[row] > width if pad else lengths[row] == width
            if not fits or width * (len(batch) + 1) > budget:
                yield batch
                batch = []
        batch.append(row)
    if batch:
        yield batch


def feed_of(batch: Sequence[Tokens], how: Reduce, padding: int) -> Feed:
    """`own` and `whole` mark the tokens to combine: for a hidden layer, and for `output`."""
    lengths = np.array([len(one.ids) for one in batch])
    start, stop, first = np.array([one[2:] for one in batch]).T
    places = np.arange(lengths.max())

    def between(low: Array, high: Array) -> Array:
        return (places >= low[:, None]) & (places < high[:, None])

    mask = between(0 * lengths, lengths)
    ids, types = np.full(mask.shape, padding, np.int64), np.zeros(mask.shape, np.int64)
    ids[mask] = [token for one in batch for token in one.ids]
    if any(any(one.types) for one in batch):
        types[mask] = [kind for one in batch for kind in one.types]
    if how == "first":
        own = whole = between(first, first + 1)
    elif how == "last":
        own, whole = between(stop - 1, stop), between(lengths - 1, lengths)
    else:
        own, whole = between(start, stop), mask
    return {"ids": ids, "types": types, "mask": mask.astype(np.int64), "own": own, "whole": whole}
