"""`denota study`."""

from pathlib import Path
from typing import Annotated

import typer

from denota.analysis import run_study
from denota.core.terminal import AsJson, print_json, progress_bar, say, warn

app = typer.Typer()


@app.command()
def study(
    file: Annotated[Path, typer.Argument(metavar="STUDY.toml", help="The study's inputs.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the report goes.")],
    as_json: AsJson = False,
) -> None:
    """Go from media, a corpus and norms to a report. Finished steps are reused."""
    with progress_bar() as watch:
        result = run_study(file, out, watch=watch)
    if as_json:
        print_json(result)
    else:
        say(f"Wrote {result['report']}.")
    for note in result["notes"]:
        warn(note)
    warn(f"{len(result['computed'])} steps computed, {len(result['reused'])} reused.")
