"""The options and the printing that the analysis commands share."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Option
from typer.core import TyperCommand

from denota.analysis.inference import Correction, Population
from denota.analysis.outputs import save_files
from denota.analysis.results import METHODS, Result, cell_text
from denota.analysis.tasks import KINDS
from denota.core.errors import InputError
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
Out = Annotated[
    Path | None, Option(metavar="DIR", help="Also write the tables, figures and methods there.")
]
ResponsesFiles = Annotated[
    list[str] | None,
    Option(metavar="FILE", help="A subject's table of items by voxels, or a folder. Repeatable."),
]
ItemsFile = Annotated[
    str | None, Option(metavar="FILE", help="The keys of an array's rows, in order.")
]
Standardize = Annotated[
    bool, Option("--standardize", help="First z-score each dimension of the spaces.")
]
Inference = Annotated[
    Population | None, Option(help="What to generalise over. Given subjects, the default is both.")
]
Compare = Annotated[bool, Option("--compare", help="Test each two spaces.")]
CorrectionOption = Annotated[Correction, Option(help="For multiple tests.")]
Confidence = Annotated[float, Option(help="The intervals' level.")]
SPACES = "Names, patterns such as 'gpt.*', or vector files."

R = TypeVar("R", bound=JobRequest)
_MOST_ROWS = 40
_ONLY_IN_FILES = {"two_vs_two_low", "two_vs_two_high", "attribute_spearman", "word_spearman", "mse"}
_SAID_BELOW = {"subjects", "over", "model"}


class Command(TyperCommand):
    """A second `--norms` or `--items` is refused. It would silently replace the first."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option in given:
            if (
                option.metavar in ("FILE", "SPACE")
                and not option.multiple
                and given.count(option) > 1
            ):
                raise InputError(f"{option.opts[0]} is given twice, and takes only one.")
        return super().parse_args(ctx, args)


def request_of(kind: type[R], options: Mapping[str, Any], **renamed: Any) -> R:
    """The request whose fields are a command's options. Figures are drawn only for `--out`."""
    given = {**options, **renamed, "figures": options["out"] is not None}
    return kind(**{k: v for k, v in given.items() if k in kind.model_fields and v is not None})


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
            _show(result, name, None if number == 0 else _MOST_ROWS)
            for line in () if number else result.summary():
                say(line)
        say_stored(answer.get("spaces", []))
    for message in result.messages():
        warn(message)
    if out:
        save_files(engine, answer["job"], out)
        figures = [f"{figure['name']}.svg" for figure in answer.get("figures", [])]
        warn(f"Wrote {', '.join([*figures, METHODS])} and the tables to {out}.")


def _show(result: Result, name: str, most: int | None) -> None:
    """Without the columns that a terminal has no room for, or that the summary gives."""
    columns, rows = result.table(name)
    varied = {
        c for c, cells in zip(columns, zip(*rows, strict=True), strict=True) if len(set(cells)) > 1
    }
    hidden = _ONLY_IN_FILES | (_SAID_BELOW - varied if "over" in columns else set())
    if "two_vs_two" in columns:
        hidden |= {"p", "attribute_r2"}
    kept = [n for n, column in enumerate(columns) if column not in hidden]
    cells = ([_cell(columns[n], row[n]) for n in kept] for row in rows[:most])
    print_table([columns[n] for n in kept], cells)
    if most and len(rows) > most:
        say(f"... and {len(rows) - most:,} more rows. --out and --json have them all.")


def _cell(column: str, value: object) -> object:
    return cell_text(column, value) if column in ("p", "p_adjusted") else value
