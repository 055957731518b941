"""The analysis commands."""

import typer

from denota.analysis.cli.composition import compose, phrases
from denota.analysis.cli.fusion import fuse, similarity
from denota.analysis.cli.mapping import map_space, profile
from denota.analysis.cli.rsa import rsa
from denota.analysis.cli.shell import Command

app = typer.Typer()
for command in (rsa, fuse, similarity, map_space, profile, compose, phrases):
    app.command(command.__name__.removesuffix("_space"), cls=Command)(command)
