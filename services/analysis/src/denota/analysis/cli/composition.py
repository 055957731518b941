"""`denota compose` and `denota phrases`."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from denota.analysis.cli import shell
from denota.analysis.composers import MODELS
from denota.analysis.composition.options import CompositionResult
from denota.analysis.composition.phrases import MANIFEST_COLUMNS, read_visual_genome
from denota.analysis.jobs.compose import ComposeRequest
from denota.core.errors import ConflictError, InputError
from denota.core.flags import with_choices
from denota.core.tables import table_bytes
from denota.core.tables.choices import NO_CHOICES, Choices
from denota.core.terminal import AsJson, Replace, print_json, say


@with_choices()
def compose(
    phrases: Annotated[str, Argument(help="A table of adjective, noun and, for photos, path.")],
    text: Annotated[
        str | None, Option(metavar="SPACE", help="From `train-words --phrases`.")
    ] = None,
    photos: Annotated[
        str | None, Option(metavar="SPACE", help="From `embed` on the same table, by item.")
    ] = None,
    name: Annotated[str | None, Option(help="Store the models as NAME.MODALITY.MODEL.")] = None,
    model: Annotated[list[str] | None, Option(help=f"Some of: {', '.join(MODELS)}.")] = None,
    separate: Annotated[
        bool, Option("--separate", help="Separate weights for adjective and noun.")
    ] = False,
    min_photos: Annotated[int, Option(help="Leave out phrases with fewer.")] = 5,
    dims: Annotated[int, Option(help="Principal components of the photos.")] = 300,
    leak: Annotated[
        bool, Option("--leak", help="As Wang et al.: test phrases go into word vectors.")
    ] = False,
    norms: shell.NormsFile = None,
    domains: shell.DomainsFile = None,
    subset: shell.Subsets = None,
    classes: Annotated[
        str | None, Option(metavar="FILE", help="A table of word and class.")
    ] = None,
    example: Annotated[
        list[str] | None, Option(metavar="PHRASE", help="Give its neighbours and profiles.")
    ] = None,
    bootstrap: shell.Bootstrap = 1000,
    seed: shell.SeedOption = 0,
    choices: Choices = NO_CHOICES,
    replace: Replace = False,
    out: shell.Out = None,
    as_json: AsJson = False,
) -> None:
    """Train and compare models of adjective-noun composition."""
    lists = {"models": model, "subsets": subset, "examples": example}
    request = shell.request_of(ComposeRequest, locals(), **lists)
    shell.run_and_show(
        request, CompositionResult, ["results", "neighbors", "mappings"], out, as_json
    )


def phrases(
    attributes: Annotated[Path, Argument(help="Visual Genome's attributes.json.")],
    images: Annotated[Path, Argument(help="The folder that holds its photos, at any depth.")],
    out: Annotated[Path, Option(metavar="FILE", help="The manifest to write, as CSV.")],
    min_adjective: Annotated[int, Option(help="Leave out rarer adjectives.")] = 50,
    min_noun: Annotated[int, Option(help="Leave out rarer nouns.")] = 30,
    replace: Replace = False,
    as_json: AsJson = False,
) -> None:
    """Turn Visual Genome's regions into a manifest for embed, train-words and compose."""
    if out.exists() and not replace:
        raise ConflictError(f"{out} exists. Choose another name, or ask to replace it (--replace).")
    start = out.parent.resolve()
    photos = (Path(os.path.relpath(file, start)) for file in images.resolve().rglob("*"))
    regions = read_visual_genome(attributes, photos, min_adjective, min_noun)
    try:
        out.write_bytes(table_bytes(MANIFEST_COLUMNS, (region.cells() for region in regions)))
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}.") from None
    counts = {"regions": len(regions), "phrases": len({region.phrase for region in regions})}
    if as_json:
        print_json(counts)
    else:
        say(f"Wrote {counts['regions']:,} regions of {counts['phrases']:,} phrases to {out}.")
