"""The five composition models. Each formula serves NumPy arrays and torch tensors alike."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from denota.core.space import Space, Vectors
from denota.core.store import check_format

FORMAT = 1
ModelName = Literal["addition", "multiplication", "w-addition", "matrix", "dan"]


class Model(NamedTuple):
    """`formula(adjective, noun, the adjective's weights, the noun's, tanh)`."""

    formula: Callable[[Any, Any, Any, Any, Any], Any]
    weights: Literal["none", "vector", "matrix"] = "none"


MODELS: dict[ModelName, Model] = {
    "addition": Model(lambda a, n, _wa, _wn, _f: a + n),
    "multiplication": Model(lambda a, n, _wa, _wn, _f: a * n),
    "w-addition": Model(lambda a, n, wa, wn, f: f(a * wa) + f(n * wn), "vector"),
    "matrix": Model(lambda a, n, wa, wn, f: f(a @ wa) + f(n @ wn), "matrix"),
    "dan": Model(lambda a, n, wa, wn, f: f(a @ wa + n @ wn), "matrix"),
}


@dataclass(frozen=True, eq=False)
class Composer:
    """A model with its weights: none, one set for both words, or the adjective's and the noun's."""

    model: ModelName
    weights: list[Vectors] = field(default_factory=list)
    penalty: float | None = None

    def __call__(self, adjectives: Vectors, nouns: Vectors) -> Vectors:
        first, last = (self.weights[0], self.weights[-1]) if self.weights else (None, None)
        return MODELS[self.model].formula(adjectives, nouns, first, last, np.tanh)

    def to_space(self, name: str, words: Space, **record: Any) -> Space:
        """The form in which a model is stored: the word vectors, with the weights beside."""
        own = {"format": FORMAT, "method": "compose", "model": self.model, "penalty": self.penalty}
        arrays = {f"weights-{number}": weights for number, weights in enumerate(self.weights)}
        return Space(name, words.keys, words.vectors, words.record | own | record, arrays)

    @classmethod
    def stored_in(cls, space: Space) -> Composer | None:
        if space.record.get("method") != "compose":
            return None
        record = check_format(space.record, FORMAT, f"The composition model {space.name}")
        weights = [space.arrays[name] for name in sorted(space.arrays)]
        return cls(record["model"], weights, record["penalty"])
