"""`denota fuse` and `denota similarity`."""

from typing import Annotated

from typer import Argument, Option

from denota.analysis.cli import shell
from denota.analysis.jobs.fuse import FuseRequest, FusionMethod
from denota.analysis.jobs.similarity import SimilarityRequest
from denota.analysis.judgements.scores import SimilarityResult
from denota.analysis.results import Result
from denota.core.flags import with_choices
from denota.core.tables.choices import NO_CHOICES, Choices
from denota.core.terminal import AsJson, Replace, SpaceName


def fuse(
    spaces: Annotated[
        list[str],
        Argument(metavar="SPACE...", help="For ridge: text, then photos. For mmskip: photos."),
    ],
    name: SpaceName,
    method: Annotated[FusionMethod, Option(help="How to fuse.")] = "concatenation",
    weight: Annotated[list[float] | None, Option(help="Concatenation: one for each space.")] = None,
    dims: Annotated[int, Option(help="Ridge: the visual side's size. MMskip: the size.")] = 300,
    penalty: Annotated[float | None, Option(help="Ridge: by default it is tuned.")] = None,
    corpus: Annotated[
        list[str] | None, Option(metavar="FILE", help="MMskip: text files or folders.")
    ] = None,
    window: Annotated[int, Option(help="MMskip: context words on each side.")] = 5,
    negatives: Annotated[int, Option(help="MMskip: negative samples for each pair.")] = 5,
    epochs: Annotated[int, Option(help="MMskip: passes over the corpus.")] = 3,
    min_count: Annotated[int, Option(help="MMskip: leave out rarer words.")] = 100,
    visual_weight: Annotated[float, Option(help="MMskip: 0 is plain skip-gram.")] = 1.0,
    visual_negatives: Annotated[int, Option(help="MMskip: other pictures to draw.")] = 5,
    margin: Annotated[float, Option(help="MMskip: in cosine, over those pictures.")] = 0.5,
    seed: shell.SeedOption = 0,
    replace: Replace = False,
    as_json: AsJson = False,
) -> None:
    """Make a multimodal space, by concatenation, Ridge or MMskip."""
    request = FuseRequest(
        spaces=tuple(spaces),
        name=name,
        method=method,
        weights=tuple(weight or ()),
        dims=dims,
        penalty=penalty,
        corpus=tuple(corpus or ()),
        window=window,
        negatives=negatives,
        epochs=epochs,
        min_count=min_count,
        visual_weight=visual_weight,
        visual_negatives=visual_negatives,
        margin=margin,
        seed=seed,
        replace=replace,
    )
    shell.run_and_show(request, Result, [], None, as_json)


@with_choices("header", "decimal", "summary_rows", "missing")
def similarity(
    spaces: Annotated[list[str], Argument(metavar="SPACE...", help=shell.SPACES)],
    sets: Annotated[
        list[str], Option("--set", metavar="FILE", help="Judged pairs, or a folder of such files.")
    ],
    common: Annotated[bool, Option("--common", help="Only pairs that all spaces cover.")] = False,
    bootstrap: shell.Bootstrap = 1000,
    seed: shell.SeedOption = 0,
    choices: Choices = NO_CHOICES,
    out: shell.Out = None,
    as_json: AsJson = False,
) -> None:
    """Score spaces on human judgements of word or phrase similarity."""
    request = shell.request_of(SimilarityRequest, locals())
    shell.run_and_show(request, SimilarityResult, ["results"], out, as_json)
