import csv
import json
import re
import shutil
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import httpx
import numpy as np
import pytest
import soundfile
from PIL import Image, ImageDraw

from denota import embedder
from denota.analysis import read_norms, rsa
from denota.analysis.study.job import StudyRequest
from denota.analysis.study.plan import read_plan
from denota.analysis.tasks import KINDS
from denota.core import Space, write_vectors
from denota.core.errors import ForbiddenError, InputError, NotFoundError
from denota.core.jobs import Engine
from denota.core.jobs.ledger import PLANNING, Step
from denota.gateway import Client
from denota.gateway.study import run_study
from tests.support.media import SMALL_MODEL
from tests.support.processes import Worker

COLOURS = ["red", "green", "blue", "yellow", "purple", "black"]
SHAPES = ["triangle", "square", "pentagon", "hexagon", "heptagon", "octagon"]
WORDS = [*COLOURS, *SHAPES, *(f"idea{n}" for n in range(8))]
STUDY = f"""
name = "toy"
title = "<script>alert(1)</script> shapes"
bootstrap = 20
norms = {{ file = "norms.csv", domains = "domains.json" }}
text = {{ corpus = "corpus.txt", captions = "captions.csv", dims = 16, min_count = 2 }}
visual = {{ source = "concepts", model = "{SMALL_MODEL}" }}
auditory = {{ source = "sounds.csv", concept_column = "word", codebook_size = 8 }}
mapping = {{ models = ["ridge"], folds = 4 }}
similarity = {{ sets = "pairs.txt" }}
phrases = {{ manifest = "phrases.csv", min_photos = 1, models = ["addition", "w-addition"] }}
"""
TRAINED = 'text = { corpus = "corpus.txt", dims = 8, min_count = 1 }\n'
EXHIBITS = ["table-1", "table-2", "mapping", "similarity", "coverage", "dropped"]
FIGURES = [f"figure-{number}" for number in (1, 3, 4, 5, 7, 8, 9)]


def write_rows(path, *rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def draw(path, colour, shape):
    image = Image.new("RGB", (64, 64), "white")
    ImageDraw.Draw(image).regular_polygon((32, 32, 28), 3 + SHAPES.index(shape), fill=colour)
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path)


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    """A world of coloured shapes, as raw files."""
    folder, rng = tmp_path_factory.mktemp("study"), np.random.default_rng(0)
    pairs = list(product(COLOURS, SHAPES))
    kinds = [("concrete", "colour")] * 6 + [("concrete", "shape")] * 6 + [("abstract", "")] * 8
    ratings = (
        [word, *kind, *rng.uniform(0, 6, 3)] for word, kind in zip(WORDS, kinds, strict=True)
    )
    write_rows(
        folder / "norms.csv", ["word", "kind", "category", "Bright", "=1+1", "$x^$"], *ratings
    )
    (folder / "domains.json").write_text('{"vision": ["Bright", "=1+1"], "<i>": ["$x^$"]}')
    (folder / "corpus.txt").write_text(
        "\n".join(" ".join(rng.choice(WORDS, 8)) for _ in range(400))
    )
    write_rows(
        folder / "captions.csv",
        ["image", "caption"],
        *([["x", f"A {c} {s}."] for c, s in pairs] * 5),
    )
    (folder / "pairs.txt").write_text("\n".join(f"{c} {s} {rng.integers(9)}" for c, s in pairs))
    for colour, shape in pairs:
        draw(folder / f"photos/{colour}-{shape}.png", colour, shape)
    write_rows(
        folder / "phrases.csv",
        ["adjective", "noun", "path"],
        *([c, s, f"photos/{c}-{s}.png"] for c, s in pairs),
    )
    for colour, shape in zip(COLOURS, SHAPES, strict=True):
        draw(folder / f"concepts/{colour}/1.png", colour, "square")
        draw(folder / f"concepts/{shape}/1.png", "gray", shape)
    for number, word in enumerate(WORDS[:10], 1):
        sweep = np.sin(number * np.arange(11025) ** 1.5 / 1000) + rng.normal(0, 0.02, 11025)
        soundfile.write(folder / f"{word}.wav", 0.5 * sweep, 22050)
    write_rows(
        folder / "sounds.csv",
        ["file", "word"],
        ["other.wav", ""],
        *([f"{w}.wav", w] for w in WORDS[:10]),
    )
    (folder / "study.toml").write_text(STUDY)
    return folder


