import json
import os
from contextlib import closing

import psutil
import pytest

from denota.core.errors import UnavailableError
from denota.rte import Problem
from denota.rte.serving.processes import LogicProcesses
from denota.rte.settings import EntailmentSettings

PROBLEM = Problem(("A poodle is running.",), "A dog is running.")
# Only an endless chain of ever taller men satisfies these, so z3 looks for a model without end.
ENDLESS = Problem(
    ("John is a man.", "Every man is shorter than some man.", "Bill is a man."),
    "Bill is shorter than John.",
)


def workers():
    return [
        one for one in psutil.Process().children() if "denota.rte.serving.worker" in one.cmdline()
    ]


def test_a_hard_problem_stalls_no_other_and_a_dead_worker_is_replaced():
    settings = EntailmentSettings(entailment_workers=2, proof_effort=4 * 10**9, proof_seconds=900)
    with closing(LogicProcesses(settings)) as processes:
        hard = processes.submit(ENDLESS)
        assert [answer.label for answer in processes.answer_all([PROBLEM] * 3)] == [
            "entailment"
        ] * 3
        assert not hard.done()
        while not hard.done():
            for worker in workers():
                worker.kill()
            with pytest.raises((TimeoutError, UnavailableError)):
                hard.result(timeout=1)
        assert next(processes.answer_all([PROBLEM])).label == "entailment"
    assert workers() == []


def test_the_time_limit_ends_a_hard_problem():
    settings = EntailmentSettings(proof_effort=4 * 10**9, proof_seconds=0.3)
    with closing(LogicProcesses(settings)) as processes:
        assert next(processes.answer_all([ENDLESS])).decided_by == "timeout"


def test_a_solver_that_ignores_its_limit_is_ended_with_its_process(tmp_path, monkeypatch):
    hang = "import time, z3; z3.Solver.check = lambda *_: time.sleep(3600)"
    (tmp_path / "sitecustomize.py").write_text(hang)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with closing(LogicProcesses(EntailmentSettings(proof_seconds=2))) as processes:
        answer = json.loads(processes.submit(PROBLEM).result(timeout=600))
        assert (answer["decided_by"], answer["hypothesis"]["formula"]) == ("timeout", None)
        assert workers() == []


def test_a_worker_that_cannot_start_says_why(tmp_path):
    settings = EntailmentSettings(templates=tmp_path / "none.yaml")
    with (
        closing(LogicProcesses(settings)) as processes,
        pytest.raises(UnavailableError, match=r"none\.yaml"),
    ):
        processes.submit(PROBLEM).result()
