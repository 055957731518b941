"""Making a pool: extraction jobs for the photos and their captions, and thumbnails."""

import os
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from pydantic import BaseModel

from denota.core.errors import InputError
from denota.core.jobs import Engine
from denota.core.jobs.engine import Watcher
from denota.core.settings import DEFAULT_MODELS, Settings
from denota.core.space import unit_rows
from denota.core.store import Json
from denota.embedder import KINDS
from denota.rte.grounding.building.captions import list_photos
from denota.rte.grounding.building.thumbnails import make_thumbnails
from denota.rte.grounding.building.vectors import VectorJobs
from denota.rte.grounding.photos import SIGLIP, Setup
from denota.rte.grounding.pool import Contents, Entry, PoolInfo
from denota.rte.grounding.pools import Pools


class Added(BaseModel, frozen=True):
    """`left_out` gives the reason for each photo that is not in the pool."""

    pool: PoolInfo
    left_out: dict[str, str]


def add_pool(
    sources: Sequence[str | Path],
    name: str,
    *,
    model: str = DEFAULT_MODELS["image"],
    text_model: str | None = None,
    entails: bool = True,
    replace: bool = False,
    settings: Settings | None = None,
    watch: Watcher | None = None,
) -> Added:
    """Index photos, by their captions or, where they have none, by SigLIP.

    `entails` also stores SigLIP's vector of each photo, which `scores.entails` needs.
    """
    engine, watch = Engine(KINDS, settings), watch or (lambda *_: None)
    jobs, pools, data = VectorJobs(engine, watch), Pools(engine.store), secrets.token_hex(8)
    keep = partial(pools.put_thumbnail, data)
    pools.check_free(name, replace)
    jobs.drop_leftovers()
    listed = dict(enumerate(list_photos([Path(source) for source in sources])))
    captioned = any(photo.captions for photo in listed.values())
    reasons = {n: "it has no caption" for n, p in listed.items() if captioned and not p.captions}

    def usable() -> dict[int, Path]:
        if len(reasons) == len(listed):
            some = "; ".join(f"{listed[n].key}: {why}" for n, why in list(reasons.items())[:3])
            raise InputError(f"No photo is usable; paths start from the table's folder. {some}")
        return {number: photo.path for number, photo in listed.items() if number not in reasons}

    try:
        reasons |= make_thumbnails(usable(), keep, engine.settings, watch)
        pixels = jobs.photos(usable(), model)
        reasons |= {n: "the model failed on it" for n in usable() if str(n) not in pixels}
        judged = None
        if entails:
            judged = jobs.photos(usable(), SIGLIP, "entails")
            reasons |= {n: "SigLIP failed on it" for n in usable() if str(n) not in judged}
        photos = {number: listed[number] for number in usable()}
        if captioned:
            texts = [caption for photo in photos.values() for caption in photo.captions]
            index = jobs.texts(texts, text_model or DEFAULT_MODELS["text"])
        else:  # SigLIP's vectors are in the cache by now.
            index = jobs.photos(usable(), text_model or SIGLIP)
            if "siglip" not in index.record["model"].lower():
                raise InputError("Photos without captions need a SigLIP model (--text-model).")
        rows = range(len(texts)) if captioned else photos
        contents = Contents(
            [Entry(p.key, n, p.captions, p.licence, p.credit) for n, p in photos.items()],
            unit_rows(pixels.take(map(str, photos))),
            unit_rows(index.take(map(str, rows))),
            None if judged is None else unit_rows(judged.take(map(str, photos))),
        )
        info = _describe(name, sources, contents, pixels.record, index.record, data)
        if judged is not None:
            info = info.model_copy(update={"judge": f"{SIGLIP}@{judged.record['revision']}"})
        if not pools.thumbnail(data, min(photos)):  # The jobs took days, and clean-up came by.
            make_thumbnails(usable(), keep, engine.settings, watch)
        replaced = pools.publish(info, contents, replace)
    except BaseException:
        if data not in {pool.data for pool in pools.infos()}:
            pools.discard(data)
        raise
    if replaced:
        pools.discard(replaced.data)
    return Added(pool=info, left_out={listed[n].key: why for n, why in sorted(reasons.items())})


def _describe(
    name: str, sources: Sequence[str | Path], held: Contents, pixels: Json, index: Json, data: str
) -> PoolInfo:
    captions = sum(len(entry.captions) for entry in held.entries)
    encoder, reader = (
        model if os.path.isabs(model) else model.partition("@")[0]
        for model in (pixels["model"], index["model"])
    )
    retrieval = "captions" if captions else "pixels"
    pinned = not os.path.isabs(reader) and index["family"] != "static"
    return PoolInfo(
        name=name,
        photos=len(held.entries),
        captions=captions,
        setup=Setup(encoder=encoder, retrieval=retrieval, text_model=reader),
        reader=f"{reader}@{index['revision']}" if pinned else reader,
        sources=[Path(source).name for source in sources],
        created=datetime.now(UTC),
        data=data,
    )
