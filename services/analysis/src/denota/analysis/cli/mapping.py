"""`denota map` and `denota profile`."""

from typing import Annotated

from typer import Argument, Option

from denota.analysis.cli import shell
from denota.analysis.jobs.mapping import MapRequest
from denota.analysis.mapping.options import Model, Tuning
from denota.analysis.mapping.result import MappingResult
from denota.analysis.mapping.stored import profiles
from denota.core.errors import InputError
from denota.core.flags import with_choices
from denota.core.jobs import Engine
from denota.core.tables.choices import NO_CHOICES, Choices
from denota.core.terminal import AsJson, Replace, print_json, print_table, warn


@with_choices()
def map_space(
    spaces: Annotated[list[str], Argument(metavar="SPACE...", help=shell.SPACES)],
    norms: shell.NormsFile = None,
    responses: shell.ResponsesFiles = None,
    name: Annotated[str | None, Option(metavar="SPACE", help="Store the mapping.")] = None,
    domains: shell.DomainsFile = None,
    subset: shell.Subsets = None,
    words: shell.WordsFile = None,
    items: shell.ItemsFile = None,
    model: Annotated[Model, Option(help="How the data are predicted.")] = "ridge",
    penalty: Annotated[float | None, Option(help="Ridge's; by default it is tuned.")] = None,
    tuning: Annotated[
        Tuning | None, Option(help="A penalty for each column (voxels), or one shared (ratings).")
    ] = None,
    banded: Annotated[
        bool, Option("--banded", help="Also fit the spaces together, and part the variance.")
    ] = False,
    standardize: shell.Standardize = False,
    folds: Annotated[int, Option(help="For cross-validation.")] = 10,
    groups: Annotated[
        str | None, Option(metavar="COLUMN", help="Keep each of its groups in one fold.")
    ] = None,
    predictions: Annotated[
        bool, Option("--predictions", help="Also write the held-out predictions to --out.")
    ] = False,
    inference: shell.Inference = None,
    compare: shell.Compare = False,
    correction: shell.CorrectionOption = "holm",
    confidence: shell.Confidence = 0.95,
    bootstrap: Annotated[int, Option(hidden=True)] = 1000,
    seed: shell.SeedOption = 0,
    choices: Choices = NO_CHOICES,
    replace: Replace = False,
    out: shell.Out = None,
    as_json: AsJson = False,
) -> None:
    """Predict ratings or brain responses from vectors, and score that on unseen items."""
    if predictions and not out:
        raise InputError("--predictions needs --out, the folder to write them to.")
    request = shell.request_of(MapRequest, locals(), subsets=subset)
    tables = ["results", "partition", "comparisons", "domains"]
    shell.run_and_show(request, MappingResult, tables, out, as_json)


def profile(
    mapping: Annotated[str, Argument(help="A mapping that `denota map --name` stored.")],
    texts: Annotated[list[str], Argument(metavar="TEXT...", help="Words or phrases.")],
    as_json: AsJson = False,
) -> None:
    """Read words or phrases as profiles of attributes."""
    with Engine(()).detached() as context:
        found = profiles(mapping, texts, context)
    if as_json:
        print_json(found)
        return
    rows: dict[str, list[object]] = {}
    for one in found.results:
        rows.setdefault(one.attribute, [one.domain, one.attribute]).append(one.value)
    print_table(["domain", "attribute", *texts], rows.values())
    for note in found.notes:
        warn(note)
