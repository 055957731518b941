import signal
import subprocess
import sys

import numpy as np
import pytest

from denota.core import Space
from denota.core.jobs import Engine
from tests.support.media import PHOTOS, SMALL_MODEL, album
from tests.support.processes import DENOTA, wait_for


def test_a_space_goes_from_photos_to_a_file_and_back(denota, tmp_path):
    album(tmp_path / "photos")
    result = denota("embed", "photos", "--name", "s", "--model", SMALL_MODEL, "--json").json
    assert result["spaces"] == [{"name": "s", "count": 5, "dims": 512}]
    nearest = denota("neighbors", "s", "bike/left.png", "--json").json["neighbors"]
    assert nearest[0]["key"] == "bike/right.png"
    record = denota("spaces", "show", "s", "--json").json["record"]
    assert (record["model"], record["layer"], len(record["revision"])) == (
        SMALL_MODEL,
        "output",
        40,
    )

    denota("export", "s", "s.csv")
    assert "exists" in denota("export", "s", "s.csv", code=1).stderr
    assert denota("neighbors", "s.csv", "bike/left.png", "--json").json["neighbors"] == nearest
    denota("import", "s.csv", "--name", "copy")
    denota("spaces", "delete", "s")
    assert [space["name"] for space in denota("spaces", "--json").json["spaces"]] == ["copy"]
    assert [job["state"] for job in denota("jobs", "--json").json["jobs"]] == ["succeeded"]
    shown = denota("jobs", "show", result["job"]).stdout.splitlines()
    assert {f"Job {result['job']}: succeeded", "  source: photos", "  computed: 5"} <= set(shown)


def test_a_killed_job_resumes_from_what_it_had_done(denota, tmp_path, catalog):
    photo = PHOTOS / "rocket.jpg"
    rows = "".join(f"{photo},{n},0,200,200\n" for n in range(96))
    (tmp_path / "m.csv").write_text(f"path,x,y,width,height\n{rows}")
    command = [*DENOTA, "embed", tmp_path / "m.csv", "--name", "s", "--model", SMALL_MODEL]
    with subprocess.Popen(command) as process:
        (job,) = wait_for(lambda: [j for j in Engine([]).statuses() if j.done], "a first shard")
        process.send_signal(signal.SIGKILL)
    assert catalog.names() == []
    result = denota("jobs", "resume", job.id, "--json").json["result"]
    assert result["spaces"][0]["count"] == result["computed"] + result["cached"] == 96
    assert len(np.unique(catalog.load("s").vectors, axis=0)) == 96


def test_models_lists_a_models_layers(denota):
    assert "timm/resnet50.a1_in1k" in denota("models").stdout
    layers = {m["layer"]: m["dims"] for m in denota("models", SMALL_MODEL, "--json").json["models"]}
    assert (layers["output"], layers["layer1"], layers["layer3.0.conv1"]) == (512, 64, 256)


def test_keys_are_printed_as_text(denota, catalog):
    catalog.save(Space("s", ["a", "[bold]b[/]", "\x1b[31mc"], [[1, 0], [1, 1], [1, 2]]))
    printed = denota("neighbors", "s", "a").stdout
    assert "[bold]b[/]" in printed
    assert r"\x1b[31mc" in printed


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("embed nowhere --name s", 1, "no file or folder nowhere"),
        ("embed . --name a/b", 2, "cannot be a name"),
        ("embed . --name s --max-count 3", 2, "only when grouping by concept"),
        ("neighbors nothing a", 1, 'No space is named "nothing"'),
        ("jobs show nothing", 1, 'no job "nothing"'),
        ("worker", 2, "DENOTA_REDIS_URL"),
        ("serve --host 0.0.0.0", 2, "DENOTA_API_KEYS"),
    ],
)
def test_a_mistake_gets_a_message_and_an_exit_code(denota, arguments, code, message):
    assert message in denota(*arguments.split(), code=code).stderr


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *DENOTA[1:], "--help"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "typer" in imported
    heavy = {
        "torch",
        "scipy",
        "sklearn",
        "pandas",
        "numba",
        "matplotlib",
        "fastapi",
        "celery",
        "z3",
    }
    assert not imported & heavy


def test_a_letter_that_the_output_cannot_hold_is_spelt_out(denota, catalog, monkeypatch):
    catalog.save(Space("s", ["a", "猫"], [[1, 0], [1, 1]]))
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert r"\u732b" in denota("neighbors", "s", "a").stdout
