"""Encoding one shard."""

from __future__ import annotations

import hashlib
import io
import json
import struct
import zipfile
from dataclasses import dataclass

import numpy as np

from denota.core.errors import NotFoundError
from denota.core.jobs import Context
from denota.core.space import Vectors
from denota.core.store import Json, from_npy, to_json
from denota.embedder.encoders.audio_words import histogram
from denota.embedder.extraction import Extraction
from denota.embedder.job.planning import Plan

_ZIP_HEADER = struct.Struct("<26xHH")
"""Ends with the lengths of the two fields that stand between it and a member's bytes."""


@dataclass(frozen=True)
class Shard:
    """Keys, rows and failures, stored as one `.npz` so that two runs cannot misalign them.

    `members` are the byte ranges of its arrays, so that one layer can be fetched without the rest.
    """

    key: str
    members: dict[str, tuple[int, int]]

    @classmethod
    def load(cls, context: Context, shard: int) -> tuple[Shard, Json]:
        """The shard and its report."""
        key, members = context.ledger.work_key(f"vectors/{shard}"), {}
        data = context.store.get(key)
        for member in zipfile.ZipFile(io.BytesIO(data)).infolist():
            fields = sum(_ZIP_HEADER.unpack_from(data, member.header_offset))
            start = member.header_offset + _ZIP_HEADER.size + fields
            members[member.filename] = start, start + member.file_size
        return cls(key, members), _report(data[slice(*members["report.npy"])])

    def layer(self, context: Context, layer: int) -> tuple[Json, Vectors]:
        """The report, and one layer's rows."""
        starts, ends = zip(
            self.members["report.npy"], self.members[f"arr_{layer}.npy"], strict=True
        )
        if (found := context.store.ranges(self.key, starts, ends)) is None:
            raise NotFoundError(f"The store has no object {self.key}.")
        return _report(found[0]), from_npy(found[1])


def _report(npy: bytes) -> Json:
    return json.loads(from_npy(npy).tobytes())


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
