import pytest

from denota.core.errors import InputError
from denota.rte import Problem
from denota.rte.axioms.files import parse_axiom
from denota.rte.logic.engine import Logic
from denota.rte.settings import EntailmentSettings


def test_a_users_axioms_chain_with_each_other_and_with_wordnet(tmp_path):
    path = tmp_path / "zoo.axioms"
    path.write_text(
        "# Mine\nall x.(dog_n(x) -> wug_n(x))\n\nall x.(wug_n(x) -> bird_n(x))  # Odd\n"
    )
    problem = Problem(("A poodle is singing.",), "A bird is singing.")
    assert Logic().answer(problem).label == "neutral"
    answer = Logic(EntailmentSettings(axioms=str(path))).answer(problem)
    assert sorted(axiom.source for axiom in answer.axioms) == [
        "wordnet",
        "zoo.axioms",
        "zoo.axioms",
    ]


def test_a_bad_axiom_is_named_by_its_line(tmp_path):
    (tmp_path / "own").write_text("all x.(a_n(x) -> b_n(x))\nall x.(a_n(x) ->")
    with pytest.raises(InputError, match="own, line 2"):
        Logic(EntailmentSettings(axioms=str(tmp_path / "own")))


def test_verbocean_is_used_on_request_and_one_way(tmp_path):
    path = tmp_path / "verbocean.txt"
    path.write_text(
        "### A header\nadore [stronger-than] notice :: 11.2\nnotice [similar] adore :: 9\n"
    )
    logic, texts = (
        Logic(EntailmentSettings(verbocean=path)),
        ("John adores Mary.", "John notices Mary."),
    )
    assert logic.answer(Problem(texts[:1], texts[1])).axioms[0].source == "verbocean"
    assert logic.answer(Problem(texts[1:], texts[0])).label == "neutral"
    assert Logic().answer(Problem(texts[:1], texts[1])).label == "neutral"


def label_with(axiom, premise, hypothesis):
    problem = Problem((premise,), hypothesis)
    assert Logic().answer(problem).label == "neutral"
    return Logic().examine(problem, axioms=[parse_axiom(axiom, "mine")])[0].label


def test_an_axiom_about_adjectives_holds_of_things_in_the_past():
    axiom = "all x.(bookish_a(x) & girl_n(x) -> clever_a(x))"
    assert label_with(axiom, "A bookish girl left.", "A clever girl left.") == "entailment"
    assert label_with(axiom, "A bookish girl left.", "A girl is clever.") == "neutral"


def test_an_axiom_may_speak_of_an_opaque_predicate():
    axiom = r"all x.(possible_a(\y.thief_n(y), x) -> thief_n(x))"
    assert label_with(axiom, "A possible thief is running.", "A thief is running.") == "entailment"


def test_descriptions_that_exclude_each_other_contradict_in_one_scene():
    axiom = (
        "all x e y f.(sing_v(e) & Subj(e, x) & sleep_v(f) & Subj(f, y) & man_n(x) & man_n(y)"
        " -> -SameScene)"
    )
    assert label_with(axiom, "A man is singing.", "A man is sleeping.") == "contradiction"
    assert label_with(axiom, "A man is singing and sleeping.", "A dog is barking.") == "neutral"
