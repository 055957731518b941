"""`denota jobs` and `clean`."""

import sys
from typing import Annotated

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
    warn,
)
from denota.gateway.parts import clean_store, job_kinds
from denota.gateway.remote import Server, client

SHOWN_JOBS = 50

app = typer.Typer()
group = typer.Typer()
app.add_typer(group, name="jobs")


@group.callback(invoke_without_command=True)
def jobs(
    context: typer.Context,
    limit: Annotated[
        int | None, typer.Option(min=1, help=f"By default {SHOWN_JOBS}, or all with --json.")
    ] = None,
    server: Server = None,
    as_json: AsJson = False,
) -> None:
    """List jobs, newest first, or show, cancel, resume or delete one."""
    if passed_on(context):
        return
    most = limit or (None if as_json else SHOWN_JOBS)
    if server:
        statuses = client(server).jobs(most)
    else:
        statuses = (page := Engine([]).page(most)).jobs
        for fault in page.damaged:
            warn(fault)
    if as_json:
        print_json({"jobs": statuses})
        return
    rows = [
        (
            job.id,
            job.kind,
            job.request.get("name"),
            job.state,
            _items(job),
            (job.result or {}).get("failed"),
            f"{job.created.astimezone():%Y-%m-%d %H:%M}",
        )
        for job in statuses
    ]
    print_table(["id", "kind", "name", "state", "items", "failed", "created"], rows)
    if not limit and len(rows) == SHOWN_JOBS:
        warn(f"These are the newest {SHOWN_JOBS}. --limit shows more.")


def _items(job: JobStatus) -> str | None:
    return f"{job.done:,}/{job.total:,}" if job.total else None


def _report(job: JobStatus, as_json: bool) -> None:
    if as_json:
        print_json(job)
        return
    say(f"Job {job.id}: {job.state}")
    created = f"{job.created.astimezone():%Y-%m-%d %H:%M:%S %Z}"
    progress = {"created": created, "stage": job.stage, "items": _items(job), "error": job.error}
    say_fields(progress | {"waiting": job.waiting, "files": ", ".join(job.files) or None})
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
def resume(job: str, server: Server = None, as_json: AsJson = False) -> None:
    """Finish an interrupted job."""
    with progress_bar() as watch:
        if server:
            status = (remote := client(server)).follow(remote.resume(job), watch)
        else:
            (engine := Engine(job_kinds())).ledger(job).job()
            status = complete(engine, job, watch)
    _report(status, as_json)
    raise typer.Exit(status.state != "succeeded")


@group.command()
def delete(jobs: list[str], server: Server = None) -> None:
    """Delete ended jobs' records and files. Their spaces stay."""
    remove = client(server).delete_job if server else Engine([]).delete
    for job in jobs:
        remove(job)
        say(f"Deleted job {job}.")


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
