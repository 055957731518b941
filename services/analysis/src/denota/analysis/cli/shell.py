"""The options and the printing that the analysis commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from denota.analysis.outputs import save_files
from denota.analysis.results import Result, cell_text
from denota.analysis.tasks import KINDS
from denota.core.jobs import Engine, JobRequest, run_job
from denota.core.store import Json
from denota.core.terminal import print_json, print_table, progress_bar, say, say_stored, warn

NormsFile = Annotated[
    str | None, Option(metavar="FILE", help="Binder's workbook, or any table of words by ratings.")
]
DomainsFile = Annotated[
    str | None, Option(metavar="FILE", help="A grouping of the ratings' columns into domains.")
]
Subsets = Annotated[
    list[str] | None,
    Option(metavar="LABEL", help="Keep words so labelled: concrete, animal, noun,adjective."),
]
WordsFile = Annotated[str | None, Option(metavar="FILE", help="Keep the words in this list.")]
Bootstrap = Annotated[int, Option(metavar="N", help="Resamples for the intervals.")]
SeedOption = Annotated[int, Option(help="For everything random.")]
Out = Annotated[Path | None, Option(metavar="DIR", help="Also write every table there as CSV.")]


def run_and_show(
    request: JobRequest, kind: type[Result], tables: list[str], out: Path | None, as_json: bool
) -> None:
    """Run a job. Its tables go to standard output, and its notes to standard error."""
    engine = Engine(KINDS)
    with progress_bar() as watch:
        answer: Json = run_job(engine, request, watch)
    result = kind.model_validate(answer)
    if as_json:
        print_json(answer)
    else:
        for number, name in enumerate(name for name in tables if getattr(result, name)):
            if number:
                say(f"\n{name.capitalize()}")
            columns, rows = result.table(name)
            print_table(columns, ([*map(_cell, columns, row)] for row in rows))
        say_stored(answer.get("spaces", []))
    for message in result.messages():
        warn(message)
    if out:
        save_files(engine, answer["job"], out)


def _cell(column: str, value: object) -> object:
    return cell_text(column, value) if column in ("p", "p_adjusted") else value
