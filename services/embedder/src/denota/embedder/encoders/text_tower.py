"""The text side of SigLIP and CLIP, whose vectors can be compared with their images'."""

from typing import Any

import torch
from transformers import AutoModel, AutoTokenizer

from denota.core.jobs import Context
from denota.core.settings import Settings
from denota.core.tables.media import Box
from denota.embedder.encoders.base import OUTPUT, Encoder, Outputs, Recipe, start_torch


class TextTower(Encoder):
    batch_size = 32

    def __init__(self, recipe: Recipe, settings: Settings) -> None:
        recipe.check_layers([OUTPUT])
        self._device, folder = start_torch(settings), recipe.folder(settings)
        self.runtime = f"torch {self._device} float32"
        self._tokenizer: Any = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        model = AutoModel.from_pretrained(
            folder, dtype=torch.float32, trust_remote_code=False, weights_only=True
        )
        self._length = model.config.text_config.max_position_embeddings
        self._tower = model.text_model.to(self._device).eval()
        self._project = getattr(model, "text_projection", torch.nn.Identity()).to(self._device)

    def prepare(self, data: bytes, box: Box | None) -> str:
        return data.decode()

    @torch.inference_mode()
    def finish(self, batch: list[str]) -> list[Outputs]:
        # SigLIP reads its last position, so it needs the full padding that it was trained with.
        tokens = self._tokenizer(
            batch, padding="max_length", max_length=self._length, truncation=True
        )
        states = self._tower(torch.tensor(tokens["input_ids"], device=self._device))
        return [[vector] for vector in self._project(states.pooler_output).cpu().numpy()]


def load(recipe: Recipe, context: Context) -> Encoder:
    return TextTower(recipe, context.settings)


def layers(recipe: Recipe, context: Context) -> dict[str, int]:
    return {OUTPUT: len(load(recipe, context).finish(["word"])[0][0])}
