"""What is slow to compute, each kind cached under what it depends on."""

import hashlib
import inspect
import json
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import denota.rte
from denota.core import Settings
from denota.core.queries import as_query
from denota.core.space import Vectors
from denota.rte.answer import Answer
from denota.rte.classifier.linear import RIDGE_PENALTIES, Matrix, Ridge
from denota.rte.classifier.nli import DEFAULT_READER, Outputs, TextPair
from denota.rte.grounding.denotation import Denotation
from denota.rte.grounding.photos import PHOTOS_PER_PHRASE
from denota.rte.grounding.pool import Pool
from denota.rte.grounding.retrieval import best_places
from denota.rte.logic.engine import Logic
from denota.rte.problem import LABELS, Problem
from training.classifiers import table

_LOGIC = ("axioms", "ccg", "lexicon", "logic", "prover", "semantics")
_AT_ONCE = 256


def _cache_file(kind: object, *depends_on: object) -> Path:
    folder = Settings().cache_dir / "training"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{kind}-{hashlib.sha256(repr(depends_on).encode()).hexdigest()[:16]}"


def logic_answers(logic: Logic, problems: Sequence[Problem]) -> list[Answer]:
    """Proved again whenever a file of the logic engine has changed."""
    root = Path(denota.rte.__file__).parent
    files = sorted(file for part in _LOGIC for file in (root / part).rglob("*.*"))
    files = [file for file in files if "__pycache__" not in file.parts]
    engine = hashlib.sha256(b"".join(file.read_bytes() for file in files))
    file = _cache_file("logic", engine.hexdigest(), problems)
    if not file.exists():
        answers = logic.answer_all(problems)
        file.write_bytes(b"\n".join(answer.model_dump_json().encode() for answer in answers))
    return list(map(Answer.model_validate_json, file.read_bytes().split(b"\n")))


class _Remembered:
    """Rows of float32 by their texts, on disk, so that no run computes what an earlier one did."""

    def __init__(self, compute: Callable[[list[Any]], Vectors], *name: object) -> None:
        self._compute = compute
        self._known = sqlite3.connect(_cache_file(*name), timeout=600)
        self._known.execute("create table if not exists rows (texts primary key, row)")

    def rows(self, keys: Sequence[Any]) -> Vectors:
        new = [key for key in dict.fromkeys(keys) if not self._find(key)]
        for start in range(0, len(new), _AT_ONCE):
            some = new[start : start + _AT_ONCE]
            self.keep(some, self._compute(some))
        return np.array([np.frombuffer(self._find(key)[0], np.float32) for key in keys])

    def keep(self, keys: Sequence[Any], rows: Vectors) -> None:
        entries = zip(map(json.dumps, keys), map(bytes, rows.astype(np.float32)), strict=True)
        with self._known:
            self._known.executemany("insert or replace into rows values (?, ?)", entries)

    def _find(self, key: Any) -> tuple[bytes] | None:
        query = "select row from rows where texts = ?"
        return self._known.execute(query, [json.dumps(key)]).fetchone()


class CachedReader(_Remembered):
    """The default cross-encoder."""

    def __init__(self) -> None:
        def compute(pairs: list[TextPair]) -> Vectors:
            return np.hstack(DEFAULT_READER.read(pairs, Settings())[:2])

        super().__init__(compute, "cross-encoder", DEFAULT_READER)

    def __call__(self, pairs: Sequence[TextPair]) -> Outputs:
        logits, states = np.hsplit(self.rows(pairs), [len(LABELS)])
        return Outputs(logits, states, np.zeros(len(pairs), bool))


class CachedPool(_Remembered):
    def __init__(self, pool: Pool) -> None:
        def compute(phrases: list[str]) -> Vectors:
            return np.array([one.cosines for one in pool.denote(phrases)])

        super().__init__(compute, "denotations", pool.info.data)
        self.setup, self.ground = pool.setup, pool.ground

    def denote(self, phrases: Sequence[str]) -> list[Denotation]:
        rows = self.rows(list(map(as_query, phrases)))
        return [Denotation(row, best_places(row, PHOTOS_PER_PHRASE)) for row in rows]


def cached_array(compute: Callable[[], NDArray[Any]], *name: object) -> NDArray[Any]:
    if not (file := _cache_file(*name).with_suffix(".npy")).exists():
        np.save(file, compute())
    return np.load(file)


def head_scores(states: Vectors, gold: table.Rows, parts: Sequence[table.Split]) -> Matrix:
    arrays = states, gold, *(held for _, held in parts)
    digest = hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()
    name = "head", digest, RIDGE_PENALTIES, inspect.getsource(Ridge)
    return cached_array(lambda: table.head_scores(states, gold, parts), *name)
