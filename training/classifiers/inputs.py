"""What is slow to compute for SICK, each kind cached under what it depends on."""

import hashlib
import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import denota.rte
from denota.core import Settings
from denota.core.space import Vectors
from denota.rte.answer import Answer
from denota.rte.classifier.linear import RIDGE_PENALTIES, Matrix, Ridge
from denota.rte.classifier.nli import DEFAULT_READER
from denota.rte.engines.choice import load_prover
from denota.rte.problem import Problem
from training.classifiers import table

_NOT_LOGIC = {"grounding", "classifier", "ccg2lambda", "__pycache__"}


def _cache_file(kind: str, *depends_on: object) -> Path:
    folder = Settings().cache_dir / "training"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{kind}-{hashlib.sha256(repr(depends_on).encode()).hexdigest()[:16]}"


def _cached_array(file: Path, compute: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    file = file.with_suffix(".npy")
    if not file.exists():
        np.save(file, compute())
    return np.load(file)


def logic_answers(problems: Sequence[Problem]) -> list[Answer]:
    """Proved again whenever a file of the logic engine has changed."""
    root = Path(denota.rte.__file__).parent
    files = sorted(f for f in root.rglob("*.*") if not _NOT_LOGIC & {*f.relative_to(root).parts})
    engine = hashlib.sha256(b"".join(file.read_bytes() for file in files if file.is_file()))
    file = _cache_file("logic", engine.hexdigest(), problems)
    if not file.exists():
        answers = load_prover("logic").answer_all(problems)
        file.write_bytes(b"\n".join(answer.model_dump_json().encode() for answer in answers))
    return list(map(Answer.model_validate_json, file.read_bytes().split(b"\n")))


def states(texts: Sequence[tuple[str, str]]) -> Vectors:
    file = _cache_file("states", DEFAULT_READER, texts)
    return _cached_array(file, lambda: DEFAULT_READER.states(texts, Settings()))


def head_scores(states: Vectors, gold: table.Rows, parts: Sequence[table.Split]) -> Matrix:
    arrays = states, gold, *(held for _, held in parts)
    digest = hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()
    file = _cache_file("head", digest, RIDGE_PENALTIES, inspect.getsource(Ridge))
    return _cached_array(file, lambda: table.head_scores(states, gold, parts))