@pytest.fixture
def small(inputs, tmp_path):
    """A folder with the norms and a vector file, and a function that writes a study into it."""
    (folder := tmp_path / "small").mkdir()
    for name in ("norms.csv", "corpus.txt"):
        shutil.copy(inputs / name, folder)
    write_vectors(
        Space("v", WORDS, np.random.default_rng(0).normal(size=(20, 5))), folder / "v.npz"
    )

    def write(text):
        head = 'bootstrap = 0\nnorms.file = "norms.csv"\nmapping.models = "ridge"\n'
        (folder / "study.toml").write_text(head + text)
        return folder / "study.toml"

    return write


def test_a_study_goes_from_raw_files_to_a_report_and_reuses_its_steps(
    inputs, denota, catalog, tmp_path
):
    first = denota("study", inputs / "study.toml", "--out", "report", "--json").json
    out = tmp_path / "report"
    assert (first["reused"], [note for note in first["notes"] if "left out" in note]) == ([], [])
    for name in FIGURES:
        assert ElementTree.parse(out / f"{name}.svg").getroot().tag.endswith("svg")
    for name in EXHIBITS + FIGURES:
        assert len((out / f"{name}.csv").read_text().splitlines()) > 1
    page = (out / "report.html").read_text()
    assert all(f'id="{name}"' in page for name in FIGURES)
    assert all(
        link.startswith(("data:", "#")) or (out / link).is_file()
        for link in re.findall(r'(?:src|href)="([^"]*)"', page)
    )
    assert not re.search(r"<script|<td><i>|>nan<", page)
    assert '"\'=1+1"' in (out / "figure-1.csv").read_text()

    stored = {row["space"]: row["stored_as"] for row in first["coverage"]}
    assert set(catalog.load(stored["auditory"]).keys) == set(WORDS[:10])
    norms = read_norms(inputs / "norms.csv", inputs / "domains.json")
    expected = rsa({"visual": stored["visual"]}, norms, bootstrap=20).model_dump()["results"]
    own = json.loads((out / "results.json").read_text())["rsa"]["own"]["results"]
    assert [row for row in own if row["space"] == "visual"] == expected

    again = run_study(inputs / "study.toml", tmp_path / "again")
    assert (again["computed"], again["reused"]) == ([], first["computed"])
    assert (tmp_path / "again/report.html").read_text() == page


def test_a_changed_input_redoes_only_what_depends_on_it(small, tmp_path):
    study = small(TRAINED + "visual.space = '.\\v.npz'\nfusion.models = []")
    run_study(study, tmp_path / "out")
    with (study.parent / "corpus.txt").open("a") as file:
        file.write("\nred blue red")
    result = run_study(study, tmp_path / "out")
    assert {"text", "rsa-own", "mapping-text-ridge"} <= set(result["computed"])
    assert result["reused"] == ["mapping-visual-ridge"]


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ('text.corpos = "corpus.txt"', InputError, "text.corpos: is not a known field"),
        ("text.corpus = corpus.txt", InputError, "not valid TOML.*line 4"),
        ("", InputError, "needs a .text."),
        (TRAINED + 'visual.source = "fotos"', NotFoundError, "fotos"),
    ],
)
def test_a_mistake_is_named_before_any_training(small, catalog, tmp_path, text, error, message):
    with pytest.raises(error, match=message):
        run_study(small(text), tmp_path / "out")
    assert catalog.names() == []


