"""Entailment, and phrases grounded in photos."""

from collections.abc import Iterable, Sequence
from typing import TypedDict, Unpack

from denota.core.errors import DenotaError, InputError, error_for
from denota.core.store import Json
from denota.core.tables.frames import is_frame
from denota.gateway.client.connection import Connection
from denota.rte.answer import Answer
from denota.rte.engines.choice import EngineName, ProverName
from denota.rte.files.pairs import Pair, read_pairs
from denota.rte.grounding.photos import Photo
from denota.rte.grounding.pool import PoolInfo
from denota.rte.grounding.similarity import Comparison
from denota.rte.problem import Problem

Premises = str | Sequence[str]
Question = tuple[Premises, str] | Problem | Pair


class EngineOptions(TypedDict, total=False):
    engine: EngineName
    pool: str | None
    classifier: str | None
    prover: ProverName | None


def _checked(question: Question) -> Json | InputError:
    problem = question.problem if isinstance(question, Pair) else question
    if isinstance(problem, InputError):
        return problem
    if not isinstance(problem, Problem) and (isinstance(problem, str) or len(problem) != 2):
        return InputError("A question is a pair: (premises, hypothesis).")
    try:
        return vars(problem if isinstance(problem, Problem) else Problem.of(*problem))
    except InputError as error:
        return error


def _read(entry: Json) -> Answer | DenotaError:
    return error_for(entry["status"], entry["error"]) if "error" in entry else Answer(**entry)


class EntailmentCalls(Connection):
    def entail(
        self, premises: Premises, hypothesis: str, **options: Unpack[EngineOptions]
    ) -> Answer:
        """Whether the hypothesis follows from the premises, and why."""
        problem = Problem.of(premises, hypothesis)
        return Answer(**self._post("entailment", **vars(problem), **options))

    def entail_all(
        self, questions: Iterable[Question], batch: int = 32, **options: Unpack[EngineOptions]
    ) -> list[Answer | DenotaError]:
        """An answer for each (premises, hypothesis), pandas row, or pair from `read_pairs`.

        A bad question has its error in its place, and spoils no other. `batch` go in a request.
        """
        from denota.core.terminal import progress_bar

        if batch < 1:
            raise InputError("A batch holds at least one question.")
        if is_frame(questions):
            questions = read_pairs(questions)
        checked = list(map(_checked, questions))
        good = [body for body in checked if not isinstance(body, InputError)]
        entries: list[Json] = []
        with progress_bar() as watch:
            for start in range(0, len(good), batch):
                watch("entail", start, len(good))
                some = good[start : start + batch]
                entries += self._post("entailment", problems=some, **options)["answers"]
        answers = map(_read, entries)
        return [body if isinstance(body, InputError) else next(answers) for body in checked]

    def phrase_similarity(
        self,
        premise: str,
        hypothesis: str,
        pool: str | None = None,
        *,
        web: bool = False,
        threshold: float | None = None,
    ) -> Comparison:
        """Two phrases' photos, the cosines between them, and whether the phrases are related."""
        body = {"premise": premise, "hypothesis": hypothesis, "threshold": threshold}
        return Comparison(**self._post("phrase-similarity", **body, pool=pool, web=web))

    def pools(self) -> list[PoolInfo]:
        return [PoolInfo(**info) for info in self._get("pools")["pools"]]

    def photo(self, photo: Photo) -> bytes:
        """A small JPEG of one of a comparison's photos."""
        if not photo.url.startswith("/v1/photos/"):  # The key goes to this server alone.
            raise InputError(f"{photo.url} is not one of this server's photos.")
        return self._call("GET", photo.url).content
