"""A sentence means the same whatever stands beside it, and no pair makes the engine fail."""

import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from denota.rte import Problem, read_pairs
from denota.rte.logic import engine
from denota.rte.logic.engine import INTERNAL_ERROR, Logic
from denota.rte.settings import EntailmentSettings

LINES = (Path(__file__).parents[1] / "inferences.txt").read_text().splitlines()[1:]
PROVED = [line for line in LINES if not line.startswith("neutral")]
# Between them they have each tense, valency and number, and no noun or name of the inferences.
UNRELATED = [
    "Olga is an old librarian.",
    "The volcano erupted.",
    "A comet was glowing.",
    "Olga tilted a ladder.",
    "Some of the tulips wilt.",
    "Another comet is glowing.",
    "The monks weigh 900 kilos.",
    "Volcanoes exist.",
    "Olga was proud of Igor.",
]


@pytest.fixture(scope="module")
def logic():
    return Logic(EntailmentSettings(proof_seconds=300))


@settings(max_examples=120, derandomize=True, deadline=None)
@given(st.sampled_from(PROVED), st.lists(st.sampled_from(UNRELATED), min_size=1, max_size=2))
def test_an_unrelated_premise_changes_no_formula_and_loses_no_proof(logic, line, extra):
    label, *premises, hypothesis = line.split(" | ")
    alone = logic.answer(Problem(tuple(premises), hypothesis))
    joined = logic.answer(Problem((*extra, *premises), hypothesis))
    assert (joined.label, joined.decided_by) == (label, "proof")
    assert joined.premises[len(extra) :] == alone.premises
    assert joined.hypothesis == alone.hypothesis


@pytest.mark.parametrize(
    ("premises", "hypothesis"),
    [
        (["A small dog is barking.", "Tom is an old man."], "A dog is small."),
        (["John slept in a hotel and read a novel."], "John slept."),
    ],
)
def test_a_word_elsewhere_does_not_take_a_proof_away(logic, premises, hypothesis):
    assert logic.answer(Problem(tuple(premises), hypothesis)).label == "entailment"


@pytest.mark.parametrize("name", ["snli_dev.jsonl", "mnli_dev_half.jsonl", "SICK_trial.txt"])
def test_real_pairs_raise_no_error_and_each_open_one_is_explained(logic, data, name):
    pairs = read_pairs(data / "entailment" / name)
    problems = [pair.problem for pair in pairs if isinstance(pair.problem, Problem)]
    once_fatal = [
        one for one in problems if one.premises[0].startswith("If you have any questions")
    ]
    for problem in random.Random(0).sample(problems, 60) + once_fatal:
        answer = logic.answer(problem)
        assert not any(note.startswith(INTERNAL_ERROR) for note in answer.notes), problem
        assert bool(answer.unmatched) == (answer.decided_by in ("no_proof", "timeout")), problem


def test_an_internal_error_fails_one_pair(monkeypatch):
    parses = engine.scored_parses
    monkeypatch.setattr(
        engine, "scored_parses", lambda text: parses(text) if "dog" in text else 1 / 0
    )
    problems = [Problem((text,), "A dog barks.") for text in ("A cat barks.", "A dog barks.")]
    failed, answered = Logic().answer_all(problems)
    assert (failed.label, failed.decided_by, answered.label) == (
        "neutral",
        "no_parse",
        "entailment",
    )
    assert failed.notes == (f"{INTERNAL_ERROR} ZeroDivisionError: division by zero",)
