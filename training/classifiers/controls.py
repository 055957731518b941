"""Features that stand in for the photos', to show what the photos earn."""

from collections.abc import Iterable, Sequence

import numpy as np

from denota.embedder import encode
from denota.rte.classifier.text import Features
from training.classifiers.inputs import cached_array

MINILM = "sentence-transformers/all-MiniLM-L6-v2"


def shuffled(whole: Iterable[Features], text: Iterable[Features]) -> list[Features]:
    """Each pair gets the features of another pair's photos."""
    visual = [
        {name: value for name, value in row.items() if name not in words}
        for row, words in zip(whole, text, strict=True)
    ]
    return [visual[other] for other in np.random.default_rng(0).permutation(len(visual))]


def cosines(pairs: Sequence[tuple[str, str]]) -> list[Features]:
    """How alike the two sentences are to a model that never saw a photo."""

    def compute() -> np.ndarray:
        texts, places = np.unique(pairs, return_inverse=True)
        vectors = encode(texts.tolist(), "text", MINILM)
        vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors[places].prod(axis=1).sum(axis=1)

    return [{"cosine": float(value)} for value in cached_array(compute, "cosines", MINILM, pairs)]
