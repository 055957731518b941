"""`denota rsa`."""

from typing import Annotated

from typer import Argument, Option

from denota.analysis.cli import shell
from denota.analysis.geometry.distances import Distance
from denota.analysis.geometry.options import Correction, Method, RsaResult
from denota.analysis.jobs.rsa import RsaRequest
from denota.core.terminal import AsJson


def rsa(
    spaces: Annotated[list[str], Argument(metavar="SPACE...", help="Names or vector files.")],
    norms: shell.NormsFile = None,
    domains: shell.DomainsFile = None,
    subset: shell.Subsets = None,
    words: shell.WordsFile = None,
    rdms: Annotated[
        str | None, Option(metavar="FILE", help="Subjects' matrices (.npy, .mat), not norms.")
    ] = None,
    items: Annotated[
        str | None, Option(metavar="FILE", help="The keys of the matrices' rows, in order.")
    ] = None,
    variable: Annotated[str | None, Option(help="Which variable of the .mat file.")] = None,
    method: Annotated[Method, Option(help="Kendall's is tau-a; CKA is debiased.")] = "spearman",
    distance: Annotated[Distance, Option(help="Between vectors.")] = "cosine",
    norms_distance: Annotated[Distance, Option(help="Between ratings.")] = "euclidean",
    common: Annotated[bool, Option("--common", help="Only words that all spaces have.")] = False,
    control: Annotated[
        list[str] | None, Option(metavar="SPACE", help="Partial this space out.")
    ] = None,
    bootstrap: shell.Bootstrap = 1000,
    permutations: Annotated[int, Option(metavar="N", help="Permutations for a test.")] = 0,
    compare: Annotated[bool, Option("--compare", help="Test each two spaces.")] = False,
    correction: Annotated[Correction, Option(help="For multiple tests.")] = "holm",
    confidence: Annotated[float, Option(help="The intervals' level.")] = 0.95,
    seed: shell.SeedOption = 0,
    out: shell.Out = None,
    as_json: AsJson = False,
) -> None:
    """Compare spaces with human ratings or brain data, by representational similarity."""
    request = RsaRequest(
        spaces=tuple(spaces),
        norms=norms,
        domains=domains,
        subsets=tuple(subset or ()),
        words=words,
        rdms=rdms,
        items=items,
        variable=variable,
        method=method,
        distance=distance,
        norms_distance=norms_distance,
        common=common,
        controls=tuple(control or ()),
        bootstrap=bootstrap,
        permutations=permutations,
        compare=compare,
        correction=correction,
        confidence=confidence,
        seed=seed,
    )
    shell.run_and_show(request, RsaResult, ["results", "ceilings", "comparisons"], out, as_json)
