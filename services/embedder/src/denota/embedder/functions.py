"""The embedder from Python."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from denota.core.catalog import Catalog
from denota.core.errors import InputError
from denota.core.jobs import Engine, run_job
from denota.core.settings import DEFAULT_MODELS, Settings
from denota.core.space import Space, Vectors
from denota.core.store import Json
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
    request = EmbedRequest(source=source_text(source), name=name, **options)
    result = run_job(engine, request)
    warn_of(result)
    return Catalog(engine.store).load(request.names[0])


def source_text(source: str | Path) -> str:
    if not isinstance(source, str | Path):
        raise InputError(
            f"A source is a path or a URL, not a {type(source).__name__}. "
            "Save a table or a list as a manifest, or use `encode`, which stores nothing."
        )
    return str(source)


def warn_of(result: Json) -> None:
    """Tell whoever called `embed` of the job's failures and notes."""
    if result["failed"]:
        reasons = "; ".join("{key}: {reason}".format(**one) for one in result["failures"][:5])
        counts = "{failed} of {items} items failed".format(**result)
        where = f"The failures.csv of job {result['job']} lists them all."
        warnings.warn(f"{counts}. {reasons}. {where}", stacklevel=3)
    for note in result["notes"]:
        warnings.warn(note, stacklevel=3)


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
    run_job(engine, TrainWordsRequest(corpus=tuple(map(str, files)), name=name, **options))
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
    with Engine(KINDS, settings).detached() as context:
        return encode_now(inputs, medium, model or DEFAULT_MODELS[medium], context, layer, codebook)
