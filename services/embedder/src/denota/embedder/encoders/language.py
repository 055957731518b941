"""Language models in PyTorch: BERT-like, GPT-like, sentence-transformers and CLIP's text side."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoTokenizer

from denota.core.errors import InputError
from denota.core.settings import Settings
from denota.core.store import Json
from denota.embedder.encoders.base import OUTPUT, Recipe
from denota.embedder.encoders.devices import seeded
from denota.embedder.encoders.pooling import pool
from denota.embedder.encoders.pretrained import load_pretrained, loading, untrain
from denota.embedder.encoders.tokens import Fast, Slow, Text, Tokenizer, Tokens, feed_of

_PROBES = ("The Owl and the Pussy-cat went to sea, in a beautiful pea-green boat.", "A café")
_LENGTH_IF_UNSTATED = 512
_UNSTATED = 10**9


class LanguageModel(nn.Module):
    """Maps a feed of `tokens.feed_of` to each hidden state's vector, and then `output`.

    This one is a plain transformer, whose `output` combines its last states.
    """

    fixed_length = False

    def __init__(self, body: Any, tokenizer: Any, recipe: Recipe) -> None:
        super().__init__()
        self.body, self.tokenizer, self._maximum = body, tokenizer, recipe.reduce == "max"
        body.config.use_cache = False
        self._typed = any(tokenizer("a").get("token_type_ids", ()))
        self.eval().requires_grad_(False)

    def forward(
        self, ids: Tensor, types: Tensor, mask: Tensor, own: Tensor, whole: Tensor
    ) -> tuple[Tensor, ...]:
        more = {"token_type_ids": types} if self._typed else {}
        if not self.fixed_length:
            more["attention_mask"] = mask
        found = self.body(input_ids=ids, output_hidden_states=True, **more)
        hidden = (pool(states, own, self._maximum) for states in found.hidden_states)
        return (*hidden, self.output(found, mask, whole))

    def output(self, found: Any, mask: Tensor, whole: Tensor) -> Tensor:
        return pool(found.last_hidden_state, whole, self._maximum)

    def length(self) -> int:
        """The most tokens that the model reads."""
        limits = [self.tokenizer.model_max_length]
        if (positions := getattr(self.body.config, "max_position_embeddings", 0)) > 0:
            # RoBERTa and its kin count positions from after their padding token's number.
            table = getattr(getattr(self.body, "embeddings", None), "position_embeddings", None)
            skipped = getattr(table, "padding_idx", None)
            limits.append(positions if skipped is None else positions - skipped - 1)
        return min((limit for limit in limits if limit < _UNSTATED), default=_LENGTH_IF_UNSTATED)

    def facts(self) -> Json:
        """What running the model needs besides its network: the fields of `text.Facts`."""
        definition, length = None, self.length()
        padding = self.tokenizer.pad_token_id or 0
        tokenizer: Tokenizer = Slow(self.tokenizer, length, self.fixed_length)
        if backend := getattr(self.tokenizer, "backend_tokenizer", None):
            backend.enable_truncation(length)
            backend.no_padding()
            if self.fixed_length:
                backend.enable_padding(length=length, pad_id=padding)
            tokenizer = Fast(definition := backend.to_str())
        tokens = [one for one in tokenizer(list(map(Text, _PROBES)), False) if type(one) is Tokens]

        def run(batch: list[Tokens]) -> list[Any]:
            feed = feed_of(batch, "mean", padding)
            return [rows.numpy() for rows in self(*map(torch.from_numpy, feed.values()))]

        alone = [run([one]) for one in tokens]
        *hidden, output = alone[0]
        dims = {f"hidden.{n}": rows.shape[1] for n, rows in enumerate(hidden)}
        return {
            "layers": {"dims": dims | {OUTPUT: output.shape[1]}, "blocks": list(dims)},
            "tokenizer": definition,
            "length": length,
            "fixed_length": self.fixed_length,
            "padding": padding,
            "ignores_padding": _alike(run(tokens)[-1][1:], alone[1][-1]),
            "faithful": self.faithful(np.concatenate([rows[-1] for rows in alone])),
            "example": tokens[0].ids,
        }

    def faithful(self, outputs: Any) -> bool:
        """Whether these outputs for the probes are those of the model's own library."""
        return True


