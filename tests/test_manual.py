"""Runs each `sh` and `python` block of the manual, in order, as a reader would.

A block that cannot run here, such as a long benchmark, is fenced as `console` or `py`.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.media import album, tone
from tests.support.processes import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.M | re.S)
DEFAULT_URL = "127.0.0.1:8000"


@pytest.fixture
def desk(tmp_path):
    """A folder with the files that the manual calls the reader's own."""
    album((desk := tmp_path / "desk") / "photos")
    for concept, hertz in [("dog", 300), ("bird", 3000), ("cow", 150)]:
        (desk / "sounds" / concept).mkdir(parents=True)
        (desk / "sounds" / concept / "1.wav").write_bytes(tone(hertz, seconds=2))
    (desk / "corpus.txt").write_text("The old man saw a cat and a bike in space.\n" * 200)
    (desk / "phrases.txt").write_text("old man\n")
    shutil.copytree(ROOT / "examples", desk / "examples")
    return desk


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.stem
)
def test_a_pages_commands_and_snippets_run(page, desk, request, serve, program):
    blocks = BLOCK.findall(page.read_text())
    code = "".join(block for _, block in blocks)
    for name in {"curl", "jq"} & set(re.findall(r"\w+", code)):
        program(name)
    if "../shared" in code:
        (desk.parent / "shared").symlink_to(request.getfixturevalue("data").parent)
    address = serve().url.removeprefix("http://") if DEFAULT_URL in code else DEFAULT_URL
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    # A run of Python blocks is one program, as it would be in a notebook.
    scripts = []
    for language, block in blocks:
        if scripts and scripts[-1][0] == language:
            block = scripts.pop()[1] + block
        scripts.append((language, block))
    for language, script in scripts:
        runner = ["bash", "-e", "-o", "pipefail"] if language == "sh" else [sys.executable]
        command = [*runner, "-c", script.replace(DEFAULT_URL, address)]
        done = subprocess.run(
            command, cwd=desk, env=env, capture_output=True, text=True, timeout=900
        )
        assert done.returncode == 0, f"{script}\n{done.stderr[-3000:]}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_pages_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", linked.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]


def test_the_demo_runs():
    done = subprocess.run(
        [sys.executable, ROOT / "examples/demo.py"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert re.search(r"motorcycle_left.png +motorcycle_right.png", done.stdout)
    assert "entailment, by proof" in done.stdout