def test_one_worker_runs_an_uploaded_study_within_the_servers_limits(
    small, inputs, serve, running, redis_server, tmp_path
):
    environment = {"DENOTA_REDIS_URL": redis_server.url}
    running(Worker(tmp_path, environment))
    url = serve(**environment).url
    with Client(url) as client:

        def submit(text):
            files = [
                ("files", (file.name, file.read_bytes())) for file in small(text).parent.iterdir()
            ]
            upload = httpx.post(f"{url}/v1/uploads", files=files, timeout=60).json()["source"]
            return client.submit("study", study=upload)

        job = submit(TRAINED)
        assert "text" in client.wait(job)["computed"]
        assert b"Figure 3" in client.job_file(job.id, "report.html")
        with pytest.raises(ForbiddenError):
            client.wait(submit(f'text.corpus = "{inputs / "corpus.txt"}"'))
        with pytest.raises(ForbiddenError):
            client.submit(
                "rsa", spaces=[str(tmp_path / "small/v.npz")], norms=str(inputs / "norms.csv")
            )


def test_the_example_study_names_files_that_exist(data):
    folder = Path(__file__).parents[2] / "examples/wang"
    plan = read_plan(folder / "study.toml")
    files = [plan.norms.file, *plan.text.corpus, *plan.text.captions, plan.visual.source]
    files += [
        plan.auditory.source,
        *plan.similarity.sets,
        plan.phrases.manifest,
        plan.phrases.classes,
    ]
    assert [file for file in files if not (folder / file).exists()] == []


def test_a_report_from_real_photos_and_sounds(data, tmp_path):
    photos = sorted((data / "photos/concepts").glob("*/"))
    rated = set(read_norms(workbook := data / "lexical/binder/WordSet1_Ratings.xlsx").words)
    pictured = [folder for folder in photos if folder.name in rated][:10]
    write_rows(
        tmp_path / "photos.csv",
        ["path", "concept"],
        *([min(folder.iterdir()), folder.name] for folder in pictured),
    )
    with (data / "sounds/sounds.tsv").open() as file:
        clips = {r["binder_word"]: r["file"] for r in csv.DictReader(file, delimiter="\t")}
    heard = [word for word in clips if word in rated][:9]
    write_rows(
        tmp_path / "sounds.csv",
        ["path", "concept"],
        *([data / "sounds" / clips[w], w] for w in heard),
    )
    (tmp_path / "study.toml").write_text(f"""
        bootstrap = 20
        norms.file = "{workbook}"
        text.space = "{data / "lexical/vectors/googlenews_binder.w2v.txt.gz"}"
        visual = {{ source = "photos.csv", model = "{SMALL_MODEL}" }}
        auditory = {{ source = "sounds.csv", codebook_size = 8 }}
        fusion.models = []
        mapping = {{ models = "ridge", folds = 3 }}
    """)
    result = run_study(tmp_path / "study.toml", out := tmp_path / "out")
    assert {row["space"]: row["rated"] for row in result["coverage"]} == {
        "text": 535,
        "visual": 10,
        "auditory": 9,
    }
    labels = [node.text for node in ElementTree.parse(out / "figure-3.svg").iterfind(".//{*}text")]
    assert labels.count("olfaction") == labels.count("Spearman correlation") == 2
    assert '<a href="figure-3.csv" download>' in (page := (out / "report.html").read_text())
    methods = (out / "methods.md").read_text()
    assert SMALL_MODEL in methods
    assert "codebook of 8" in methods
    assert not re.search("skip-gram|epochs", methods + page)


def test_a_study_hands_its_extraction_to_the_embed_queue_and_runs_in_steps(small, inputs):
    study = small(TRAINED + f'visual.source = "{inputs / "concepts"}"')
    engine = Engine([*KINDS, *embedder.KINDS])
    job = engine.create(StudyRequest(study=str(study)))
    for stage in (PLANNING.name, "extraction"):
        engine.run_step(job.id, Step(stage, 0))
    engine.next_steps(job.id)
    children = {one.job().request["kind"]: one.job() for one in engine.ledger(job.id).children()}
    assert (set(children), children["embed"].queue) == ({"embed", "train-words"}, "embed")
    assert {stage.name: stage.shards for stage in engine.ledger(job.id).stages()}["analyses"] > 5
    engine.cancel(job.id)
    assert engine.ledger(children["embed"].id).status().state == "cancelled"
