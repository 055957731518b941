"""What Denota 0.2.0 stored opens whole.

`0.2.0.zip` is its store, made from made-up vectors, drawings and sentences. The expected values are
those that it printed. Never write it again.
"""

import zipfile
from pathlib import Path

import pytest

from denota.analysis import Mapper
from denota.core.jobs import Engine
from denota.gateway.grounding import open_pool
from denota.gateway.parts import job_kinds
from denota.rte import entail
from denota.rte.grounding.similarity import phrase_similarity

HYPOTHESES = {
    "A boy stands in the field.": "entailment",
    "A boy stands in the sofa.": "contradiction",
    "A horse jumps.": "neutral",
}


@pytest.fixture(autouse=True)
def released(settings):
    with zipfile.ZipFile(Path(__file__).with_name("0.2.0.zip")) as archive:
        archive.extractall(settings.store)


def test_a_mapping_gives_the_same_profile(catalog):
    assert catalog.names() == ["senses", "words"]
    profile = {row.attribute: row.value for row in Mapper.load("senses").profile("a0 a1").results}
    assert profile == pytest.approx({"Loud": 5.471908, "Big": 3.078212})


def test_its_jobs_are_listed_newest_first():
    jobs = Engine(job_kinds()).statuses()
    assert [(job.kind, job.state) for job in jobs[:3]] == [
        (kind, "succeeded") for kind in ("embed", "embed", "map")
    ]


def test_a_pool_gives_the_same_scores():
    scores = phrase_similarity("grass", "a sofa", open_pool("scenes")).scores
    assert (scores.max_mean, scores.min) == pytest.approx((0.420529, 0.398540), abs=1e-5)
    assert scores.entails is None


@pytest.mark.parametrize(
    ("engine", "pool", "classifier"),
    [("grounded", "scenes", "places"), ("hybrid", None, "reading")],
)
def test_a_trained_classifier_keeps_its_own_conventions(engine, pool, classifier):
    for hypothesis, label in HYPOTHESES.items():
        premise = "A boy stands in the grass."
        answer = entail(premise, hypothesis, engine, pool=pool, classifier=classifier)
        assert answer.label == label
