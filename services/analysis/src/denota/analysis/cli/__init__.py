"""The analysis commands."""

import typer

from denota.analysis.cli.rsa import rsa

app = typer.Typer()
for command in (rsa,):
    app.command()(command)
