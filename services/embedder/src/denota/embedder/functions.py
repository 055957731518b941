"""The embedder from Python."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from denota.core.catalog import Catalog
from denota.core.jobs import Context, Engine
from denota.core.settings import DEFAULT_MODELS, Settings
from denota.core.space import Space, Vectors
from denota.embedder.immediate import encode_now
from denota.embedder.items import Medium
from denota.embedder.job import EmbedRequest
from denota.embedder.tasks import KINDS
from denota.embedder.words import TrainWordsRequest


def embed(
    source: str | Path, name: str, *, settings: Settings | None = None, **options: Any
) -> Space:
    """Store the vectors of a source as a space, and return it. The options are `EmbedRequest`'s.

    With several layers, each is stored as NAME.LAYER and the first is returned.
    """
    engine = Engine(KINDS, settings)
    request = EmbedRequest(source=str(source), name=name, **options)
    result = engine.run(request)
    if result["failed"]:
        some = "; ".join("{key}: {reason}".format(**one) for one in result["failures"][:5])
        warnings.warn(f"{result['failed']} of {result['items']} items failed. {some}", stacklevel=2)
    return Catalog(engine.store).load(request.names[0])


def train_words(
    corpus: str | Path | Sequence[str | Path],
    name: str,
    *,
    settings: Settings | None = None,
    **options: Any,
) -> Space:
    """Train and store skip-gram vectors. The options are `TrainWordsRequest`'s."""
    engine = Engine(KINDS, settings)
    files = [corpus] if isinstance(corpus, str | Path) else corpus
    engine.run(TrainWordsRequest(corpus=tuple(map(str, files)), name=name, **options))
    return Catalog(engine.store).load(name)


def encode(
    inputs: Sequence[str | bytes],
    medium: Medium = "text",
    model: str | None = None,
    *,
    layer: str | None = None,
    codebook: str | None = None,
    settings: Settings | None = None,
) -> Vectors:
    """Vectors for texts, or for the bytes of image or sound files, without storing anything."""
    with Context.detached(Engine(KINDS, settings)) as context:
        return encode_now(inputs, medium, model or DEFAULT_MODELS[medium], context, layer, codebook)
