"""Doubt about a reading means no proof, and what cannot be read gets no formula."""

import pytest

from denota.rte import Problem, entail
from denota.rte.ccg.parser import scored_parses
from denota.rte.logic.decision import RIVAL_NOTE
from denota.rte.logic.engine import Logic
from denota.rte.logic.readings import CLEAR_LEAD


def best(text):
    return scored_parses(text)[0][1]


@pytest.mark.parametrize(
    ("lead", "label"), [(CLEAR_LEAD / 2, "neutral"), (2 * CLEAR_LEAD, "entailment")]
)
@pytest.mark.parametrize("ambiguous", [0, 1])
def test_a_proof_has_to_hold_on_each_reading_that_is_nearly_as_likely(lead, label, ambiguous):
    texts = ["A dog is running.", "An animal is running."]
    parses = [((0.0, best(text)),) for text in texts]
    parses[ambiguous] += ((-lead, best("A stone is falling.")),)
    answer, _ = Logic().examine(Problem.of(*texts), parses)
    assert answer.label == label
    if label == "neutral":
        assert answer.notes == (RIVAL_NOTE,)
        assert "stone_n" in (*answer.premises, answer.hypothesis)[ambiguous].formula


def test_an_ambiguity_that_both_sides_share_is_no_doubt():
    one, other = best("A dog chased a cat."), best("A cat chased a dog.")
    parses = [((0.0, one), (-0.1, other)), ((0.0, other), (-0.1, one))]
    assert Logic().examine(Problem.of("a", "b"), parses)[0].label == "entailment"


@pytest.mark.parametrize("hypothesis", ["Every day.", "Anna.", "Something.", "Anna is Anna."])
def test_a_hypothesis_that_claims_nothing_is_not_proved(hypothesis):
    answer = entail("Anna hates Peter.", hypothesis)
    assert (answer.label, answer.decided_by) == ("neutral", "no_parse")
    assert hypothesis in answer.notes[0]


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("Anna hates Peter.", "Anna lovse Peter."),
        ("Paul déteste Marie.", "Paul aime Marie."),
        ("Per week?", "Every day."),
        ("John sings and/or dances.", "John sings."),
        ("Tom ordered tea, and Anna coffee.", "Tom ordered coffee."),
        ("Every cook and waiter in the hotel is tired.", "Every cook is tired."),
    ],
)
def test_text_that_is_easily_misread_proves_nothing(premise, hypothesis):
    assert entail(premise, hypothesis).label == "neutral"


@pytest.mark.parametrize(
    ("premise", "hypothesis", "predicate", "formula"),
    [
        ("Ann ordered coffee or tea.", "Ann ordered tea.", "tea", "tea_n"),
        ("Some dogs bark.", "All dogs bark.", "dog", "all x1.dog_n(x1)"),
    ],
)
def test_what_is_said_only_of_some_is_unmatched(premise, hypothesis, predicate, formula):
    (part,) = [one for one in entail(premise, hypothesis).unmatched if one.predicate == predicate]
    assert part.reason == "scope"
    assert part.formula.startswith(formula)
