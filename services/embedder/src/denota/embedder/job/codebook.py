"""Fitting one codebook for a whole job, from frames that its shards sample."""

import hashlib

import numpy as np

from denota.core.jobs import Context
from denota.core.store import Json, from_npy, to_npy
from denota.embedder.encoders.audio_words import SAMPLED_FRAMES, fit_codebook
from denota.embedder.encoders.preprocessing import MFCC
from denota.embedder.extraction import Extraction
from denota.embedder.job.planning import Plan
from denota.embedder.job.request import EmbedRequest


def sample_frames(request: EmbedRequest, plan: Plan, context: Context, shard: int) -> Json:
    """Each clip gives an equal share, drawn by its content, so names and order do not matter."""
    share = max(SAMPLED_FRAMES, 50 * request.codebook_size) / plan.items
    sampled, computed = [np.empty((0, MFCC["n_mfcc"]), np.float32)], 0
    for result in Extraction(plan.recipe, context, "frames").run(plan.read_shard(context, shard)):
        if result.outputs:
            random = np.random.default_rng([request.seed, int(result.digest[:16], 16)])
            count = int(share) + (random.random() < share % 1)
            sampled.append(random.permutation(result.outputs[0])[:count].copy())
            computed += not result.cached
    context.store.put_array(context.ledger.work_key(f"frames/{shard}"), np.concatenate(sampled))
    return {"computed": computed}


def fit(request: EmbedRequest, plan: Plan, context: Context) -> Json:
    keys = (context.ledger.work_key(f"frames/{shard}") for shard in range(plan.shards))
    frames = np.concatenate([context.store.get_array(key) for key in keys])
    if not len(frames):  # No clip is usable; the later stages list the reasons.
        codebook = frames
    else:
        frames = frames[np.lexsort(frames.T[:3])]
        digest = hashlib.sha256(frames.tobytes()).hexdigest()
        key = f"cache/codebooks/{digest}-{request.codebook_size}-{request.seed}"
        if data := context.store.find(key):
            codebook = from_npy(data)
        else:
            codebook = fit_codebook(frames, request.codebook_size, request.seed)
            context.store.put_array(key, codebook)
    context.store.claim(context.ledger.work_key("codebook"), to_npy(codebook))
    return {}
