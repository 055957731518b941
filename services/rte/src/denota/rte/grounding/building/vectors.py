"""The extraction jobs that give a pool its vectors."""

import io
import re
import secrets
import tarfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from denota.core.catalog import Catalog
from denota.core.errors import NotFoundError
from denota.core.jobs import Engine, run_job
from denota.core.jobs.engine import Watcher
from denota.core.space import Space
from denota.core.tables import table_bytes
from denota.core.uploads import delete_upload, save_upload
from denota.embedder import EmbedRequest

_STEP = re.compile(r"pool-(photos|captions|entails)-[0-9a-f]{8}")
_UNCLAIMED_FOR = timedelta(hours=1)


@dataclass(frozen=True)
class VectorJobs:
    """Its spaces are only a step on the way. Their keys are the items' numbers."""

    engine: Engine
    watch: Watcher

    def photos(self, photos: Mapping[int, Path], model: str, step: str = "photos") -> Space:
        """The job sees them by number, as a manifest cannot spell every file's name."""
        with TemporaryDirectory(prefix="denota-") as scratch:
            manifest, archive = Path(scratch, "photos.csv"), Path(scratch, "photos.tar")
            manifest.write_bytes(table_bytes(["key", "path"], ((n, f"{n}.jpg") for n in photos)))
            if not self.engine.settings.redis_url:
                for number, path in photos.items():
                    Path(scratch, f"{number}.jpg").symlink_to(path)
                return self._extract(str(manifest), model, step)
            with tarfile.open(archive, "w") as tar:  # Workers may not see this machine's files.
                tar.add(manifest, manifest.name)
                for number, path in photos.items():
                    tar.add(path, f"{number}.jpg")
            with archive.open("rb") as file, self._uploaded(archive.name, file) as source:
                return self._extract(source, model, step, manifest.name)

    def texts(self, texts: Sequence[str], model: str) -> Space:
        table = io.BytesIO(table_bytes(["key", "text"], enumerate(texts)))
        with self._uploaded("captions.csv", table) as source:
            return self._extract(source, model, "captions")

    def drop_leftovers(self) -> None:
        """If `pool add` is killed, workers still finish its job, and nobody takes the space."""
        catalog = Catalog(self.engine.store)
        for name in filter(_STEP.fullmatch, catalog.names()):
            with suppress(NotFoundError):
                if datetime.now(UTC) - catalog.info(name).created > _UNCLAIMED_FOR:
                    catalog.delete(name)

    @contextmanager
    def _uploaded(self, name: str, file: IO[bytes]) -> Iterator[str]:
        upload = save_upload(self.engine.store, [(name, file)])
        try:
            yield upload.source
        finally:
            delete_upload(self.engine.store, upload)

    def _extract(self, source: str, model: str, what: str, manifest: str | None = None) -> Space:
        catalog, name = Catalog(self.engine.store), f"pool-{what}-{secrets.token_hex(4)}"
        request = EmbedRequest(source=source, name=name, model=model, manifest=manifest)
        try:
            run_job(
                self.engine, request, lambda stage, *count: self.watch(f"{what}: {stage}", *count)
            )
            return catalog.load(name)
        finally:
            with suppress(NotFoundError):
                catalog.delete(name)
