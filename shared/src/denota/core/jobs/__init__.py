"""Jobs: plans in the store, run a step at a time in this process or on workers."""

from denota.core.jobs.context import Context
from denota.core.jobs.dispatch import Dispatcher
from denota.core.jobs.engine import Engine
from denota.core.jobs.kind import JobKind, JobRequest, single_step
from denota.core.jobs.ledger import Job, JobStatus
from denota.core.jobs.running import run_job
from denota.core.jobs.stages import Stage

__all__ = [
    "Context",
    "Dispatcher",
    "Engine",
    "Job",
    "JobKind",
    "JobRequest",
    "JobStatus",
    "Stage",
    "run_job",
    "single_step",
]
