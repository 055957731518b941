"""What a service supplies to make a kind of job."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from denota.core.access import Access
from denota.core.jobs.context import Context
from denota.core.jobs.stages import QueueName, Stage
from denota.core.settings import Settings
from denota.core.store import Json, Store

Reference = Annotated[str, Field(min_length=1, max_length=4096, pattern=r"^[^\x00]+$")]
"""A path, an `upload:ID` or a name, in a request."""
Seed = Annotated[int, Field(ge=0, lt=2**32)]


class JobRequest(BaseModel):
    """The base of every request. A subclass narrows `kind` to a `Literal` with a default."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    kind: str


class Host(Protocol):
    """The engine, as a kind's `start` sees it."""

    settings: Settings
    store: Store

    def detached(self, access: Access | None = None) -> Context: ...


R = TypeVar("R", bound=JobRequest)


@dataclass(frozen=True)
class JobKind(Generic[R]):
    """`check` refuses a bad request at once, and is cheap: it runs in the gateway.

    `plan` names the stages. `run` does one shard of one stage, and must be safe to repeat.
    What the last stage's only shard returns is the job's result. `start` is called once in each
    process that will run the kind's steps for a server, and stops it by raising.
    """

    request: type[R]
    queue: QueueName
    check: Callable[[R, Context], None]
    plan: Callable[[R, Context], Sequence[Stage]]
    run: Callable[[R, Context, str, int], Json]
    start: Callable[[Host], None] | None = None

    @property
    def name(self) -> str:
        return str(self.request.model_fields["kind"].default)


def single_step(
    request: type[R],
    queue: QueueName,
    check: Callable[[R, Context], None],
    run: Callable[[R, Context], Json],
) -> JobKind[R]:
    """A kind of job that is not split into shards."""
    return JobKind(
        request,
        queue,
        check,
        plan=lambda _request, _context: [Stage(name="run")],
        run=lambda request, context, _stage, _shard: run(request, context),
    )
