"""Joining a job's shards into spaces, a few shards in memory at a time."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from denota.core.catalog import Rows
from denota.core.errors import InputError
from denota.core.jobs import Context
from denota.core.jobs.ledger import Step
from denota.core.store import Json
from denota.core.tables import table_bytes
from denota.embedder.concepts import aggregate
from denota.embedder.job.planning import Plan
from denota.embedder.job.request import EmbedRequest
from denota.embedder.job.shards import Shard, codebook_of

LISTED_FAILURES = 1000
SHARDS_AT_ONCE = 4


@dataclass
class Tally:
    shards: list[Shard] = field(default_factory=list)
    usable: int = 0
    computed: int = 0
    contents: str = ""
    counts: Counter[str] = field(default_factory=Counter)
    failures: list[dict[str, str]] = field(default_factory=list)
    runtimes: set[str] = field(default_factory=set)
    precisions: set[str | None] = field(default_factory=set)


def _tally(request: EmbedRequest, plan: Plan, context: Context) -> Tally:
    tally, each = Tally(), context.store.each
    stages = ("frames", "encode") if plan.fits_codebook else ("encode",)
    steps = (Step(stage, number) for stage in stages for number in range(plan.shards))
    tally.computed = sum(
        (one or {}).get("computed", 0) for one in each(context.ledger.result, steps)
    )
    for shard, report in each(partial(Shard.load, context), range(plan.shards), SHARDS_AT_ONCE):
        tally.shards.append(shard)
        tally.usable += len(report["keys"])
        tally.failures += report["failures"]
        tally.runtimes.update(filter(None, [report["runtime"]]))
        tally.precisions.add(report.get("precision"))
        tally.contents = hashlib.sha256((tally.contents + report["contents"]).encode()).hexdigest()
        if request.by == "concept":
            tally.counts.update(report["concepts"])
            tally.counts.update(dict.fromkeys(report["failed_concepts"], 0))
        context.advance()
    return tally


def publish(request: EmbedRequest, plan: Plan, context: Context) -> Json:
    tally = _tally(request, plan, context)
    if tally.failures:
        rows = (failure.values() for failure in tally.failures)
        context.put_file("failures.csv", table_bytes(["key", "reason"], rows))
    if not tally.usable:
        reasons = "; ".join("{key}: {reason}".format(**failure) for failure in tally.failures[:5])
        raise InputError(f"No item is usable ({plan.items} tried). {reasons}")
    too_few = {concept: n for concept, n in tally.counts.items() if n < request.min_count}
    if tally.counts and len(too_few) == len(tally.counts):
        raise InputError(f"No concept has {request.min_count} usable items.")

    codebook, spaces = codebook_of(plan, context), []
    for layer, name in enumerate(request.names):
        info = context.publish_rows(
            name,
            _rows(request, tally, context, layer, too_few),
            _record(request, plan, tally, layer),
            {} if codebook is None else {"codebook": codebook},
            request.replace,
        )
        spaces.append(info.summary())
    return {
        "spaces": spaces,
        "model": plan.recipe.model,
        "medium": plan.recipe.medium,
        "items": plan.items,
        "computed": tally.computed,
        "cached": max(0, tally.usable - tally.computed),
        "failed": len(tally.failures),
        "failures": tally.failures[:LISTED_FAILURES],
        "passed_over": plan.passed_over,
        "notes": plan.notes + plan.recipe.notes(tally.precisions),
        "too_few": plan.too_few | too_few,
    }


def _rows(
    request: EmbedRequest, tally: Tally, context: Context, layer: int, too_few: dict[str, int]
) -> Iterator[Rows]:
    def blocks(label: str) -> Iterator[Rows]:
        fetch = partial(Shard.layer, context=context, layer=layer)
        for report, vectors in context.store.each(fetch, tally.shards, SHARDS_AT_ONCE):
            context.advance()
            if report[label]:
                yield report[label], vectors

    if request.by == "item":
        yield from blocks("keys")
        return
    rows = (row for block in blocks("concepts") for row in zip(*block, strict=True))
    for concept, vector in aggregate(rows, request.aggregate):
        if concept not in too_few:
            yield [concept], vector[None]


def _record(request: EmbedRequest, plan: Plan, tally: Tally, layer: int) -> Json:
    fields = {"by", "seed"}
    if request.by == "concept":
        fields |= {"aggregate", "min_count", "max_count"}
    if plan.recipe.family == "audio-words":
        fields.add("codebook" if request.codebook else "codebook_size")
    return {
        "method": "embed",
        **plan.recipe.record(layer, tally.precisions),
        **request.model_dump(include=fields),
        "runtimes": sorted(tally.runtimes),
        "inputs": [request.source],
        "items": tally.usable,
        "failed": len(tally.failures),
        "contents": tally.contents,
    }
