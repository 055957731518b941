"""Making a pool: extraction jobs for the photos and their captions, and thumbnails."""

import csv
import io
import os
import secrets
import tarfile
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from denota.core.catalog import Catalog, check_name
from denota.core.errors import InputError, NotFoundError
from denota.core.jobs import Engine
from denota.core.jobs.engine import Watcher
from denota.core.settings import DEFAULT_MODELS, Settings
from denota.core.space import Space, unit_rows
from denota.core.store import Json
from denota.core.text import read_bytes
from denota.core.uploads import save_upload
from denota.embedder.job import EmbedRequest
from denota.embedder.tasks import KINDS
from denota.gateway.grounding.captions import Listed, list_photos
from denota.rte.grounding.photos import Setup
from denota.rte.grounding.pool import Contents, Entry, PoolInfo
from denota.rte.grounding.pools import Pools

TEXT_TOWER = "google/siglip-base-patch16-224"
THUMBNAIL_PIXELS = 256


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
    replace: bool = False,
    settings: Settings | None = None,
    watch: Watcher | None = None,
) -> Added:
    """Index photos, by their captions or, where they have none, by SigLIP."""
    jobs = _Jobs(Engine(KINDS, settings), watch or (lambda *_: None))
    pools, data = Pools(jobs.engine.store), secrets.token_hex(8)
    pools.check_free(name, replace)
    listed = dict(enumerate(list_photos([Path(source) for source in sources])))
    captioned = any(photo.captions for photo in listed.values())
    reasons = {n: "it has no caption" for n, p in listed.items() if captioned and not p.captions}

    def usable() -> dict[int, Listed]:
        if len(reasons) == len(listed):
            some = "; ".join(f"{listed[n].key}: {why}" for n, why in list(reasons.items())[:3])
            raise InputError(f"No photo is usable; paths start from the table's folder. {some}")
        return {number: photo for number, photo in listed.items() if number not in reasons}

    try:
        reasons |= jobs.thumbnails(usable(), pools, data)
        pixels = jobs.photos(usable(), model)
        reasons |= {n: "the model failed on it" for n in usable() if str(n) not in pixels}
        photos = usable()
        if captioned:
            texts = [caption for photo in photos.values() for caption in photo.captions]
            index = jobs.texts(texts, text_model or DEFAULT_MODELS["text"])
        else:
            index = jobs.photos(photos, text_model or TEXT_TOWER)
            if "siglip" not in index.record["model"].lower():
                raise InputError("Photos without captions need a SigLIP model (--text-model).")
        rows = range(len(texts)) if captioned else photos
        contents = Contents(
            [Entry(p.key, n, p.captions, p.licence, p.credit) for n, p in photos.items()],
            unit_rows(pixels.take(map(str, photos))),
            unit_rows(index.take(map(str, rows))),
        )
        info = _describe(name, sources, contents, pixels.record, index.record, data)
        replaced = pools.publish(info, contents, replace)
    except BaseException:
        if not (holder := pools.find(name)) or holder.data != data:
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
        name=check_name(name),
        photos=len(held.entries),
        captions=captions,
        setup=Setup(encoder=encoder, retrieval=retrieval, text_model=reader),
        reader=f"{reader}@{index['revision']}" if pinned else reader,
        sources=[Path(source).name for source in sources],
        created=datetime.now(UTC),
        data=data,
    )


def thumbnail(data: bytes, settings: Settings) -> bytes:
    """A small JPEG. It is written afresh, so nothing but the pixels is ever served."""
    from denota.embedder.media.images import decode_image

    image, jpeg = decode_image(data, settings.max_pixels), io.BytesIO()
    image.thumbnail((THUMBNAIL_PIXELS, THUMBNAIL_PIXELS))
    image.info.clear()
    image.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()


class _Jobs:
    """Extraction whose spaces are only a step on the way. Their keys are the items' numbers."""

    def __init__(self, engine: Engine, watch: Watcher) -> None:
        self.engine, self._watch = engine, watch

    def thumbnails(self, photos: Mapping[int, Listed], pools: Pools, data: str) -> dict[int, str]:
        """Store each photo's thumbnail, and return why some have none."""
        settings = self.engine.settings

        def store(number: int) -> str | None:
            path = photos[number].path
            if not path.is_file():
                return "no such file"
            if path.stat().st_size > settings.max_file_bytes:
                return f"larger than {settings.max_file_bytes:,} bytes (DENOTA_MAX_FILE_BYTES)"
            try:
                jpeg = thumbnail(read_bytes(path), settings)
            except InputError as error:
                return str(error)
            pools.put_thumbnail(data, number, jpeg)
            return None

        reasons = {}
        with ThreadPoolExecutor(settings.threads + 1) as threads:
            for done, pair in enumerate(zip(photos, threads.map(store, photos), strict=True), 1):
                self._watch("thumbnails", done, len(photos))
                if pair[1]:
                    reasons[pair[0]] = pair[1]
        return reasons

    def photos(self, photos: Mapping[int, Listed], model: str) -> Space:
        with TemporaryDirectory(prefix="denota-") as scratch:
            manifest, archive = Path(scratch, "photos.csv"), Path(scratch, "photos.tar")
            if not self.engine.settings.redis_url:
                manifest.write_bytes(_table("path", ((n, str(p.path)) for n, p in photos.items())))
                return self._extract(str(manifest), model, "photos")
            manifest.write_bytes(_table("path", ((n, f"{n}.jpg") for n in photos)))
            with tarfile.open(archive, "w") as tar:  # Workers may not see this machine's files.
                tar.add(manifest, manifest.name)
                for number, photo in photos.items():
                    tar.add(photo.path, f"{number}.jpg")
            with archive.open("rb") as file:
                source = save_upload(self.engine.store, [(archive.name, file)]).source
            return self._extract(source, model, "photos", manifest.name)

    def texts(self, texts: Sequence[str], model: str) -> Space:
        table = io.BytesIO(_table("text", enumerate(texts)))
        source = save_upload(self.engine.store, [("captions.csv", table)]).source
        return self._extract(source, model, "captions")

    def _extract(self, source: str, model: str, what: str, manifest: str | None = None) -> Space:
        catalog, name = Catalog(self.engine.store), f"pool-{what}-{secrets.token_hex(4)}"
        request = EmbedRequest(source=source, name=name, model=model, manifest=manifest)
        try:
            self.engine.run(request, lambda stage, *count: self._watch(f"{what}: {stage}", *count))
            return catalog.load(name)
        finally:
            with suppress(NotFoundError):
                catalog.delete(name)
            if source.startswith("upload:"):
                self.engine.store.delete_under(source.replace("upload:", "uploads/"))


def _table(column: str, rows: Iterable[tuple[int, str]]) -> bytes:
    text = io.StringIO(newline="")
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([("key", column), *rows])
    return text.getvalue().encode(errors="replace")
