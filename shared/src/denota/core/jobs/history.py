"""An index of jobs, newest first, so that listing a few does not read them all.

An entry is an empty object, named for the microseconds left until the year 2286 and the job's id.
Slashes cut the number into pairs of digits, which keeps each folder of a local store small.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from denota.core.errors import DamagedError, InputError, NotFoundError, UnavailableError
from denota.core.jobs.ledger import Job, Ledger
from denota.core.store import Store, is_id

_EPOCH = datetime.fromtimestamp(0, UTC)
_LAST_MICROSECOND = 10**16 - 1
_CURSOR = re.compile(r"[0-9]{16}-[0-9a-f]{16}")
_COMPLETE = "history/complete"


def cursor_of(job_id: str, created: datetime) -> str:
    """A job's place in the index."""
    return f"{_LAST_MICROSECOND - (created - _EPOCH) // timedelta(microseconds=1):016}-{job_id}"


def id_at(cursor: str) -> str:
    return cursor.partition("-")[2]


def _key(cursor: str) -> str:
    return f"history/{cursor[:5]}/{cursor[5:7]}/{cursor[7:9]}/{cursor[9:11]}/{cursor[11:]}"


def _cursor(key: str) -> str:
    return key.removeprefix("history/").replace("/", "")


class History:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, job: Job) -> None:
        self._store.put(_key(cursor_of(job.id, job.created)), b"", durable=False)

    def remove(self, job: Job) -> None:
        self._store.delete(_key(cursor_of(job.id, job.created)))

    def cursors(self, before: str | None = None) -> Iterator[str]:
        """Newest first. The job at a cursor may have been deleted."""
        if before and not _CURSOR.fullmatch(before):
            raise InputError("To list older jobs, give the `next` of the page before.")
        if (rebuilt := self.complete()) is not None:
            return (cursor for cursor in rebuilt if cursor > (before or ""))
        keys = self._store.ascending("history", _key(before) if before else "")
        return filter(_CURSOR.fullmatch, map(_cursor, keys))

    def complete(self) -> list[str] | None:
        """Index a store from a release that kept no index. If it was one, its cursors."""
        return None if self._store.exists(_COMPLETE) else self.rebuild()

    def rebuild(self, drop_before: datetime | None = None) -> list[str]:
        """Read every job and add what the index lacks. Old entries of no job can be dropped."""
        store = self._store
        listed = {_cursor(entry.key): entry for entry in store.entries("history")}
        cursors = sorted(filter(None, store.each(self._read, filter(is_id, store.folders("jobs")))))
        with suppress(UnavailableError):  # A read-only copy of a store can still be listed.
            store.put_many((_key(cursor), b"") for cursor in cursors if cursor not in listed)
            store.put(_COMPLETE, b"")
        for cursor in filter(_CURSOR.fullmatch, listed.keys() - set(cursors)):
            if drop_before and listed[cursor].modified < drop_before:
                store.delete(listed[cursor].key)
        return cursors

    def _read(self, job_id: str) -> str | None:
        ledger = Ledger(self._store, job_id)
        try:
            created = ledger.job().created
        except NotFoundError:
            return None
        except (DamagedError, InputError):
            written = (entry.modified for entry in self._store.entries(ledger.prefix))
            return cursor_of(job_id, min(written, default=_EPOCH))
        if not ledger.has_ended() and not ledger.is_active():
            with suppress(UnavailableError):
                self._store.claim(ledger.command_key, b"")
        return cursor_of(job_id, created)
