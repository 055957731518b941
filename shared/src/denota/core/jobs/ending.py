"""Ending a job, and publishing its spaces.

Steps only write rows. Success, failure and a cancel then race to claim one record, the job's
ending, which lists the spaces to publish and what each replaces. Whoever finds that record carries
it out, and doing so twice or late changes nothing. So a cancelled job publishes nothing, a job's
spaces appear all or none, and a process that was paused cannot overwrite newer work.
"""

from contextlib import suppress

from pydantic import BaseModel

from denota.core.catalog import Catalog, Change, SpaceInfo
from denota.core.errors import ConflictError, DamagedError, InputError, NotFoundError
from denota.core.jobs.ledger import Job, Ledger, Outcome


class Ending(BaseModel, frozen=True):
    outcome: Outcome
    changes: list[Change] = []


def replaced_by(job: Job, catalog: Catalog, name: str, replace: bool) -> SpaceInfo | None:
    """The space that the job may replace: one that it saw, or that was asked for before it was."""
    holder = catalog.holder(name, replace, job.id)
    if holder is None or holder.job == job.id or holder.data in job.replaces:
        return holder
    asked = holder.created
    with suppress(NotFoundError, DamagedError):
        asked = Ledger(catalog.store, holder.job or "").job().created
    if asked > (job.asked or job.created):
        raise ConflictError(
            f'A space is already named "{name}", and it is not the one that this job was asked '
            "to replace. It stays as it is. To replace it, start a new job."
        )
    return holder


def end_job(ledger: Ledger, outcome: Outcome) -> None:
    """End a job in this way, unless another way was decided first."""
    if not ledger.has_ended():
        ledger.record_once(ledger.ending_key, _decide(ledger, outcome))
        try:
            ending = ledger.store.find_record(ledger.ending_key, Ending)
        except DamagedError as error:
            ending = Ending(outcome=Outcome.of(error))
        if ending and ledger.exists():
            ledger.record_once(ledger.outcome_key, _carry_out(ending, Catalog(ledger.store)))
    tidy(ledger)


def _decide(ledger: Ledger, outcome: Outcome) -> Ending:
    if outcome.state != "succeeded":
        return Ending(outcome=outcome)
    job, catalog = ledger.job(), Catalog(ledger.store)
    try:
        changes = [
            Change(new=one.space, old=replaced_by(job, catalog, one.space.name, one.replace))
            for one in ledger.staged()
        ]
    except (ConflictError, InputError) as error:
        return Ending(outcome=Outcome.of(error))
    return Ending(outcome=outcome, changes=changes)


def _carry_out(ending: Ending, catalog: Catalog) -> Outcome:
    try:
        for change in ending.changes:
            catalog.apply(change)
    except (ConflictError, InputError) as error:
        return Outcome.of(error)
    return ending.outcome


def tidy(ledger: Ledger) -> None:
    """Clear up after a job that has ended or was deleted. A step that ran on calls this again."""
    store, catalog = ledger.store, Catalog(ledger.store)
    published = set()
    with suppress(DamagedError):
        ending, outcome = store.find_record(ledger.ending_key, Ending), ledger.outcome()
        for change in ending.changes if ending and outcome else ():
            if outcome and outcome.state == "succeeded":
                published.add(change.new.data)
                catalog.discard(change.old)
            else:
                catalog.undo(change)
        for one in ledger.staged():
            if one.space.data not in published:
                catalog.discard(one.space)
    for child in ledger.children():
        if child.is_wanted():
            end_job(child, Outcome(state="cancelled", error=f"Job {ledger.id} has ended."))
    store.delete_under(ledger.work_key("") if ledger.exists() else ledger.prefix)
    store.delete(ledger.command_key)
    store.delete(ledger.active_key)


def rows_in_use(ledger: Ledger) -> set[str]:
    """The folders of rows that an unfinished job may still publish, or put back."""
    ending = ledger.store.find_record(ledger.ending_key, Ending)
    replaced = {change.old.data for change in ending.changes if change.old} if ending else set()
    return replaced | {one.space.data for one in ledger.staged()}
