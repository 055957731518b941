"""What every command shares: results on standard output, progress on standard error."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Annotated, Any, cast

import typer
from pydantic_core import to_jsonable_python
from rich import box, progress
from rich.console import Console
from rich.table import Table
from rich.text import Text
from typer.core import TyperGroup

from denota.core.errors import InputError
from denota.core.jobs.engine import Watcher
from denota.core.wording import counted

AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Replace = Annotated[bool, typer.Option("--replace", help="Replace what has that name already.")]
SpaceName = Annotated[str, typer.Option("--name", metavar="SPACE", help="The new space's name.")]

# Users' text stays text: no Rich markup, and no control characters for the terminal to obey.
out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)
_FIELD_WIDTH = 400
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: object) -> str:
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], str(text))


def say(text: object) -> None:
    out.print(printable(text), soft_wrap=True)


def warn(text: object) -> None:
    err.print(printable(text), soft_wrap=True)


def size_of(space: Mapping[str, Any]) -> str:
    """From a space's `count` and `dims`."""
    return f"{counted(space['count'], 'vector')} of {counted(space['dims'], 'dimension')}"


def say_stored(spaces: Iterable[Mapping[str, Any]]) -> None:
    for space in spaces:
        say(f'Stored "{space["name"]}": {size_of(space)}.')


def say_fields(fields: Mapping[str, Any]) -> None:
    """A line for each field that is set, indented under a heading."""
    for name, value in fields.items():
        if value not in (None, [], {}):
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            rest = " ... (--json has all)" if len(text) > _FIELD_WIDTH else ""
            say(f"  {name}: {text[:_FIELD_WIDTH]}{rest}")


def print_json(value: object) -> None:
    """One line of JSON on standard output."""
    print(json.dumps(to_jsonable_python(value), allow_nan=False), file=sys.stdout, flush=True)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Numbers stand to the right, and floats get three decimals."""
    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for position, column in enumerate(columns):
        numeric = any(isinstance(row[position], int | float) for row in rows)
        table.add_column(printable(column), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        cells = (f"{c:.3f}" if isinstance(c, float) else "" if c is None else c for c in row)
        table.add_row(*map(printable, cells))
    if out.is_terminal:
        out.print(table)
    else:  # A pipe has no width, so each row keeps to one line.
        Console(markup=False, highlight=False, emoji=False, width=1000).print(table)


class _Rate(progress.ProgressColumn):
    def render(self, task: progress.Task) -> Text:
        speed = task.finished_speed or task.speed
        return Text(f"{speed:,.1f}/s" if speed else "")


class _Count(progress.ProgressColumn):
    def render(self, task: progress.Task) -> Text:
        return Text(f"{task.completed:,.0f}/{task.total:,.0f}" if task.total else "")


@contextmanager
def progress_bar() -> Iterator[Watcher]:
    """A bar with the rate and time left of the stage that is running."""
    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        _Count(),
        _Rate(),
        progress.TimeRemainingColumn(),
    )
    shown = err.is_terminal or (err.is_jupyter and find_spec("ipywidgets"))
    bars = progress.Progress(
        *columns, console=err, transient=True, disable=not shown, refresh_per_second=4
    )
    tasks: dict[str, progress.TaskID] = {}

    def watch(stage: str, done: int, total: int) -> None:
        if stage not in tasks:
            for earlier in tasks.values():
                bars.update(earlier, visible=False)
            tasks[stage] = bars.add_task(stage, total=total or None, completed=done)
        bars.update(tasks[stage], completed=done, total=total or None)

    with bars:
        yield watch


def passed_on(context: typer.Context) -> bool:
    """Whether a subcommand follows. Options typed before it then hold as if they stood after it."""
    if not (name := context.invoked_subcommand):
        return False
    given = {option: value for option, value in context.params.items() if value}
    command = cast(TyperGroup, context.command).commands[name]
    for option in context.command.params:
        if option.name in given and option.name not in (own.name for own in command.params):
            raise InputError(f"`{context.command_path} {name}` does not take {option.opts[0]}.")
    context.default_map = {name: given}
    return True


def warn_of_each(lines: list[str], what: str, shown: int = 20) -> None:
    """How many there are, and the first few."""
    if lines:
        hint = " (--json lists them all)" if len(lines) > shown else ""
        warn(f"{what} {len(lines):,}:{hint}")
    for line in lines[:shown]:
        warn(f"  {line}")
