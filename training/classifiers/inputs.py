"""SICK's answers and features. What is slow is cached, each kind under what it depends on."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import denota.rte
from denota.core import Settings
from denota.rte.answer import Answer
from denota.rte.classifier.features import photo_features
from denota.rte.classifier.reading import Reading
from denota.rte.classifier.text import Features
from denota.rte.classifier.visual import ground_pairs
from denota.rte.engines import load_prover
from denota.rte.grounding.photos import Grounded
from denota.rte.grounding.pool import Pool
from denota.rte.problem import Problem

_NOT_LOGIC = {"grounding", "classifier", "ccg2lambda", "__pycache__"}


def cache_file(kind: str, *depends_on: object) -> Path:
    folder = Settings().cache_dir / "training"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{kind}-{hashlib.sha256(repr(depends_on).encode()).hexdigest()[:16]}"


def cached_array(file: Path, compute: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    file = file.with_suffix(".npy")
    if not file.exists():
        np.save(file, compute())
    return np.load(file)


def logic_answers(problems: Sequence[Problem]) -> list[Answer]:
    """Proved again whenever a file of the logic engine has changed."""
    root = Path(denota.rte.__file__).parent
    files = sorted(f for f in root.rglob("*.*") if not _NOT_LOGIC & {*f.relative_to(root).parts})
    engine = hashlib.sha256(b"".join(file.read_bytes() for file in files if file.is_file()))
    file = cache_file("logic", engine.hexdigest(), problems)
    if not file.exists():
        answers = load_prover("logic").answer_all(problems)
        file.write_bytes(b"\n".join(answer.model_dump_json().encode() for answer in answers))
    return list(map(Answer.model_validate_json, file.read_bytes().split(b"\n")))


class Shuffled:
    """A control: the phrases that have photos get each other's."""

    def __init__(self, pool: Pool) -> None:
        self.setup, self._pool = pool.setup, pool

    def ground(self, phrases: Sequence[str]) -> list[Grounded]:
        found = self._pool.ground(phrases)
        places = [place for place, one in enumerate(found) if one.photos]
        others = dict(zip(places, np.random.default_rng(0).permutation(places), strict=True))
        return [found[others.get(place, place)] for place in range(len(found))]


class Captions:
    """A control: each photo is replaced by the vector of the caption that found it."""

    def __init__(self, pool: Pool) -> None:
        self.setup, self._pool = pool.setup, pool

    def ground(self, phrases: Sequence[str]) -> list[Grounded]:
        rows = ([match.caption for match in matches] for matches in self._pool.search(phrases))
        return [
            Grounded(phrase, (), self._pool.contents.index[found])
            for phrase, found in zip(phrases, rows, strict=True)
        ]


def visual_kinds(readings: Sequence[Reading | None], pool: Pool) -> dict[str, list[Features]]:
    sources = {"photos": pool, "shuffled photos": Shuffled(pool), "captions": Captions(pool)}
    return {
        f"{kind} ({pool.info.name})": list(map(photo_features, ground_pairs(readings, source)))
        for kind, source in sources.items()
    }