class TextTower(LanguageModel):
    """The text side of SigLIP or CLIP, whose `output` can be compared with its images'."""

    # SigLIP reads its last position, so it needs the full padding that it was trained with.
    fixed_length = True

    def __init__(self, model: Any, tokenizer: Any, recipe: Recipe) -> None:
        super().__init__(model.text_model, tokenizer, recipe)
        self.project = getattr(model, "text_projection", nn.Identity()).requires_grad_(False)

    def output(self, found: Any, mask: Tensor, whole: Tensor) -> Tensor:
        return self.project(found.pooler_output)

    def length(self) -> int:
        return int(self.body.config.max_position_embeddings)


class SentenceModel(LanguageModel):
    """A sentence-transformers model, whose own later modules make its `output`."""

    def __init__(self, pipeline: Any, recipe: Recipe) -> None:
        first, *rest = pipeline
        super().__init__(first.auto_model, first.tokenizer, recipe)
        self.head = nn.Sequential(*rest).eval().requires_grad_(False)
        self._encode = pipeline.encode

    def output(self, found: Any, mask: Tensor, whole: Tensor) -> Tensor:
        features = {"token_embeddings": found.last_hidden_state.float(), "attention_mask": mask}
        return self.head(features)["sentence_embedding"]

    def faithful(self, outputs: Any) -> bool:
        if not all(getattr(module, "include_prompt", True) for module in self.head):
            return False
        return _alike(outputs, self._encode(list(_PROBES), prompt="", show_progress_bar=False))


def _alike(ours: Any, theirs: Any) -> bool:
    return bool(np.linalg.norm(ours - theirs) <= 1e-4 * np.linalg.norm(theirs))


def load_pipeline(recipe: Recipe, settings: Settings) -> Any:
    """The model as sentence-transformers loads it."""
    from sentence_transformers import SentenceTransformer

    with loading(recipe):
        pipeline = SentenceTransformer(
            str(recipe.folder(settings)),
            device="cpu",
            local_files_only=True,
            trust_remote_code=False,
            model_kwargs={"dtype": "float32"},
        )
    if recipe.untrained is not None:
        first, *rest = pipeline
        if not hasattr(first, "auto_model"):
            raise InputError(f"{recipe.model} is not a transformer, so it has no untrained copy.")
        untrain(first.auto_model, recipe.untrained)
        with seeded(recipe.untrained):
            for part in nn.ModuleList(rest).modules():
                if callable(reset := getattr(part, "reset_parameters", None)):
                    reset()
    return pipeline.eval()


def load_tokenizer(recipe: Recipe, settings: Settings) -> Any:
    with loading(recipe):
        tokenizer = AutoTokenizer.from_pretrained(recipe.folder(settings), trust_remote_code=False)
    # Without its files, the library makes a tokenizer to which every word is unknown.
    if len(tokenizer) <= len(tokenizer.all_special_tokens):
        raise InputError(f"{recipe.model} has no tokenizer. Save one in the same folder.")
    return tokenizer


def load_model(recipe: Recipe, settings: Settings) -> LanguageModel | None:
    """`None` for a sentence-transformers model that does not start with a transformer."""
    torch.set_num_threads(settings.threads)
    if recipe.family == "sentences":
        pipeline = load_pipeline(recipe, settings)
        return SentenceModel(pipeline, recipe) if hasattr(pipeline[0], "auto_model") else None
    tokenizer, model = load_tokenizer(recipe, settings), load_pretrained(recipe, settings)
    if recipe.family == "text-tower":
        return TextTower(model, tokenizer, recipe)
    body = model.get_encoder() if hasattr(model, "decoder") and hasattr(model, "encoder") else model
    return LanguageModel(body, tokenizer, recipe)
