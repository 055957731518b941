"""Media and text into vectors, on the server."""

import base64
import os
import tempfile
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from denota.core import SpaceInfo
from denota.core.errors import InputError
from denota.core.jobs import JobStatus
from denota.core.space import Space, Vectors
from denota.core.tables.frames import TableSource, contents_of, is_frame
from denota.core.text import decode, read_bytes
from denota.embedder.functions import source_text, warn_of
from denota.embedder.inputs import Content, as_contents
from denota.embedder.items import Medium, medium_of
from denota.embedder.sources.archives import is_archive
from denota.embedder.sources.packing import pack
from denota.gateway.client.jobs import JobCalls
from denota.gateway.client.spaces import SpaceCalls

# Within what a server takes by default: 16 MiB in, and four million numbers out.
BATCH_INPUTS = 256
BATCH_CHARACTERS = 2 << 20


def _as_input(one: Content, medium: Medium) -> str:
    if isinstance(one, str):
        return one
    data = read_bytes(one) if isinstance(one, Path) else one
    if medium == "text":
        return decode(data)
    kind = "audio" if medium == "sound" else "image"
    return f"data:{kind}/any;base64,{base64.b64encode(data).decode()}"


def _in_batches(inputs: Sequence[Content], medium: Medium) -> Iterator[list[str]]:
    batch, size = list[str](), 0
    for text in (_as_input(one, medium) for one in inputs):
        if batch and (size + len(text) > BATCH_CHARACTERS or len(batch) == BATCH_INPUTS):
            yield batch
            batch, size = [], 0
        batch.append(text)
        size += len(text)
    if batch:
        yield batch


class EmbeddingCalls(JobCalls, SpaceCalls):
    def models(self) -> list[str]:
        """The models that the server allows, then any patterns such as `timm/*`."""
        listed = self._get("models")
        return [*(model["id"] for model in listed["data"]), *listed["patterns"]]

    def submit_embed(self, source: str | Path, name: str, **options: Any) -> JobStatus:
        """Upload a local source and start extracting it. The options are `EmbedRequest`'s."""
        path = Path(source := source_text(source))
        if isinstance(options.get("model"), os.PathLike):
            options["model"] = os.fspath(options["model"])
        if not isinstance(options.get("model") or "", str):
            raise InputError("A module cannot be sent to a server. Use `denota.embedder.embed`.")
        if source.startswith(("s3://", "upload:")):
            pass
        elif is_archive(source) or (path.is_file() and medium_of(source) in ("image", "sound")):
            source = self.upload(path)
        else:
            with tempfile.TemporaryFile() as archive:
                options["manifest"] = pack(path, archive) or options.get("manifest")
                archive.seek(0)
                source = self._send(f"{path.resolve().name}.zip", archive)
        if os.path.isfile(options.get("model") or ""):
            options["model"] = self.upload(options["model"])
        return self.submit("embed", source=source, name=name, **options)

    def embed(self, source: str | Path, name: str, **options: Any) -> Space:
        """Upload, extract, wait and download. Of several layers' spaces, the first is returned."""
        result = self.wait(self.submit_embed(source, name, **options))
        warn_of(result)
        return self.space(result["spaces"][0]["name"])

    def import_vectors(self, path: TableSource, name: str, **options: Any) -> SpaceInfo:
        """Store a vector file or pandas table. Options: `format`, `keep_first`, `replace`."""
        if is_frame(path):
            data, file = contents_of(path)
            source = self._send(file, BytesIO(data))
        else:
            source = self.upload(Path(path))
        self.wait(self.submit("import", source=source, name=name, **options))
        return self.info(name)

    def encode(
        self,
        inputs: Any,
        medium: Medium | None = None,
        model: str | None = None,
        *,
        layer: str | None = None,
        codebook: str | None = None,
        **options: Any,
    ) -> Vectors:
        """As `denota.embedder.encode`. The options are `reduce` and `prompt`."""
        medium, contents = as_contents(inputs, medium)
        options |= {
            "model": model,
            "layer": layer,
            "codebook": codebook,
            "encoding_format": "base64",
        }
        rows = []
        for batch in _in_batches(contents, medium):
            answer = self._post("embeddings", input=batch, **options)
            rows += [base64.b64decode(row["embedding"]) for row in answer["data"]]
        return np.array([np.frombuffer(row, "<f4") for row in rows], np.float32)
