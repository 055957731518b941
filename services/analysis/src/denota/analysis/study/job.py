"""The study as a job, and as a Python function."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import Field

from denota.analysis.jobs.base import AnalysisRequest, analysis_job
from denota.analysis.outputs import save_files
from denota.analysis.progress import Progress
from denota.core import uploads
from denota.core.errors import InputError
from denota.core.jobs import Context, Engine, run_job
from denota.core.jobs.engine import Watcher
from denota.core.jobs.kind import Reference
from denota.core.settings import Settings
from denota.core.store import Json


class StudyRequest(AnalysisRequest):
    """Run a study. Its report, tables and figures are the job's files."""

    kind: Literal["study"] = "study"
    study: Reference = Field(description="A TOML file, or an upload of one with its inputs.")

    def files(self) -> Iterable[str]:
        return [self.study]


def _locate(reference: str, context: Context) -> Path:
    """The study's file, with the rest of its upload beside it."""
    if not reference.startswith(uploads.SCHEME):
        return context.path(reference)
    upload, _, name = reference.partition("/")
    if (folder := context.path(upload)).is_file():
        return folder
    found = [folder / uploads.safe_name(name)] if name else list(folder.rglob("*.toml"))
    if len(found) != 1:
        raise InputError(f"Say which file is the study, as in {upload}/study.toml.")
    return found[0]


def _inside(study: Path, context: Context) -> Context:
    """The job's context, with paths that start at the study, and its own working files readable."""
    job = context.job.model_copy(update={"folder": str(study.parent)})
    inner = Context(job, context.store, context.settings)
    if (roots := context.access.roots) is not None:
        working = (str(one.scratch().parent) for one in (context, inner))
        inner.access = context.access.model_copy(update={"roots": (*roots, *working)})
    return inner


def _run(request: StudyRequest, context: Context, progress: Progress) -> Json:
    from denota.analysis.report.page import REPORT, report_files
    from denota.analysis.study.plan import read_plan
    from denota.analysis.study.runner import Runner
    from denota.analysis.study.steps import Steps

    plan = read_plan(study := _locate(request.study, context))
    with _inside(study, context) as inner:
        steps = Steps(plan.name, inner)
        findings = Runner(plan, steps, progress).findings()
    for name, data in report_files(findings).items():
        context.put_file(name, data)
    return {
        "title": plan.title,
        "report": REPORT,
        "coverage": [space.model_dump() for space in findings.spaces],
        "computed": [step for step, reused in steps.reused.items() if not reused],
        "reused": [step for step, reused in steps.reused.items() if reused],
        "notes": findings.notes,
    }


STUDY = analysis_job(StudyRequest, _run)


def run_study(
    study: str | Path,
    out: str | Path,
    *,
    settings: Settings | None = None,
    watch: Watcher | None = None,
) -> Json:
    """Run a study, and write its report, tables and figures into the folder `out`."""
    engine = Engine([STUDY], settings)
    result = run_job(engine, StudyRequest(study=str(study)), watch)
    save_files(engine, result["job"], Path(out))
    return result | {"report": str(Path(out, result["report"]))}
