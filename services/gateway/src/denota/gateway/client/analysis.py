"""Analyses of the server's spaces, against files from this machine."""

from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

from denota.analysis.brain.responses import files_in, subject_names
from denota.analysis.geometry.result import RsaResult
from denota.analysis.judgements.scores import SimilarityResult
from denota.analysis.mapping.mapper import Profiles
from denota.analysis.mapping.result import MappingResult
from denota.analysis.norms import Norms
from denota.analysis.outputs import write_files
from denota.core.errors import InputError
from denota.core.store import Json, to_json
from denota.core.tables import table_bytes
from denota.core.tables.frames import TableSource, contents_of, is_frame
from denota.core.uploads import SCHEME
from denota.gateway.client.jobs import JobCalls

File = TableSource
"""A file on this machine, the `upload:ID` of one that was sent before, or a pandas table."""


def _listed(values: Any) -> list[Any]:
    return (
        list(values)
        if isinstance(values, Iterable) and not (isinstance(values, str) or is_frame(values))
        else [values]
    )


def _ending(name: str) -> str:
    """With the format's ending before that of compression."""
    return "".join(Path(name).suffixes[-2 if name.endswith(".gz") else -1 :])


class AnalysisCalls(JobCalls):
    def _sent(self, file: File) -> str:
        """With the file's name, so that the job's request says what it read."""
        if isinstance(file, str) and file.startswith(SCHEME):
            return file
        data, name = contents_of(file)
        return self._sent_as(name, data)

    def _sent_as(self, name: str, data: bytes) -> str:
        return f"{self._send(name, BytesIO(data))}/{name}"

    def _subjects(self, given: Any) -> list[str]:
        """Files, folders of them or pandas tables, each sent under its subject's name."""
        if isinstance(given, Mapping):
            contents = {name: contents_of(table) for name, table in given.items()}
            return [
                self._sent_as(f"{n}{_ending(file)}", data) for n, (data, file) in contents.items()
            ]
        sources = [one for source in _listed(given) for one in files_in(source)]
        sent = [one for one in sources if isinstance(one, str) and one.startswith(SCHEME)]
        own = [one for one in sources if not (isinstance(one, str) and one in sent)]
        return sent + self._subjects(dict(zip(subject_names(own), own, strict=True)))

    def _analyse(self, kind: str, out: str | Path | None = None, **request: Any) -> Json:
        for name in request.keys() & {"spaces", "against", "controls", "subsets"}:
            request[name] = _listed(request[name])
            if not all(isinstance(one, str) for one in request[name]):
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
        for name in ("norms", "domains", "words", "items"):
            if request.get(name) is not None:
                request[name] = self._sent(request[name])
        for name in ("responses", "rdms", "model_rdms", "control_rdms"):
            if (given := request.pop(name, None)) is not None:
                request[name] = self._subjects(given)
        request.setdefault("figures", out is not None)
        result = self.wait(job := self.submit(kind, **request))
        if out is not None:
            files = {name: self.job_file(job, name) for name in self.job(job).files}
            write_files(files, kind, Path(out), job.id)
        return result

    def rsa(
        self, spaces: str | Sequence[str], norms: Norms | File | None = None, **options: Any
    ) -> RsaResult:
        """Hold spaces against ratings, `responses` or `rdms`.

        The options are `RsaRequest`'s, and `out`, a folder for the tables, figures and methods.
        """
        return RsaResult.model_validate(self._analyse("rsa", spaces=spaces, norms=norms, **options))

    def map(
        self,
        space: str | Sequence[str],
        norms: Norms | File | None = None,
        name: str | None = None,
        **options: Any,
    ) -> MappingResult:
        """Score mappings to ratings or `responses` and, given a `name`, store one.

        The options are `MapRequest`'s, and `out`, a folder for the tables, figures and methods.
        """
        result = self._analyse("map", spaces=space, norms=norms, name=name, **options)
        return MappingResult.model_validate(result)

    def profile(self, mapping: str, *texts: str) -> Profiles:
        """What a stored mapping predicts for up to 50 words or phrases."""
        return Profiles.model_validate(self._get("spaces", mapping, "profile", key=texts))

    def similarity(
        self, spaces: str | Sequence[str], sets: File | Sequence[File], **options: Any
    ) -> SimilarityResult:
        """Score spaces on sets of judged pairs. The options are `SimilarityRequest`'s."""
        files = list(map(self._sent, _listed(sets)))
        result = self._analyse("similarity", spaces=spaces, sets=files, **options)
        return SimilarityResult.model_validate(result)
