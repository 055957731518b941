"""`denota embed`, `train-words` and `models`."""

from collections.abc import Callable
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from denota.core.hub import snapshot
from denota.core.jobs import Context, Engine, run_job
from denota.core.jobs.engine import Watcher
from denota.core.store import Json
from denota.core.terminal import (
    AsJson,
    Replace,
    SpaceName,
    print_json,
    print_table,
    progress_bar,
    say_stored,
    warn,
)
from denota.core.wording import counted, some
from denota.embedder.concepts import Aggregate
from denota.embedder.encoders import registry
from denota.embedder.encoders.base import Precision, Reduce
from denota.embedder.encoders.suggested import LOOK_UP, SUGGESTED, Suggestion
from denota.embedder.job import EmbedRequest
from denota.embedder.tasks import KINDS
from denota.embedder.words import TrainWordsRequest

Remote = Callable[[str, EmbedRequest, Watcher], Json]
"""Runs a request on the server at a URL. The gateway supplies it."""
_SHOWN = 20


def commands(remote: Remote) -> typer.Typer:
    def embed(
        source: Annotated[
            str, Argument(help="A folder, archive, s3:// prefix, word list or manifest.")
        ],
        name: SpaceName,
        model: Annotated[
            str | None,
            Option(help="A hub name, preset, model folder, or space to look words up in."),
        ] = None,
        layer: Annotated[
            list[str] | None,
            Option(help='A layer to read, or "all". Several give NAME.LAYER for each.'),
        ] = None,
        reduce: Annotated[Reduce, Option(help="How a layer's positions are combined.")] = "mean",
        in_context: Annotated[
            bool, Option("--in-context", help="Give each word's vector inside its sentence.")
        ] = False,
        prompt: Annotated[
            str | None, Option(help="Text to put before each input. Default: the model's own.")
        ] = None,
        untrained: Annotated[
            bool, Option("--untrained", help="Draw the model's weights from --seed, as a baseline.")
        ] = False,
        precision: Annotated[
            Precision | None, Option(help="What a GPU computes in. Default: float16.")
        ] = None,
        by: Annotated[Literal["item", "concept"], Option(help="What gets a vector.")] = "item",
        aggregate: Annotated[
            Aggregate, Option(help="How a concept's items are combined.")
        ] = "mean",
        min_count: Annotated[int, Option(help="Leave out concepts with fewer items.")] = 1,
        max_count: Annotated[int | None, Option(help="Sample this many for each concept.")] = None,
        seed: Annotated[int, Option(help="For sampling, codebook and --untrained.")] = 0,
        manifest: Annotated[str | None, Option(help="A manifest inside the archive.")] = None,
        codebook: Annotated[
            str | None, Option(metavar="SPACE", help="Reuse this space's audio words.")
        ] = None,
        codebook_size: Annotated[int, Option(help="The number of audio words.")] = 300,
        server: Annotated[
            str | None, Option(metavar="URL", help="Upload the source and run the job there.")
        ] = None,
        replace: Replace = False,
        as_json: AsJson = False,
    ) -> None:
        """Turn images, sounds or texts into a space. Run it again to resume."""
        request = EmbedRequest(
            source=source,
            name=name,
            manifest=manifest,
            model=model,
            layers=tuple(layer or ()),
            reduce=reduce,
            in_context=in_context,
            prompt=prompt,
            untrained=untrained,
            precision=precision,
            by=by,
            aggregate=aggregate,
            min_count=min_count,
            max_count=max_count,
            seed=seed,
            codebook=codebook,
            codebook_size=codebook_size,
            replace=replace,
        )
        with progress_bar() as watch:
            result = (
                remote(server, request, watch) if server else run_job(Engine(KINDS), request, watch)
            )
        _report_extraction(result, as_json)
        for space in result["spaces"] if server else ():
            warn(f"To download it: denota export {space['name']} FILE --server {server}")

    app = typer.Typer()
    for command in (embed, train_words, models):
        app.command()(command)
    return app


def _report_spaces(result: Json, as_json: bool) -> None:
    if as_json:
        print_json(result)
    else:
        say_stored(result["spaces"])


def _report_extraction(result: Json, as_json: bool) -> None:
    _report_spaces(result, as_json)
    warn(
        counted(result["items"], "item")
        + ": {computed:,} computed, {cached:,} from the cache, {failed:,} failed.".format(**result)
    )
    for failure in result["failures"][:_SHOWN]:
        warn("  {key}: {reason}".format(**failure))
    if result["failed"] > _SHOWN:
        warn(f"  All are in the job's failures.csv: denota jobs fetch {result['job']} failures.csv")
    for note in result["notes"]:
        warn(note)
    if few := list(result["too_few"]):
        concepts = counted(len(few), "concept")
        warn(f"Left out {concepts} with too few usable items: {some(few, _SHOWN)}")


def train_words(
    corpus: Annotated[
        list[str], Argument(help="UTF-8 files or folders, a sentence or paragraph a line.")
    ],
    name: SpaceName,
    phrases: Annotated[
        str | None, Option(metavar="FILE", help="Phrases to train as single tokens.")
    ] = None,
    dims: Annotated[int, Option(help="The vectors' size.")] = 300,
    window: Annotated[int, Option(help="Context words on each side.")] = 5,
    negatives: Annotated[int, Option(help="Negative samples for each pair.")] = 5,
    epochs: Annotated[int, Option(help="Passes over the corpus.")] = 3,
    min_count: Annotated[int, Option(help="Leave out rarer words.")] = 100,
    seed: Annotated[int, Option(help="Exactly repeatable with DENOTA_THREADS=1.")] = 0,
    replace: Replace = False,
    as_json: AsJson = False,
) -> None:
    """Train skip-gram word vectors."""
    request = TrainWordsRequest(
        corpus=tuple(corpus),
        name=name,
        phrases=phrases,
        dims=dims,
        window=window,
        negatives=negatives,
        epochs=epochs,
        min_count=min_count,
        seed=seed,
        replace=replace,
    )
    with progress_bar() as watch:
        result = run_job(Engine(KINDS), request, watch)
    _report_spaces(result, as_json)
    if rare := result["rare_phrases"]:
        warn(
            f"No vector for {counted(len(rare), 'phrase')} below --min-count: {some(rare, _SHOWN)}"
        )


def models(
    model: Annotated[
        list[str] | None, Argument(help="Download these models and list all their layers.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List models and their layers."""
    rows: list[tuple[object, ...]] = [*SUGGESTED, LOOK_UP]
    columns = list(Suggestion._fields)
    if model:
        columns = ["model", "takes", "layer", "dims"]
        with Engine(KINDS).detached() as context:
            rows = [row for name in model for row in _layer_rows(name, context)]
    if as_json:
        print_json({"models": [dict(zip(columns, row, strict=True)) for row in rows]})
    else:
        print_table(columns, rows)


def _layer_rows(model: str, context: Context) -> list[tuple[object, ...]]:
    try:
        recipes = registry.recipes(model, context)
    except registry.NotAnEncoderError:  # Other services' models share the cache.
        snapshot(model, context.settings)
        warn(f"Downloaded {model}. It is not a model that `denota embed` runs.")
        return []
    return [
        (model, medium, layer, dims)
        for medium, recipe in recipes.items()
        for layer, dims in registry.layers_of(recipe, context).dims.items()
    ]
