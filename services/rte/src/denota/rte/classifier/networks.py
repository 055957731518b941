"""A cross-encoder in PyTorch, from padded token ids to its logits and one layer's states."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification
from transformers.utils import logging

from denota.core.settings import Settings
from denota.rte.classifier import deberta


class _AnyModel(nn.Module):
    def __init__(self, model: Any, tapped: int) -> None:
        super().__init__()
        self.model, self.tapped = model, tapped

    def forward(
        self, input_ids: Tensor, attention_mask: Tensor, token_type_ids: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        segments = {} if token_type_ids is None else {"token_type_ids": token_type_ids}
        output = self.model(input_ids, attention_mask, **segments, output_hidden_states=True)
        return output.logits, deberta.pooled(output.hidden_states[self.tapped], attention_mask)


def load_network(folder: Path, layer: int, settings: Settings) -> nn.Module:
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    torch.set_num_threads(settings.threads)
    model = AutoModelForSequenceClassification.from_pretrained(
        folder, dtype=torch.float32, trust_remote_code=False, weights_only=True
    ).eval()
    is_lean = deberta.suits(model) and layer != -1
    network = deberta.Deberta(model, layer) if is_lean else _AnyModel(model, layer)
    return network.eval().requires_grad_(False)
