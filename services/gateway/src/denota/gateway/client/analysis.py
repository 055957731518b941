"""Analyses of the server's spaces, against files from this machine."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

from denota.analysis.geometry.options import RsaResult
from denota.analysis.judgements.scores import SimilarityResult
from denota.analysis.mapping.mapper import Profiles
from denota.analysis.mapping.scores import MappingResult
from denota.analysis.norms import Norms
from denota.core.errors import InputError
from denota.core.store import Json, to_json
from denota.core.tables import table_bytes
from denota.core.tables.frames import TableSource, contents_of, is_frame
from denota.core.uploads import SCHEME
from denota.gateway.client.jobs import JobCalls

File = TableSource
"""A file on this machine, the `upload:ID` of one that was sent before, or a pandas table."""


def _listed(values: Any) -> list[Any]:
    return [values] if isinstance(values, str | Path) or is_frame(values) else list(values)


class AnalysisCalls(JobCalls):
    def _sent(self, file: File) -> str:
        """With the file's name, so that the job's request says what it read."""
        if isinstance(file, str) and file.startswith(SCHEME):
            return file
        data, name = contents_of(file)
        return self._sent_as(name, data)

    def _sent_as(self, name: str, data: bytes) -> str:
        return f"{self._send(name, BytesIO(data))}/{name}"

    def _analyse(self, kind: str, **request: Any) -> Json:
        if not all(isinstance(name, str) for name in request.get("spaces", [request.get("space")])):
            raise InputError(
                "Name spaces that the server holds. `import_vectors` stores one there."
            )
        if isinstance(norms := request.get("norms"), Norms):
            request = {"domains": norms.domains or None} | request | {"norms": norms.to_pandas()}
        if isinstance(domains := request.get("domains"), Mapping):
            request["domains"] = self._sent_as("domains.json", to_json(dict(domains)))
        for name in ("words", "items"):
            if isinstance(words := request.get(name), list | tuple):
                column = table_bytes(["word"], ([word] for word in words))
                request[name] = self._sent_as(f"{name}.csv", column)
        for name in ("norms", "domains", "words", "rdms", "items"):
            if request.get(name) is not None:
                request[name] = self._sent(request[name])
        for name in request.keys() & {"subsets", "controls"}:
            request[name] = _listed(request[name])
        return self.wait(self.submit(kind, **request))

    def rsa(
        self, spaces: str | Sequence[str], norms: Norms | File | None = None, **options: Any
    ) -> RsaResult:
        """Hold spaces against ratings, or against `rdms`. The options are `RsaRequest`'s."""
        result = self._analyse("rsa", spaces=_listed(spaces), norms=norms, **options)
        return RsaResult.model_validate(result)

    def map(
        self, space: str, norms: Norms | File, name: str | None = None, **options: Any
    ) -> MappingResult:
        """Score a mapping and, given a `name`, store it. The options are `MapRequest`'s."""
        result = self._analyse("map", space=space, norms=norms, name=name, **options)
        return MappingResult.model_validate(result)

    def profile(self, mapping: str, *texts: str) -> Profiles:
        """What a stored mapping predicts for up to 50 words or phrases."""
        return Profiles.model_validate(self._get("spaces", mapping, "profile", key=texts))

    def similarity(
        self, spaces: str | Sequence[str], sets: File | Sequence[File], **options: Any
    ) -> SimilarityResult:
        """Score spaces on sets of judged pairs. The options are `SimilarityRequest`'s."""
        files = list(map(self._sent, _listed(sets)))
        result = self._analyse("similarity", spaces=_listed(spaces), sets=files, **options)
        return SimilarityResult.model_validate(result)
