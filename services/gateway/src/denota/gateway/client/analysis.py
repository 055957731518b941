"""Analyses of the server's spaces, against files from this machine."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from denota.analysis.geometry.options import RsaResult
from denota.analysis.judgements.scores import SimilarityResult
from denota.analysis.mapping.mapper import Profiles
from denota.analysis.mapping.scores import MappingResult
from denota.core.store import Json
from denota.core.uploads import SCHEME
from denota.gateway.client.jobs import JobCalls

File = str | Path
"""A file on this machine, or the `upload:ID` of one that was sent before."""
_FILE_OPTIONS = ("norms", "domains", "words", "rdms", "items")


def _local(file: File | None) -> File | None:
    return Path(file) if isinstance(file, str) and not file.startswith(SCHEME) else file


def _listed(names: File | Sequence[File]) -> list[File]:
    return [names] if isinstance(names, str | Path) else list(names)


class AnalysisCalls(JobCalls):
    def _analyse(self, kind: str, **request: Any) -> Json:
        request |= {name: _local(request[name]) for name in _FILE_OPTIONS if name in request}
        return self.wait(self.submit(kind, **request))

    def rsa(
        self, spaces: str | Sequence[str], norms: File | None = None, **options: Any
    ) -> RsaResult:
        """Hold spaces against ratings, or against `rdms`. The options are `RsaRequest`'s."""
        result = self._analyse("rsa", spaces=_listed(spaces), norms=norms, **options)
        return RsaResult.model_validate(result)

    def map(
        self, space: str, norms: File, name: str | None = None, **options: Any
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
        files = [_local(file) for file in _listed(sets)]
        result = self._analyse("similarity", spaces=_listed(spaces), sets=files, **options)
        return SimilarityResult.model_validate(result)
