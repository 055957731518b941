"""The `denota` command."""

import gc
import sys
from collections.abc import Iterator
from importlib.metadata import version
from io import TextIOWrapper
from typing import Annotated

import typer
from pydantic import ValidationError

from denota.core.errors import DenotaError, InputError, explain
from denota.core.terminal import warn
from denota.gateway.commands import jobs, servers, spaces
from denota.gateway.parts import parts


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"denota {version('denota')}")
        raise typer.Exit


def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def _groups() -> Iterator[typer.Typer]:
    for part in parts():
        yield from part.commands
    yield from (spaces.app, jobs.app, servers.app)


def build_app(command: str | None = None) -> typer.Typer:
    """The whole app or, since services take time to import, just enough to run one command."""
    app = typer.Typer(
        help="Ground words and phrases in pictures and sounds.",
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for group in _groups():
        app.add_typer(group)
        if command in typer.main.get_group(group).commands:
            break
    return app


def main() -> None:
    """Exits with 2 for bad input or settings, and with 1 for any other failure."""
    gc.set_threshold(50_000)  # The default has the collector take a tenth of a large import.
    if isinstance(sys.stdout, TextIOWrapper):  # A Windows pipe cannot take every letter.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        build_app(*sys.argv[1:2])(prog_name="denota")
    except ValidationError as error:
        prefix = "A DENOTA_* setting is wrong. " if error.title.endswith("Settings") else ""
        warn(f"Error: {prefix}{explain(error)}")
        sys.exit(2)
    except DenotaError as error:
        warn(f"Error: {error}")
        sys.exit(2 if isinstance(error, InputError) else 1)
    finally:
        gc.freeze()  # Collecting large libraries' objects at exit would take most of a second.
