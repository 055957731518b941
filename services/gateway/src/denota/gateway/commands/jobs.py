"""`denota jobs` and `clean`."""

import sys

import typer

from denota.core.errors import NotFoundError
from denota.core.jobs import Engine, JobStatus
from denota.core.jobs.running import complete
from denota.core.terminal import (
    AsJson,
    passed_on,
    print_json,
    print_table,
    progress_bar,
    say,
    say_fields,
)
from denota.gateway.parts import clean_store, job_kinds
from denota.gateway.remote import Server, client

app = typer.Typer()
group = typer.Typer()
app.add_typer(group, name="jobs")


@group.callback(invoke_without_command=True)
def jobs(context: typer.Context, server: Server = None, as_json: AsJson = False) -> None:
    """List jobs, newest first, or show, cancel or resume one."""
    if passed_on(context):
        return
    statuses = client(server).jobs(limit=1000) if server else Engine([]).statuses()
    if as_json:
        print_json({"jobs": statuses})
        return
    rows = [
        (
            job.id,
            job.kind,
            job.request.get("name"),
            _state(job),
            _items(job),
            (job.result or {}).get("failed"),
            f"{job.created.astimezone():%Y-%m-%d %H:%M}",
        )
        for job in statuses
    ]
    print_table(["id", "kind", "name", "state", "items", "failed", "created"], rows)


def _state(job: JobStatus) -> str:
    """The store cannot tell whether a job's process is still alive."""
    return job.state if job.ended else "unfinished"


def _items(job: JobStatus) -> str | None:
    return f"{job.done:,}/{job.total:,}" if job.total else None


def _report(job: JobStatus, as_json: bool) -> None:
    if as_json:
        print_json(job)
        return
    say(f"Job {job.id}: {_state(job)}")
    created = f"{job.created.astimezone():%Y-%m-%d %H:%M:%S %Z}"
    progress = {"created": created, "stage": job.stage, "items": _items(job), "error": job.error}
    say_fields(progress | {"files": ", ".join(job.files) or None})
    for heading, fields in (("Request", job.request), ("Result", job.result)):
        if fields:
            say(heading)
            say_fields(fields)


@group.command()
def show(job: str, server: Server = None, as_json: AsJson = False) -> None:
    """Show a job's request, progress and result."""
    _report(client(server).job(job) if server else Engine([]).ledger(job).status(), as_json)


@group.command()
def cancel(job: str, server: Server = None, as_json: AsJson = False) -> None:
    """Stop a job. What it has computed stays in the cache."""
    _report((client(server) if server else Engine([])).cancel(job), as_json)


@group.command()
def resume(job: str, as_json: AsJson = False) -> None:
    """Finish an interrupted job."""
    engine = Engine(job_kinds())
    engine.ledger(job).job()
    with progress_bar() as watch:
        status = complete(engine, job, watch)
    _report(status, as_json)
    raise typer.Exit(status.state != "succeeded")


@group.command()
def fetch(job: str, name: str, server: Server = None) -> None:
    """Write one of a job's files, such as failures.csv, to standard output."""
    if server:
        sys.stdout.buffer.write(client(server).job_file(job, name))
        return
    ledger = Engine([]).ledger(job)
    if name not in (files := ledger.status().files):
        raise NotFoundError(
            f'Job {job} has no file "{name}". It has: {", ".join(files) or "none"}.'
        )
    sys.stdout.buffer.writelines(ledger.store.stream(ledger.file_key(name)))


@app.command()
def clean(as_json: AsJson = False) -> None:
    """Delete old uploads, working files and cache entries. Spaces and results stay."""
    engine = Engine([])
    freed = clean_store(engine.store, engine.settings)
    if as_json:
        print_json({"freed_bytes": freed})
    else:
        print_table(["what", "bytes freed"], freed.items())
