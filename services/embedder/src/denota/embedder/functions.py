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
from denota.embedder.encoders.modules import Transform, lend
from denota.embedder.encoders.reading import Reading
from denota.embedder.immediate import encode_now
from denota.embedder.inputs import as_contents
from denota.embedder.items import Medium
from denota.embedder.job import EmbedRequest
from denota.embedder.tasks import KINDS
from denota.embedder.words import TrainWordsRequest


def embed(
    source: str | Path,
    name: str,
    *,
    model: Any = None,
    transform: Transform | None = None,
    settings: Settings | None = None,
    **options: Any,
) -> Space:
    """Store the vectors of a source as a space, and return it. The options are `EmbedRequest`'s.

    `model` is a name, a folder, or a `torch.nn.Module` with its `transform` from a PIL image to a
    tensor. With several layers, each is stored as NAME.LAYER and the first is returned.
    """
    settings = settings or Settings()
    if transform:  # No worker can see this process's module.
        settings = settings.model_copy(update={"redis_url": None})
    engine = Engine(KINDS, settings)
    with lend(model, transform) as named:
        request = EmbedRequest(source=source_text(source), name=name, model=named, **options)
        result = run_job(engine, request)
    warn_of(result)
    return Catalog(engine.store).load(result["spaces"][0]["name"])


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
    inputs: Any,
    medium: Medium | None = None,
    model: Any = None,
    *,
    layer: str | None = None,
    codebook: str | None = None,
    transform: Transform | None = None,
    settings: Settings | None = None,
    **options: Any,
) -> Vectors:
    """A row for each input, without storing anything.

    Inputs are texts; images as paths, bytes, PIL images or arrays; or sounds as paths, bytes or
    (samples, rate). `medium` is needed for bytes, and for paths given as `str`. The options are
    `reduce`, `prompt`, `untrained`, `seed` and `precision`, as for `embed`.
    """
    medium, contents = as_contents(inputs, medium)
    reading = Reading(layers=(layer,) if layer else (), **options)
    with Engine(KINDS, settings).detached() as context, lend(model, transform) as named:
        named = named or DEFAULT_MODELS[medium]
        return encode_now(contents, medium, named, context, reading, codebook)
