"""The study as a job, and as a Python function.

Its stages are extraction, which it hands to the embedder's workers, fusion, a shard for each
analysis, and the report.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import reduce
from itertools import takewhile
from operator import or_
from pathlib import Path
from typing import Literal

from pydantic import Field

from denota.analysis.jobs.base import AnalysisRequest, check, percent
from denota.analysis.outputs import save_files
from denota.analysis.study.files import StudyFiles
from denota.analysis.study.plan import Plan, read_plan
from denota.analysis.study.runner import Runner, stages_of
from denota.analysis.study.steps import Done, Steps
from denota.core import uploads
from denota.core.errors import ConflictError, NotFoundError
from denota.core.jobs import Context, Engine, JobKind, Stage, run_job
from denota.core.jobs.engine import Watcher
from denota.core.jobs.kind import Reference
from denota.core.jobs.ledger import Step
from denota.core.settings import Settings
from denota.core.store import Json
from denota.embedder import KINDS

_PLAN = "study.json"
_REPORTING = "report"


class StudyRequest(AnalysisRequest):
    """Run a study. Its report, tables and figures are the job's files."""

    kind: Literal["study"] = "study"
    study: Reference = Field(description="A TOML file, or an upload of one with its inputs.")

    def files(self) -> Iterable[str]:
        return [self.study]


def _plan(request: StudyRequest, context: Context) -> list[Stage]:
    """The study's file is read once, so that editing it changes no job under way."""
    with StudyFiles.of(request.study, context, ()) as files:
        plan = read_plan(files.study)
    settings = plan.model_dump(mode="json", exclude_unset=True)
    context.store.put_json(context.ledger.work_key(_PLAN), settings)
    sizes = {name: len(tasks) for name, tasks in stages_of(plan).items()} | {_REPORTING: 1}
    return [Stage(name=name, shards=size, items=100 * size) for name, size in sizes.items()]


def _run(request: StudyRequest, context: Context, stage: str, shard: int) -> Json:
    if not (settings := context.store.find_json(context.ledger.work_key(_PLAN))):
        raise ConflictError("An earlier release began this study. Run it again; spaces are reused.")
    plan = Plan.model_validate(settings)
    stages = stages_of(plan)
    earlier = takewhile(lambda name: name != stage, stages)
    shards = (Step(name, n) for name in earlier for n in range(len(stages[name])))
    before = reduce(or_, (Done.model_validate(context.ledger.result(s)) for s in shards), Done())
    steps = Steps(plan.name, context, before)
    steps.check_jobs()
    needs = () if stage == _REPORTING else stages[stage][shard].needs
    norms = filter(None, (plan.norms.file, plan.norms.domains))
    with StudyFiles.of(
        request.study, context, None if needs is None else [*norms, *needs]
    ) as files:
        runner = Runner(plan, steps, files, percent(context))
        if stage == _REPORTING:
            return _report(runner, context)
        stages[stage][shard].run(runner)
    return (steps.done | Done(uploads=files.sent)).model_dump()


def _report(runner: Runner, context: Context) -> Json:
    from denota.analysis.report.page import REPORT, report_files

    findings, done = runner.findings(), runner.steps.before
    for name, data in report_files(findings).items():
        context.put_file(name, data)
    for source in done.uploads:
        with suppress(NotFoundError):
            uploads.delete_upload(context.store, uploads.load_upload(context.store, source))
    return {
        "title": findings.title,
        "report": REPORT,
        "coverage": [space.model_dump() for space in findings.spaces],
        "computed": [step for step, reused in done.reused.items() if not reused],
        "reused": [step for step, reused in done.reused.items() if reused],
        "notes": findings.notes,
    }


STUDY = JobKind(StudyRequest, "analysis", check, _plan, _run)


def run_study(
    study: str | Path,
    out: str | Path,
    *,
    settings: Settings | None = None,
    watch: Watcher | None = None,
) -> Json:
    """Run a study, and write its report, tables and figures into the folder `out`."""
    engine = Engine([STUDY, *KINDS], settings)
    result = run_job(engine, StudyRequest(study=str(study)), watch)
    save_files(engine, result["job"], Path(out))
    return result | {"report": str(Path(out, result["report"]))}
