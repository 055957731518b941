"""A wheel and a git URL, each installed outside the checkout and used there.

The new environment borrows this one's third-party packages, but none of Denota's own files.
"""

import json
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.media import SMALL_MODEL, album
from tests.support.processes import ROOT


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


def test_extraction_runs(installed, tmp_path):
    album(tmp_path / "photos")
    options = ["--name", "s", "--by", "concept", "--model", SMALL_MODEL, "--json"]
    result = json.loads(run(installed / "denota", "embed", "photos", *options, cwd=tmp_path))
    assert result["spaces"] == [{"name": "s", "count": 3, "dims": 512}]
