"""Text encoders: any layer of a language model, for a text or for a word in its sentence."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import BaseModel

from denota.core.errors import InputError
from denota.core.jobs import Context
from denota.core.settings import Settings
from denota.core.store import Json
from denota.embedder.encoders.base import OUTPUT, Encoder, Layers, Outputs, Recipe, remembered
from denota.embedder.encoders.sessions import Feed
from denota.embedder.encoders.tokens import (
    Fast,
    Slow,
    Span,
    Text,
    Tokenizer,
    Tokens,
    feed_of,
    in_batches,
)
from denota.embedder.encoders.tuned import TunedNetwork
from denota.embedder.items import ItemError

if TYPE_CHECKING:
    from denota.embedder.encoders.language import LanguageModel

TOKENS_A_CALL = {"cpu": 448, "cuda": 32_768}
TEXTS_A_BATCH = {"cpu": 1024, "cuda": 8192}
"""Many, so that each length has enough texts to fill its calls."""
_CHARACTERS_A_PLACE = 128
_LONGEST_CHECKED = 160


class Facts(BaseModel, frozen=True):
    """`tokenizer` is its definition, if it is a fast one. `example` is a text's token ids.

    A model is `faithful` if running it here gives what its own library gives.
    """

    layers: Layers
    faithful: bool
    tokenizer: str | None = None
    length: int = 0
    fixed_length: bool = False
    padding: int = 0
    ignores_padding: bool = False
    example: list[int] = []


class Language(Encoder):
    """One graph gives every layer, so all of them cost about as much as one."""

    def __init__(
        self, recipe: Recipe, settings: Settings, facts: Facts, build: Callable[[], Any]
    ) -> None:
        self._recipe, self._facts, self._threads = recipe, facts, settings.threads
        names = list(facts.layers.dims)
        # A word has no pooled summary, so its `output` is its last hidden state.
        as_read = {OUTPUT: names[-2]} if recipe.in_context else {}
        positions = [names.index(as_read.get(layer, layer)) for layer in recipe.layers]
        self._wanted = sorted(set(positions))
        self._order = [self._wanted.index(position) for position in positions]
        self._tokenizer = _tokenizer(recipe, settings, facts)
        self._network = TunedNetwork(
            recipe.key(recipe.reduce == "max"),
            build,
            _examples(facts),
            settings,
            name=recipe.model,
            batched=True,
            half=recipe.precision == "float16",
        )
        self.runtime, self.batch_size = self._network.runtime, TEXTS_A_BATCH[self._network.device]

    def prepare(self, data: bytes, span: Span | None) -> Text:
        text, prompt = data.decode(), self._recipe.prompt
        if not prompt:
            return Text(text, span)
        start, end = span or (0, len(text))
        return Text(prompt + text, (len(prompt) + start, len(prompt) + end))

    def weight(self, prepared: Text) -> float:
        return max(1, len(prepared.text) / _CHARACTERS_A_PLACE)

    def finish(self, batch: list[Text]) -> list[Outputs | ItemError]:
        found: list[Any] = self._tokenizer(batch, self._recipe.in_context)
        usable = [row for row, tokens in enumerate(found) if isinstance(tokens, Tokens)]
        lengths = [len(found[row].ids) for row in usable]
        device = self._network.device
        budget = TOKENS_A_CALL[device]
        if device == "cpu":  # A few texts are still shared among the cores.
            budget = min(budget, math.ceil(sum(lengths) / self._threads))
        # A CPU pays for each token and a GPU for each call, so only a GPU pads.
        pad = device == "cuda" and self._facts.ignores_padding
        calls = [[usable[at] for at in rows] for rows in in_batches(lengths, budget, pad)]
        how, padding = self._recipe.reduce, self._facts.padding
        feeds = [feed_of([found[row] for row in rows], how, padding) for rows in calls]
        for rows, outputs in zip(calls, self._network.run(feeds, self._wanted), strict=True):
            for row, *vectors in zip(rows, *(outputs[at] for at in self._order), strict=True):
                found[row] = vectors
        return found


def _tokenizer(recipe: Recipe, settings: Settings, facts: Facts) -> Tokenizer:
    if facts.tokenizer:
        return Fast(facts.tokenizer)
    if recipe.in_context:
        raise InputError(f"The tokenizer of {recipe.model} cannot say which tokens are a word's.")
    from denota.embedder.encoders.language import load_tokenizer

    return Slow(load_tokenizer(recipe, settings), facts.length, facts.fixed_length)


def _examples(facts: Facts) -> list[Feed]:
    """Batches of several shapes, made of the example's tokens."""
    random, feeds = np.random.default_rng(0), []
    shapes = [(2, 7), (3, 1), (1, _LONGEST_CHECKED)]
    for count, length in [(2, facts.length), (1, facts.length)] if facts.fixed_length else shapes:
        rows = random.choice(facts.example, (count, min(length, facts.length))).tolist()
        tokens = [Tokens(ids, [0] * len(ids), len(ids) // 3, len(ids), 0) for ids in rows]
        feeds.append(feed_of(tokens, "mean", facts.padding))
    return feeds


def _facts(recipe: Recipe, settings: Settings) -> tuple[Facts, Callable[[], Any]]:
    """The model's facts, and a way to its network that loads it at most once."""

    @cache
    def build() -> LanguageModel | None:
        from denota.embedder.encoders.language import load_model

        return load_model(recipe, settings)

    def find_out() -> Json:
        if (model := build()) is not None and (facts := model.facts())["faithful"]:
            return facts
        from denota.embedder.encoders.sentences import Pipeline

        (vector,) = Pipeline(recipe, settings).finish(["word"])[0]
        return {"layers": {"dims": {OUTPUT: len(vector)}}, "faithful": False}

    return Facts(**remembered(recipe.key(), settings, find_out)), build


def load(recipe: Recipe, context: Context) -> Encoder:
    facts, build = _facts(recipe, context.settings)
    recipe.check_layers(facts.layers.dims)
    if facts.faithful:
        return Language(recipe, context.settings, facts, build)
    if recipe.in_context:
        raise InputError(f"{recipe.model} gives vectors for whole texts only.")
    from denota.embedder.encoders.sentences import Pipeline

    return Pipeline(recipe, context.settings)


def layers(recipe: Recipe, context: Context) -> Layers:
    return _facts(recipe, context.settings)[0].layers
