"""Where entailment reverses, and how dates and numbers are ordered. No network is needed."""

import math

import pytest

from denota.rte import Problem
from denota.rte.answer import Sentence
from denota.rte.bridges.stalled import Stalled
from denota.rte.classifier.findings import CONVERSE, FINDINGS, findings
from denota.rte.classifier.monotonicity import marked, tokens_of
from denota.rte.classifier.quantities import quantities
from denota.rte.logic.engine import Logic


@pytest.fixture(scope="module")
def logic():
    return Logic()


def found(logic, premise, hypothesis, guess, odds):
    answer = logic.answer(Problem.of(premise, hypothesis))
    (finding,) = findings([answer], [None], [guess], odds)
    return FINDINGS.get(finding)


@pytest.mark.parametrize(
    ("text", "directions"),
    [
        ("Every student who studied passed the test.", "+---+++"),
        ("Not every cat likes milk.", "+-+--"),
        ("A man with no hat ran home.", "++++-++"),
        ("I don't smoke, but I drink.", "+++--+++"),
        ("If it rains, we will stay.", "+--++++"),
        ("Nobody lives without water.", "+--+"),
        ("She denied taking money.", "++--"),
        ("He no longer plays cards.", "++---"),
        ("Most old people are kind.", "+00++"),
        ("Every day a few boys swim.", "++++++"),
    ],
)
def test_each_word_has_its_direction(logic, text, directions):
    sentence = logic.answer(Problem.of(text, text)).hypothesis
    assert "".join("0+-"[one.direction] for one in marked(tokens_of(sentence))) == directions


def test_a_sentence_with_no_parse_has_directions_too():
    words = marked(tokens_of(Sentence(text="If you have any questions, please ask.")))
    reversed_words = " ".join(one.token.word for one in words if one.direction < 0)
    assert reversed_words == "you have any questions"


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        ("She rarely wears trousers.", "She rarely wears jeans."),
        ("It is impossible to park here.", "It is impossible to park here for free."),
        ("I don't drink tea.", "I don't drink tea without sugar."),
        ("Nobody laughed or smiled.", "Nobody laughed."),
        ("I never hire people.", "I never hire people who don't listen."),
    ],
)
def test_a_reversed_edit_is_decided_by_its_form_or_by_wordnet(logic, stronger, weaker):
    assert found(logic, stronger, weaker, "neutral", None) == "entailment"
    assert found(logic, weaker, stronger, "entailment", None) == "neutral"


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("If you go, I will stay.", "If you do not go, I will stay."),
        ("I will go unless it rains.", "I will go."),
        ("The doctor near the actor danced.", "The actor danced."),
        ("No actor danced.", "No doctor near the actor danced."),
        ("Tom has no gun.", "Tom has no fake gun."),
    ],
)
def test_not_every_addition_is_a_modifier(logic, premise, hypothesis):
    label = found(
        logic, premise, hypothesis, "neutral", lambda pairs: [{"neutral": 1}] * len(pairs)
    )
    assert label in (None, "neutral")


def test_other_phrases_go_to_the_network_without_their_negation(logic):
    def odds(pairs):
        narrow, broad = "Buy some pepsi max.", "Buy some soft drinks."
        assert {*pairs} == {(narrow, broad), (broad, narrow)}
        return [{"entailment" if first == narrow else "neutral": 0.9} for first, _ in pairs]

    pair = "We don't buy any soft drinks.", "We don't buy any Pepsi Max."
    assert found(logic, *pair, "neutral", odds) == "entailment"
    assert found(logic, *pair[::-1], "entailment", odds) == "neutral"


def test_a_denied_phrase_that_is_no_broader_is_left_to_the_network(logic):
    def odds(pairs):
        return [{"neutral": 1} for _ in pairs]

    assert found(logic, "I have no clue.", "I have no answer.", "entailment", odds) is None


