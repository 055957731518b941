"""The extraction job: plan, (frames, codebook,) encode, publish."""

from denota.core.jobs import Context, JobKind
from denota.core.store import Json
from denota.embedder.job import codebook, planning, publishing, shards
from denota.embedder.job.request import EmbedRequest


def _run(request: EmbedRequest, context: Context, stage: str, shard: int) -> Json:
    plan = planning.Plan.load(context)
    match stage:
        case "frames":
            return codebook.sample_frames(request, plan, context, shard)
        case "codebook":
            return codebook.fit(request, plan, context)
        case "encode":
            return shards.encode(plan, context, shard)
        case _:
            return publishing.publish(request.with_layers(plan.recipe.layers), plan, context)


EMBED = JobKind(EmbedRequest, "embed", planning.check, planning.plan, _run)

__all__ = ["EMBED", "EmbedRequest"]
