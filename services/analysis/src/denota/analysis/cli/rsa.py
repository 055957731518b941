"""`denota rsa`."""

from typing import Annotated

from typer import Argument, Option

from denota.analysis.brain.naming import Arrangement
from denota.analysis.cli import shell
from denota.analysis.geometry.distances import Distance
from denota.analysis.geometry.options import Method
from denota.analysis.geometry.result import RsaResult
from denota.analysis.jobs.rsa import RsaRequest
from denota.core.flags import with_choices
from denota.core.tables.choices import NO_CHOICES, Choices
from denota.core.terminal import AsJson

_MATRICES = "Dissimilarity matrices"


def _files(help: str) -> object:
    return Option(metavar="FILE", help=help, rich_help_panel=_MATRICES)


def _flag(name: str, help: str) -> object:
    return Option(name, help=help, rich_help_panel=_MATRICES)


@with_choices()
def rsa(
    spaces: Annotated[list[str] | None, Argument(metavar="SPACE...", help=shell.SPACES)] = None,
    norms: shell.NormsFile = None,
    responses: shell.ResponsesFiles = None,
    against: Annotated[
        list[str] | None,
        Option(metavar="SPACE", help="Compare with these. With no data, spaces meet each other."),
    ] = None,
    domains: shell.DomainsFile = None,
    subset: shell.Subsets = None,
    words: shell.WordsFile = None,
    items: shell.ItemsFile = None,
    rdms: Annotated[list[str] | None, _files("Measured: .npy, .npz, .mat, CSV or Excel.")] = None,
    variable: Annotated[str | None, _flag("--variable", "Which variable or sheet.")] = None,
    matrices: Annotated[
        Arrangement | None, _flag("--matrices", "What they are; by default their names tell.")
    ] = None,
    similarities: Annotated[bool, _flag("--similarities", "--rdms hold similarities.")] = False,
    model_rdms: Annotated[list[str] | None, _files("Candidates, beside the spaces.")] = None,
    control_rdms: Annotated[list[str] | None, _files("Partial these out.")] = None,
    model_similarities: Annotated[
        bool, _flag("--model-similarities", "Those two hold similarities.")
    ] = False,
    method: Annotated[Method, Option(help="Kendall's is tau-a; CKA is debiased.")] = "spearman",
    distance: Annotated[Distance, Option(help="Between vectors.")] = "cosine",
    norms_distance: Annotated[Distance, Option(help="Between ratings.")] = "euclidean",
    responses_distance: Annotated[Distance, Option(help="Between responses.")] = "correlation",
    standardize: shell.Standardize = False,
    common: Annotated[bool, Option("--common", help="Only words that all spaces have.")] = False,
    control: Annotated[
        list[str] | None, Option(metavar="SPACE", help="Partial this space out.")
    ] = None,
    inference: shell.Inference = None,
    bootstrap: shell.Bootstrap = 1000,
    permutations: Annotated[int, Option(metavar="N", help="Permutations for a test.")] = 0,
    compare: shell.Compare = False,
    correction: shell.CorrectionOption = "holm",
    confidence: shell.Confidence = 0.95,
    seed: shell.SeedOption = 0,
    choices: Choices = NO_CHOICES,
    out: shell.Out = None,
    as_json: AsJson = False,
) -> None:
    """Compare spaces with ratings, brain data or each other, by representational similarity."""
    request = shell.request_of(RsaRequest, locals(), subsets=subset, controls=control)
    shell.run_and_show(request, RsaResult, ["results", "comparisons"], out, as_json)
