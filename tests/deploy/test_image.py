"""What can be shown of the images without a container engine."""

import importlib.metadata
import json
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from pathlib import Path

import httpx
import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.deploy import dockerfile
from tests.deploy.chart import CHART
from tests.deploy.workload import prove
from tests.support.processes import ROOT, Process, free_ports

TARGETS = ("cpu", "cuda", "slim")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def listed(path):
    return [line for line in (ROOT / path).read_text().splitlines() if line and line[0] != "#"]


def names(lines):
    return {canonicalize_name(Requirement(line).name) for line in lines}


def slim_distributions():
    """What pip would install for the slim list, by the installed packages' metadata."""
    found, waiting = {}, [Requirement(line) for line in listed("deploy/requirements-slim.txt")]
    while waiting:
        wanted = waiting.pop()
        if (name := canonicalize_name(wanted.name)) not in found or wanted.extras:
            found[name] = importlib.metadata.distribution(name)
            for needed in map(Requirement, found[name].requires or ()):
                extras = ({"extra": extra} for extra in ("", *wanted.extras))
                if not needed.marker or any(map(needed.marker.evaluate, extras)):
                    waiting.append(needed)
    return found


@pytest.fixture(scope="module")
def slim_python(tmp_path_factory):
    """An interpreter with the slim list, the wheel from the Dockerfile's files, and no more."""
    folder = tmp_path_factory.mktemp("slim")
    source = folder / "source"
    source.mkdir()
    for path, destination in dockerfile.copies("wheel"):
        copy = shutil.copytree if (ROOT / path).is_dir() else shutil.copy
        copy(ROOT / path, source / destination)
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
    subprocess.run(build, cwd=source, check=True)

    venv.create(folder / "env", symlinks=True)
    site = Path(sysconfig.get_path("purelib", "venv", {"base": folder / "env"}))
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        wheel.extractall(site)
    for distribution in slim_distributions().values():
        for top in {file.parts[0] for file in distribution.files} - {"..", "__pycache__"}:
            (site / top).symlink_to(distribution.locate_file(top))
    return folder / "env" / "bin" / "python"


@pytest.mark.parametrize("target", TARGETS)
def test_each_image_ends_as_a_numeric_user_that_is_not_root(target):
    assert dockerfile.instructions(target, "USER")[-1] == "10001:10001"


def test_the_build_context_holds_what_is_copied_and_nothing_else():
    everything, *exceptions = listed(".dockerignore")
    assert everything == "*"
    stages = ("requirements", "wheel", *TARGETS)
    copied = {source for stage in stages for source, _ in dockerfile.copies(stage)}
    assert copied == {line[1:] for line in exceptions if line[0] == "!"}
    assert all((ROOT / source).exists() for source in copied)


def test_the_full_images_install_every_dependency():
    (line,) = dockerfile.instructions("requirements", "RUN")
    _python, *arguments, _redirect, _file = shlex.split(line)
    printed = subprocess.check_output([sys.executable, *arguments], cwd=ROOT, text=True)
    assert printed.splitlines() == PROJECT["dependencies"]


def test_the_chart_pulls_this_version():
    assert yaml.safe_load((CHART / "Chart.yaml").read_text())["appVersion"] == PROJECT["version"]


def test_the_slim_list_is_a_pinned_subset_without_torch():
    assert names(listed("deploy/requirements-slim.txt")) < names(PROJECT["dependencies"])
    assert set(slim_distributions()) <= names(listed("constraints.txt")) - {"torch"}


def test_the_slim_list_is_enough_to_serve_a_proof(slim_python, running, tmp_path):
    absent = subprocess.run([slim_python, "-I", "-c", "import torch"], capture_output=True)
    assert b"No module named 'torch'" in absent.stderr

    (port,) = free_ports(1)
    _denota, *words = dockerfile.command("slim")
    words = [{"0.0.0.0": "127.0.0.1", "8000": port}.get(word, word) for word in words]
    env = {"DENOTA_API_KEYS": (key := os.urandom(8).hex()), "DENOTA_THREADS": "1"}
    server = Process([slim_python, "-I", "-m", "denota.gateway", *words], tmp_path / "log", env)
    server.ready = lambda: httpx.get(f"http://127.0.0.1:{port}/readyz").is_success
    running(server)
    prove(f"http://127.0.0.1:{port}", key)


def test_the_slim_list_is_enough_to_answer_a_table_of_pairs(slim_python, tmp_path):
    (tmp_path / "pairs.csv").write_text("premise,hypothesis\nA dog runs.,An animal runs.\n")
    command = [slim_python, "-I", "-m", "denota.gateway", "entail", "--file", "pairs.csv", "--json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["label"] == "entailment"