@pytest.mark.parametrize(
    ("ours", "theirs", "label"),
    [
        ("opened in 1990", "opened before 2000", "entailment"),
        ("opened in 1990", "opened after 2000", "contradiction"),
        ("opened in 1990", "opened after 1990", "contradiction"),
        ("opened in 1990", "opened by 1990", "entailment"),
        ("opened before 2000", "opened before 1990", "neutral"),
        ("opened in 1995", "opened in the 1990s", "entailment"),
        ("opened on May 8, 1945", "opened between March 1945 and 1950", "entailment"),
        ("opened at 3 pm", "opened before 11:30 am", "contradiction"),
        ("earned $2.5 million", "earned over 900,000 dollars", "entailment"),
        ("did not open before 1990", "did not open before 1980", "entailment"),
        ("opened in 1990", "never opened after 2000", "entailment"),
        ("opened in 1990", "never opened before 2000", "contradiction"),
        ("lasted 120 minutes", "lasted less than 3 hours", None),
        ("opened around 1990", "opened before 1991", None),
        ("sold 80 one day and 30 the next", "sold under 10", None),
        ("closed at 2 am", "closed after 10 pm", None),
        ("opened in 300 BC", "opened before 500 BC", "contradiction"),
        ("opened in 300 BC", "opened before 100 AD", "entailment"),
    ],
)
def test_dates_and_amounts_are_ordered(logic, ours, theirs, label):
    def odds(pairs):
        return [{"contradiction" if "never" in second else "entailment": 1} for _, second in pairs]

    assert found(logic, f"The shop {ours}.", f"The shop {theirs}.", "neutral", odds) == label


@pytest.mark.parametrize(
    ("frame", "stronger", "weaker"),
    [
        ("Children under {} get a discount.", 16, 12),
        ("People over {} may vote.", 18, 21),
        ("Cars built before {} are exempt.", 2020, 1980),
        ("People who joined before {} get a discount.", 2020, 1980),
        ("Children under {} are playing.", 12, 16),
        ("Some children under {} travel free.", 12, 16),
    ],
)
def test_a_number_that_limits_a_class_reverses_its_order(logic, frame, stronger, weaker):
    def odds(pairs):
        return [{"entailment": 1} for _ in pairs]

    pair = frame.format(stronger), frame.format(weaker)
    assert found(logic, *pair, "neutral", odds) == "entailment"
    assert found(logic, *pair[::-1], "entailment", odds) == "neutral"


def test_a_class_whose_verb_may_be_a_noun_is_not_widened(logic):
    pair = "Children under 12 travel free.", "Children under 16 travel free."
    label = found(logic, *pair, "neutral", lambda pairs: [{"entailment": 1} for _ in pairs])
    assert label in (None, "neutral")


def test_order_says_nothing_where_the_rest_does_not_follow(logic):
    pair = "The shop opened in 1990.", "The shop closed before 2000."
    assert found(logic, *pair, "neutral", lambda pairs: [{"neutral": 1} for _ in pairs]) is None


@pytest.mark.parametrize(
    ("premise", "hypothesis", "finding"),
    [
        ("Some dogs are barking.", "All dogs are barking.", CONVERSE),
        ("Tom nodded.", "Tom nodded his head.", None),
        ("A dog", "Two dogs", None),
    ],
)
def test_the_converse_counts_only_against_a_clause_that_lacks_no_word(
    logic, premise, hypothesis, finding
):
    answer = logic.answer(Problem.of(premise, hypothesis))
    stalled = Stalled.of(answer, logic)
    assert stalled.converse_is_provable
    assert findings([answer], [stalled], ["entailment"], None) == [finding]


def test_a_question_reverses_nothing(logic):
    assert found(logic, "Don't you know?", "Don't you know the answer?", "neutral", None) is None


def test_a_number_of_things_is_no_year():
    (count,) = quantities("It has at least 2000 members, who may march.")
    assert count[:3] == ("amount", 2000, math.inf)
