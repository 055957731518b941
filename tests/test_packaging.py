"""A wheel and a git URL, each installed outside the checkout and used there.

The new environment borrows this one's third-party packages, but none of Denota's own files.
"""

import json
import math
import re
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import distributions
from pathlib import Path

import httpx
import pytest
from packaging.specifiers import SpecifierSet

from tests.support.media import SMALL_MODEL, album
from tests.support.processes import DENOTA, ROOT, Gateway


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, cwd=cwd)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, tmp_path_factory):
    """The `bin` folder of an environment with Denota in it."""
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
        (source,) = folder.glob("*.whl")
    elif (ROOT / ".git").exists():
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is not a git checkout")
    venv.create(folder / "env")
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder / "env"}))
    (packages / "borrowed.pth").write_text(str(Path(pytest.__file__).parents[1]))
    python = folder / "env/bin/python"
    options = ["--no-deps", "--no-build-isolation", "--ignore-installed"]
    run(python, "-m", "pip", "install", *options, source, cwd=folder)
    found = run(python, "-c", "import denota; print(*denota.__path__)", cwd=folder)
    assert found.split() == [str(packages / "denota")]
    return python.parent


def test_every_pin_installs_on_the_oldest_python_that_we_name():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    oldest = project["requires-python"].removeprefix(">=")
    pins = set((ROOT / "constraints.txt").read_text().split())
    pinned = [one for one in distributions() if f"{one.name}=={one.version}" in pins]
    needs = {one.name: SpecifierSet(one.metadata.get("Requires-Python", "")) for one in pinned}
    assert len(needs) > 100
    assert [name for name, versions in needs.items() if oldest not in versions] == []


def test_extraction_runs(installed, tmp_path):
    album(tmp_path / "photos")
    options = ["--name", "s", "--by", "concept", "--model", SMALL_MODEL, "--json"]
    result = json.loads(run(installed / "denota", "embed", "photos", *options, cwd=tmp_path))
    assert result["spaces"] == [{"name": "s", "count": 3, "dims": 512}]


def test_rsa_runs(installed, tmp_path):
    """Vectors on a circle, rated by their own coordinates, agree perfectly with the ratings."""
    points = {f"w{n}": (math.cos(n * n), math.sin(n * n)) for n in range(20)}
    rows = "".join(f"{word},{x},{y}\n" for word, (x, y) in points.items())
    for name in ("vectors.csv", "norms.csv"):
        (tmp_path / name).write_text(f"word,x,y\n{rows}")
    command = [installed / "denota", "rsa", "vectors.csv", "--norms", "norms.csv", "--json"]
    results = json.loads(run(*command, cwd=tmp_path))["results"]
    assert max(result["r"] for result in results) == pytest.approx(1, abs=1e-3)


def test_entailment_and_the_page_are_served(installed, tmp_path):
    gateway = Gateway(tmp_path, {"HF_HUB_OFFLINE": "1"})
    gateway.command[: len(DENOTA)] = [str(installed / "denota")]
    with gateway, httpx.Client(base_url=gateway.url, timeout=120) as http:
        premises = ["All women ordered coffee or tea.", "Some woman did not order coffee."]
        problem = {"premises": premises, "hypothesis": "Some woman ordered tea."}
        answer = http.post("/v1/entailment", json=problem).json()
        assert (answer["label"], answer["decided_by"]) == ("entailment", "proof")
        files = re.findall(r'(?:src|href)="(/?static/[^"]+)"', http.get("/").text)
        assert files
        assert all(http.get(file).is_success for file in files)
