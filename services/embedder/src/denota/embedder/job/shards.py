"""Encoding one shard."""

from __future__ import annotations

import hashlib
import io
import json
from dataclasses import dataclass

import numpy as np

from denota.core.jobs import Context
from denota.core.space import Vectors
from denota.core.store import Json, to_json
from denota.embedder.encoders.audio_words import histogram
from denota.embedder.extraction import Extraction
from denota.embedder.job.planning import Plan


@dataclass(frozen=True)
class Shard:
    """Keys, rows and failures, stored as one object so that two runs cannot misalign them."""

    arrays: np.lib.npyio.NpzFile
    report: Json

    @classmethod
    def load(cls, context: Context, shard: int) -> Shard:
        data = context.store.get(context.ledger.work_key(f"vectors/{shard}"))
        arrays = np.load(io.BytesIO(data), allow_pickle=False)
        return cls(arrays, json.loads(arrays["report"].tobytes()))

    def vectors(self, layer: int) -> Vectors:
        vectors: Vectors = self.arrays[f"arr_{layer}"]
        return vectors


def codebook_of(plan: Plan, context: Context) -> Vectors | None:
    if plan.recipe.family != "audio-words":
        return None
    return context.store.get_array(context.ledger.work_key("codebook"))


def encode(plan: Plan, context: Context, shard: int) -> Json:
    extraction, codebook = Extraction(plan.recipe, context, "encode"), codebook_of(plan, context)
    keys, concepts, failures, failed_concepts, computed = [], [], [], [], 0
    layers: list[list[Vectors]] = [[] for _ in plan.recipe.layers]
    contents = hashlib.sha256()
    for result in extraction.run(plan.read_shard(context, shard)):
        if result.failure:
            failures.append({"key": result.item.key, "reason": result.failure})
            failed_concepts.append(result.item.concept)
            continue
        keys.append(result.item.key)
        concepts.append(result.item.concept)
        contents.update(f"{result.item.key}\0{result.digest}\0".encode())
        computed += not result.cached
        for rows, output in zip(layers, result.outputs, strict=True):
            rows.append(output if codebook is None else histogram(output, codebook))
    report = {
        "keys": keys,
        "concepts": concepts,
        "failures": failures,
        "failed_concepts": failed_concepts,
        "contents": contents.hexdigest(),
        "runtime": extraction.runtime,
        "precision": extraction.precision if keys else None,
    }
    buffer = io.BytesIO()
    arrays = (np.array(rows, dtype=np.float32) for rows in layers)
    np.savez(buffer, *arrays, report=np.frombuffer(to_json(report), np.uint8))
    context.store.claim(context.ledger.work_key(f"vectors/{shard}"), buffer.getvalue())
    return {"computed": computed}
