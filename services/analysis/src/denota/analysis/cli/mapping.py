"""`denota map` and `denota profile`."""

from typing import Annotated

from typer import Argument, Option

from denota.analysis.cli import shell
from denota.analysis.jobs.mapping import MapRequest
from denota.analysis.mapping.regression import Model
from denota.analysis.mapping.scores import MappingResult
from denota.analysis.mapping.stored import profiles
from denota.core.jobs import Engine
from denota.core.terminal import AsJson, Replace, print_json, print_table, warn


def map_space(
    space: Annotated[str, Argument(help="A name or a vector file.")],
    norms: Annotated[str, Option(metavar="FILE", help="A table of words by ratings.")],
    name: Annotated[str | None, Option(metavar="SPACE", help="Store the mapping.")] = None,
    domains: shell.DomainsFile = None,
    subset: shell.Subsets = None,
    words: shell.WordsFile = None,
    model: Annotated[Model, Option(help="How ratings are predicted.")] = "ridge",
    penalty: Annotated[float | None, Option(help="Ridge's; by default it is tuned.")] = None,
    folds: Annotated[int, Option(help="For cross-validation.")] = 10,
    bootstrap: shell.Bootstrap = 1000,
    seed: shell.SeedOption = 0,
    replace: Replace = False,
    out: shell.Out = None,
    as_json: AsJson = False,
) -> None:
    """Predict ratings from vectors, and score that on unseen words."""
    request = MapRequest(
        space=space,
        norms=norms,
        name=name,
        domains=domains,
        subsets=tuple(subset or ()),
        words=words,
        model=model,
        penalty=penalty,
        folds=folds,
        bootstrap=bootstrap,
        seed=seed,
        replace=replace,
    )
    shell.run_and_show(request, MappingResult, ["results", "attributes"], out, as_json)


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
