"""Grounding needs the embedder's encoders and the entailment service, so it is joined up here."""

from denota.gateway.grounding.engines import second_stage, train_classifier
from denota.gateway.grounding.indexing import add_pool
from denota.gateway.grounding.sources import open_pool

__all__ = ["add_pool", "open_pool", "second_stage", "train_classifier"]
