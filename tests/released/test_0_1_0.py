"""What a release stored opens whole.

`0.1.0.zip` is a store that Denota 0.1.0 wrote from made-up vectors, tones, drawings and sentences.
The expected values are those that went in, or that it printed. Never write it again: a release that
changes a format adds an archive of its own.
"""

import io
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from denota.analysis import Mapper
from denota.analysis.phrasing import phrase_vectors
from denota.core.jobs import Engine
from denota.core.space import unit_rows
from denota.core.uploads import load_upload
from denota.embedder import encode
from denota.gateway.grounding import open_pool
from denota.gateway.parts import job_kinds
from denota.rte import entail
from denota.rte.engines.second_stage import second_stage
from denota.rte.grounding.pools import Pools
from tests.support.media import tone

WORDS = [f"{kind}{n}" for kind in "an" for n in range(6)]
VECTORS = np.sin(np.arange(1, 49).reshape(12, 4) ** 2.0).astype(np.float32)
UNFINISHED = "9b569cd062350ef2"


@pytest.fixture(autouse=True)
def released(settings):
    with zipfile.ZipFile(Path(__file__).with_name("0.1.0.zip")) as archive:
        archive.extractall(settings.store)


def test_spaces_keep_their_vectors_and_records(catalog):
    assert catalog.names() == ["c.text.w-addition", "senses", "sounds", "words"]
    words = catalog.load("words")
    assert (len(words), words.record["inputs"]) == (48, ["words.npz"])
    np.testing.assert_array_equal(words.take(WORDS), VECTORS)


def test_a_codebook_still_counts_the_same_audio_words(catalog):
    again = encode([tone(200, 0.2, 8000)], "sound", codebook="sounds")
    np.testing.assert_array_equal(again[0], catalog.load("sounds")["low.wav"])


def test_a_mapping_and_a_composition_model_still_read_phrases(catalog):
    profile = Mapper.load("senses").profile("a0 a1").results
    assert {row.attribute: row.value for row in profile} == pytest.approx(
        {"Loud": 3.426063, "Big": 3.858392}
    )
    weights = np.array([0.69599503, 0.69121516, 0.5418816, 0.65824074])
    found = phrase_vectors(catalog.load("c.text.w-addition"), ["a0 a1"])["a0 a1"].vector
    np.testing.assert_allclose(found, np.tanh(weights * unit_rows(VECTORS[:2])).sum(0), atol=1e-6)


def test_jobs_keep_their_files_and_uploads_and_an_unfinished_one_resumes(catalog):
    engine = Engine(job_kinds())
    (mapping,) = (job for job in engine.statuses() if job.kind == "map")
    assert b"least-squares" in engine.store.get(engine.ledger(mapping.id).file_key("results.csv"))
    assert load_upload(engine.store, mapping.request["norms"]).files == ["norms.csv"]
    for job in engine.statuses():
        engine.request_again(job.id)
    assert engine.finish(UNFINISHED).result["failures"][0]["key"] == "zebra"
    np.testing.assert_array_equal(catalog.load("unfinished").vectors, VECTORS[[0, 11]])


def test_a_pool_keeps_its_photos_and_a_classifier_its_verdicts(catalog):
    pool = open_pool("scenes")
    assert {photo.key for photo in pool.ground(["a sofa"])[0].photos} == {
        f"images/sofa{n}.png" for n in range(3)
    }
    assert Image.open(io.BytesIO(Pools(catalog.store).thumbnail(pool.info.data, 8))).width == 96
    premise = "A boy stands in the grass."
    answers = [entail(premise, f"A boy stands in the {place}.") for place in ("field", "sofa")]
    decided = second_stage("grounded", "scenes", "places").decide(answers)
    assert [answer.label for answer in decided] == ["entailment", "contradiction"]
