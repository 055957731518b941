"""How the engine meets an installation that fails or hangs. Small scripts play those parts."""

import os
import shlex
import sys

import pytest

from denota.core.errors import UnavailableError
from denota.rte.ccg2lambda import Ccg2lambda, Ccg2lambdaSettings, candc
from denota.rte.ccg2lambda.engine import Pipeline
from denota.rte.ccg2lambda.installation import Installation
from denota.rte.logic.engine import Logic
from denota.rte.problem import Problem

PRELUDE = """
import sys, time
import xml.etree.ElementTree as xml
root = xml.parse(sys.argv[1]).getroot()
def has(node, word): return node.find(f".//token[@base='{word}']") is not None
def finish(): sys.stdout.buffer.write(xml.tostring(root, "utf-8", xml_declaration=True))
"""
COMPOSE = """
for sentence in root.iter("sentence"):
    if has(sentence, "sloth"): time.sleep(600)
    formula = "exists x.(_a(x) & -_a(x))" if has(sentence, "paradox") else "exists x._a(x)"
    xml.SubElement(xml.SubElement(sentence, "semantics", status="success"), "span", sem=formula)
finish()
"""
PROVE = """
for document in root:
    if has(document, "snail"): time.sleep(600)
    xml.SubElement(document, "proof", status="success", inference_result="{0}")
    print("{0}", flush=True)
finish()
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    for name in [name for name in os.environ if "CCG2LAMBDA" in name]:
        monkeypatch.delenv(name)

    def install(semparse=COMPOSE, result="unknown", coq="", **settings):
        (tmp_path / "scripts").mkdir()
        (tmp_path / "scripts/semparse.py").write_text(PRELUDE + semparse)
        (tmp_path / "scripts/prove.py").write_text(PRELUDE + PROVE.format(result))
        (tmp_path / "own.yaml").touch()
        (tmp_path / "coqtop").write_text(f"#!/bin/sh\necho 'version 8.16.1'\n{coq}\n")
        (tmp_path / "coqtop").chmod(0o755)
        monkeypatch.setenv("DENOTA_CCG2LAMBDA", str(tmp_path))
        defaults = {"python": sys.executable, "templates": "own.yaml", "coq": tmp_path}
        for name, value in (defaults | settings).items():
            monkeypatch.setenv(f"DENOTA_CCG2LAMBDA_{name.upper()}", str(value))

    return install


def refusal():
    with pytest.raises(UnavailableError) as caught:
        Ccg2lambda()
    return str(caught.value)


def outcomes(*premises):
    pipeline = Pipeline(Installation(Ccg2lambdaSettings()), None, Logic())
    answers = pipeline.answer_all([Problem((text,), "A dog barks.") for text in premises])
    return [answer.decided_by for answer in answers]


@pytest.mark.usefixtures("install")
def test_without_its_setting_the_command_says_which_to_set(denota):
    done = denota("entail", "-p", "A dog barks.", "A dog barks.", "--engine", "ccg2lambda", code=1)
    assert "DENOTA_CCG2LAMBDA" in done.stderr


def test_a_folder_that_is_not_ccg2lambda_is_refused(install, tmp_path):
    install()
    (tmp_path / "scripts/semparse.py").unlink()
    assert "no scripts/semparse.py" in refusal()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"abduction": "naive"}, "DENOTA_CCG2LAMBDA_ABDUCTION"),
        ({"timeout": "soon"}, "DENOTA_CCG2LAMBDA_TIMEOUT"),
        ({"command": "docker 'run"}, "DENOTA_CCG2LAMBDA_COMMAND"),
        ({"python": "no-such-python"}, "cannot start no-such-python"),
        ({"templates": "missing.yaml"}, "no file missing.yaml"),
        ({"parser": "candc"}, "says where C&C is"),
        ({"coq": "exit 1"}, "DENOTA_CCG2LAMBDA_COQ"),
        ({"semparse": "time.clock()"}, "Python 3.7 or older"),
        ({"semparse": "import yaml; yaml.load('a')"}, "PyYAML 5 or older"),
        ({"semparse": "print('nothing')"}, "no readable XML"),
        ({"semparse": "finish()"}, "gives no formula"),
    ],
)
def test_a_broken_installation_is_refused_with_its_cause(install, settings, cause):
    install(**settings)
    assert cause in refusal()


def test_one_that_silently_proves_nothing_is_refused_with_what_coq_prints_differently(install):
    install(coq="echo 'Entity : Type'; echo '> ^^^^^^'; echo 'goal 2 is:'")
    message = refusal()
    for part in ("an entailment", "a contradiction", "8.16.1", "is defined", "axioms", "subgoal"):
        assert part in message


def test_an_uncompiled_library_is_named(install):
    install(coq="echo 'Error: Unable to locate library coqlib.'")
    assert "coqc coqlib.v" in refusal()


def test_one_that_proves_everything_is_refused(install):
    install(result="yes")
    assert "a pair with no proof" in refusal()


def test_a_problem_that_hangs_either_script_spoils_no_other(install):
    install(result="yes", timeout=2)
    found = outcomes("A cat sleeps.", "A snail sleeps.", "A cow sleeps.", "zxq vbnm kjh")
    assert found == ["proof", "timeout", "proof", "no_parse"]
    assert outcomes("A sloth sleeps.", "A cat sleeps.") == ["timeout", "proof"]


def test_a_proof_from_inconsistent_premises_is_not_an_entailment(install):
    install(result="yes")
    assert outcomes("A paradox exists.") == ["inconsistent_premises"]


def test_a_command_prefix_stands_in_for_the_folder(install, tmp_path, monkeypatch):
    install(result="yes", command=shlex.join(["env", "-C", str(tmp_path)]))
    monkeypatch.delenv("DENOTA_CCG2LAMBDA")
    assert outcomes("A cat sleeps.") == ["proof"]


def test_our_keys_do_not_reach_the_installation(install, monkeypatch):
    install()
    monkeypatch.setenv("DENOTA_API_KEYS", "hush-one")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "hush-two")
    seen = Installation(Ccg2lambdaSettings()).run(["env"]).stdout
    assert b"PATH=" in seen
    assert b"hush" not in seen


@pytest.mark.parametrize(
    ("written", "folder"),
    [
        ("/opt/candc-1.00\n", "/opt/candc-1.00"),
        ("easyccg:/opt/easyccg\ncandc:/opt/candc-1.00\n", "/opt/candc-1.00"),
        ("easyccg:/opt/easyccg\n", None),
    ],
)
def test_candc_is_found_with_or_without_its_name(install, tmp_path, written, folder):
    install()
    (tmp_path / "en").mkdir()
    (tmp_path / "en/parser_location.txt").write_text(written)
    assert candc.locate(Installation(Ccg2lambdaSettings())) == folder
