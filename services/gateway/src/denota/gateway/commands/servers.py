"""`denota serve` and `worker`."""

from typing import Annotated

import typer
from typer import Option

from denota.core.errors import InputError
from denota.core.jobs.stages import QUEUES
from denota.core.logs import start_logging
from denota.core.settings import Settings
from denota.gateway.parts import job_kinds

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[str, Option(help="Any but a loopback address needs API keys.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    only: Annotated[
        list[str] | None, Option(help="Serve just this: jobs or entailment.", metavar="SERVICE")
    ] = None,
) -> None:
    """Run the HTTP service. Without DENOTA_REDIS_URL it runs the jobs too."""
    from denota.gateway.http.server import run

    run(host, port, only or [])


@app.command()
def worker(
    queue: Annotated[
        list[str] | None, Option(help=f"Take only this queue: {' or '.join(QUEUES)}.")
    ] = None,
) -> None:
    """Run jobs from the Redis at DENOTA_REDIS_URL."""
    from denota.core.jobs.worker import work

    settings = Settings()
    if unknown := set(queue or ()) - set(QUEUES):
        raise InputError(f'There is no queue "{unknown.pop()}". Use {" or ".join(QUEUES)}.')
    start_logging(settings)
    raise typer.Exit(work(job_kinds(), settings, queue or QUEUES))
