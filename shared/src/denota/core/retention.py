"""Clearing out what no space or unfinished job needs."""

import json
import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import chain

from denota.core.catalog import Catalog
from denota.core.errors import DamagedError, InputError, NotFoundError
from denota.core.jobs.ending import end_job, rows_in_use
from denota.core.jobs.history import History
from denota.core.jobs.ledger import Ledger, Outcome, active_jobs
from denota.core.settings import Settings
from denota.core.store import Entry, Store, is_id

log = logging.getLogger("denota.store")

# Only keys of Denota's own form are touched, in case the store's folder holds anything else.
_UPLOAD = re.compile(r"uploads/([0-9a-f]{16})/(\d+|index\.json)")
_CACHED = re.compile(
    r"cache/([0-9a-f]{24}/[0-9a-f]{2}|codebooks)/[0-9a-f-]{62,}"
    r"|cache/[0-9a-f]{24}/(packs|index)/[0-9a-f]{16,64}"
)
_STUDY_STEP = re.compile(r"studies/[0-9a-f]{64}\.json")
_PART = re.compile(r"(vectors/[0-9a-f]{16})/(keys|vectors|array)-[^/]+")
_UNPUBLISHED_FOR = timedelta(days=2)


Abandoned = Callable[[Store, datetime], Iterable[Entry]]
"""Finds what a service began to store before a time, and never published."""


def sweep(
    store: Store,
    settings: Settings,
    now: datetime | None = None,
    abandoned: Iterable[Abandoned] = (),
) -> dict[str, int]:
    """Delete old uploads, working files, cache entries and parts that were never published.

    Spaces, and jobs' records and result files, are never touched. Returns the bytes freed.
    """
    freed = Counter(dict.fromkeys(("shards", "uploads", "cache", "unpublished"), 0))
    now = now or datetime.now(UTC)
    History(store).rebuild(drop_before=now - _UNPUBLISHED_FOR)
    unpublished = _unpublished(store, now - _UNPUBLISHED_FOR, [_abandoned_rows, *abandoned])
    for kind, entry in chain(_expired(store, settings, now), unpublished):
        store.delete(entry.key)
        freed[kind] += entry.size
    return dict(freed)


def _unpublished(
    store: Store, before: datetime, finders: Iterable[Abandoned]
) -> Iterator[tuple[str, Entry]]:
    for find in finders:
        try:
            yield from [("unpublished", entry) for entry in find(store, before)]
        except (DamagedError, InputError) as error:  # The files may be that record's.
            log.warning("Files that seem unpublished were kept. %s", error)


def _expired(store: Store, settings: Settings, now: datetime) -> Iterator[tuple[str, Entry]]:
    stale = now - timedelta(days=settings.keep_uploads_days)
    active, requests = set(active_jobs(store)), []
    for job_id in filter(is_id, store.folders("jobs")):
        ledger = Ledger(store, job_id)
        work = list(store.entries(ledger.work_key("")))
        try:
            job = ledger.job()
        except NotFoundError:  # It was deleted while a step was still writing.
            yield from (("shards", entry) for entry in work if entry.modified < stale)
            continue
        except (DamagedError, InputError) as error:
            log.warning("%s", error)
            continue
        if not ledger.has_ended():
            touched = max([job.created, *(entry.modified for entry in work)])
            if job_id in active or touched > stale:
                requests.append(json.dumps(job.request))
                continue
            with suppress(DamagedError):
                end_job(ledger, Outcome(state="cancelled", error="Interrupted and never resumed."))
        yield from (("shards", entry) for entry in work)

    in_use = set(re.findall(r"upload:([0-9a-f]{16})", " ".join(requests)))
    for entry in store.entries("uploads"):
        ours = _UPLOAD.fullmatch(entry.key)
        if ours and ours[1] not in in_use and entry.modified < stale:
            yield "uploads", entry

    for entry in chain(store.entries("cache"), store.entries("studies")):
        ours = _CACHED.fullmatch(entry.key) or _STUDY_STEP.fullmatch(entry.key)
        if ours and entry.modified < now - timedelta(days=settings.keep_cache_days):
            yield "cache", entry


def _abandoned_rows(store: Store, before: datetime) -> Iterator[Entry]:
    old = [entry for entry in store.entries("vectors") if entry.modified < before]
    # A job's rows are looked for before the spaces, since they may be published meanwhile.
    marks = chain(store.entries("commands"), store.entries("active"))
    ids = filter(is_id, [entry.key.rpartition("/")[2] for entry in marks])
    needed = {data for job_id in ids for data in rows_in_use(Ledger(store, job_id))}
    damaged = list[str]()
    needed |= {info.data for info in Catalog(store).infos(damaged)}
    if damaged:
        raise DamagedError(" ".join(damaged))
    for entry in old:
        if (ours := _PART.fullmatch(entry.key)) and ours[1] not in needed:
            yield entry
