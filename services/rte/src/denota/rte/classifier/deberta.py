"""DeBERTa-v3's classifier, with the same weights and results and less work for short texts.

transformers projects all 512 relative positions in every layer of every batch, and multiplies
padding too. Here the positions are projected once, only real tokens pass through the dense
layers, and the last layer finishes only the first token, which is all that the labels read.
"""

from typing import Any

import torch
from torch import Tensor, nn
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

_EXPECTED = {
    "model_type": "deberta-v2",
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "type_vocab_size": 0,
    "position_buckets": 256,
}
_HIDDEN = -1e9


def suits(model: Any) -> bool:
    """Whether a model from transformers has exactly the architecture that is written here."""
    return (
        all(getattr(model.config, name, None) == value for name, value in _EXPECTED.items())
        and sorted(model.config.pos_att_type) == ["c2p", "p2c"]
        and model.deberta.encoder.conv is None
        and model.deberta.embeddings.embed_proj is None
    )


class _Layer(nn.Module):
    position_keys: Tensor
    position_queries: Tensor

    def __init__(self, layer: Any, positions: Tensor) -> None:
        super().__init__()
        self.layer, attention = layer, layer.attention.self
        self.shape = attention.num_attention_heads, attention.attention_head_size
        self.register_buffer("position_keys", attention.key_proj(positions))
        self.register_buffer("position_queries", attention.query_proj(positions))

    def forward(
        self, tokens: Tensor, grid: Tensor, padding: Tensor, buckets: Tensor, apart: Tensor,
        kept: Tensor,
    ) -> Tensor:  # fmt: skip
        """`grid` is (pairs, length) and indexes `tokens`. `kept` indexes the flattened grid."""
        attention, (heads, size), (pairs, length) = self.layer.attention, self.shape, grid.shape

        def by_head(rows: Tensor) -> Tensor:
            return rows[grid].view(pairs, length, heads, size).permute(2, 0, 1, 3)

        def by_distance(rows: Tensor, positions: Tensor, distance: Tensor) -> Tensor:
            reached = positions[buckets].view(-1, heads, size).permute(1, 2, 0)
            scores = (rows.reshape(heads, -1, size) @ reached).view(heads, pairs, length, -1)
            return scores.gather(3, distance.expand(heads, pairs, length, length))

        queries = by_head(attention.self.query_proj(tokens))
        keys = by_head(attention.self.key_proj(tokens))
        scores = queries @ keys.transpose(2, 3) + by_distance(queries, self.position_keys, apart)
        scores = scores + by_distance(keys, self.position_queries, apart.T).transpose(2, 3)
        weights = (scores * (3 * size) ** -0.5 + padding).softmax(dim=3)
        mixed = (weights @ by_head(attention.self.value_proj(tokens))).permute(1, 2, 0, 3)
        mixed = mixed.reshape(-1, heads * size)[kept]
        tokens = attention.output(mixed, tokens[grid.flatten()[kept]])
        result: Tensor = self.layer.output(self.layer.intermediate(tokens), tokens)
        return result


class Deberta(nn.Module):
    """Maps padded token ids to logits, and to the first and the mean state of one layer."""

    buckets: Tensor

    @torch.no_grad()
    def __init__(self, model: Any, tapped: int) -> None:
        super().__init__()
        encoder, embeddings = model.deberta.encoder, model.deberta.embeddings
        self.embed = nn.Sequential(embeddings.word_embeddings, embeddings.LayerNorm)
        self.layers = nn.ModuleList(
            _Layer(one, encoder.get_rel_embedding()) for one in encoder.layer
        )
        self.pooler, self.classifier = model.pooler, model.classifier
        self.tapped, self.reach = tapped % (len(self.layers) + 1), encoder.max_relative_positions
        span, distances = encoder.position_buckets, torch.arange(-self.reach, self.reach + 1)
        buckets = make_log_bucket_position(distances, span, self.reach).long()
        self.register_buffer("buckets", (buckets + span).clamp(0, 2 * span - 1))

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> tuple[Tensor, Tensor]:
        pairs, length = input_ids.shape
        real = attention_mask.flatten().nonzero()[:, 0]
        grid = attention_mask.flatten().cumsum(0).view(pairs, length) - 1
        padding = (1 - attention_mask.float()[:, None]) * _HIDDEN
        steps = torch.arange(length, device=grid.device)
        buckets = self.buckets[self.reach - length + 1 : self.reach + length]
        layout = grid, padding, buckets, steps[:, None] - steps + length - 1
        states = [self.embed(input_ids.flatten()[real])]
        for layer in self.layers[:-1]:
            states.append(layer(states[-1], *layout, real))
        firsts = torch.arange(pairs, device=grid.device) * length
        last = self.layers[-1](states[-1], *layout, firsts)
        logits = self.classifier(self.pooler(last[:, None]))
        return logits, pooled(states[self.tapped][grid], attention_mask)


def pooled(states: Tensor, attention_mask: Tensor) -> Tensor:
    """From (pairs, length, dims), the first token's state and the mean of the real tokens'."""
    present = attention_mask.float()[:, None]
    return torch.cat([states[:, 0], (present @ states)[:, 0] / present.sum(dim=2)], dim=1)
