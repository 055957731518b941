"""The search, with a judge that is told what to accept. Real judges are in the engines' tests."""

from dataclasses import replace

import pytest

from denota.core.errors import InputError
from denota.rte import Problem, save_bridges
from denota.rte.bridges.judges import PhotoJudge, TextJudge
from denota.rte.bridges.search import Goal, bridged
from denota.rte.bridges.stalled import Stalled
from denota.rte.logic.engine import Logic
from denota.rte.settings import EntailmentSettings

GRASS = "Some men walk in the tall and green grass.", "Some people walk in the field."
SITTING = "A man is sitting.", "A man is running."
CASES = [
    (*GRASS, "entailment", [("tall and green grass", "entails", "field")]),
    (*SITTING, "contradiction", [("sitting", "excludes", "running")]),
    (
        "A chef is frying an egg in a wok.",
        "A parent is frying an egg in a kitchen.",
        "entailment",
        [("chef", "entails", "parent"), ("wok", "entails", "kitchen")],
    ),
    (
        "A boy is sleeping in a cot.",
        "A boy is upstairs.",
        "entailment",
        [("sleeping in a cot", "entails", "upstairs")],
    ),
    (
        "A girl is not holding a gift.",
        "A girl is not holding a rose.",
        "entailment",
        [("rose", "entails", "gift")],
    ),
    (
        "A girl is holding a rose.",
        "No girl is holding a gift.",
        "contradiction",
        [("rose", "entails", "gift")],
    ),
    ("Anna is tall.", "Anna is fat.", "contradiction", [("tall", "excludes", "fat")]),
    (
        "A person who rides bikes, in a black and red uniform, is standing on a rug.",
        "A bike rider in a black and red uniform is standing on a rug.",
        "entailment",
        [("person who rides bikes", "entails", "bike rider")],
    ),
    (
        "A girl with a bag is on a crowded train.",
        "A bag is on a crowded train.",
        "entailment",
        [("girl with bag is on train", "entails", "bag is on a train")],
    ),
]
REWORDED = [
    ("A dog that has a thick coat", "A warm dog", "dog that has a thick coat", "warm dog"),
    ("A bookish girl", "A girl with a book", "bookish girl", "girl with a book"),
    ("A man with some olive oil", "A man with some cooking oil", "olive oil", "cooking oil"),
]


@pytest.fixture(scope="module")
def logic():
    return Logic()


def agreeable(pairs):
    return [{"entailment": 0.99, "contradiction": 0.99, "neutral": 0} for _ in pairs]


def search(logic, premise, hypothesis, label, judge=None):
    stalled = Stalled.of(logic.answer(Problem.of(premise, hypothesis)), logic)
    return bridged([Goal(stalled, label)], judge or TextJudge(agreeable))[0]


@pytest.mark.parametrize(("premise", "hypothesis", "label", "steps"), CASES)
def test_saved_bridges_let_logic_prove_the_label(
    logic, tmp_path, premise, hypothesis, label, steps
):
    answer = search(logic, premise, hypothesis, label)
    assert (answer.label, answer.decided_by) == (label, "bridges")
    assert [(one.premise, one.relation, one.hypothesis) for one in answer.bridges] == steps
    for left_out in (None, *answer.bridges):
        file = tmp_path / f"{left_out and left_out.premise}.axioms"
        save_bridges([one for one in answer.bridges if one != left_out], file)
        again = Logic(EntailmentSettings(axioms=[str(file)])).answer(
            Problem.of(premise, hypothesis)
        )
        assert again.label == ("neutral" if left_out else label)


@pytest.mark.parametrize(("ours", "theirs", "given", "wanted"), REWORDED)
def test_a_bridge_reads_as_the_sentences_were_written(logic, ours, theirs, given, wanted):
    premise, hypothesis = f"{ours} slept on a bed.", f"{theirs} slept on a bed."
    (bridge,) = search(logic, premise, hypothesis, "entailment").bridges
    assert (bridge.premise, bridge.hypothesis) == (given, wanted)
    assert bridge.context == (premise, hypothesis)


def test_a_bridge_holds_wherever_its_phrase_may_be_attached(logic, tmp_path):
    pair = "Two men are fighting in a cow pasture.", "Two men are fighting in a pasture for sheep."
    (bridge,) = search(logic, *pair, "entailment").bridges
    save_bridges([bridge], tmp_path / "own")
    own = Logic(EntailmentSettings(axioms=[str(tmp_path / "own")]))
    assert own.answer(Problem.of(*pair)).label == "entailment"


def test_a_pronoun_of_the_hypothesis_is_bridged_with_its_phrase(logic):
    pair = "A woman is napping on a rug.", "She is napping on her bed."
    (bridge,) = search(logic, *pair, "entailment").bridges
    assert (bridge.premise, bridge.hypothesis) == ("rug", "her bed")
    assert bridge.context == ("She is napping on a rug.", pair[1])


def test_a_step_that_logic_takes_only_in_some_settings_is_a_bridge_elsewhere(logic):
    pair = "A dog is running with a volleyball.", "A dog is running with a ball."
    (bridge,) = search(logic, *pair, "entailment").bridges
    assert (bridge.premise, bridge.hypothesis) == ("volleyball", "ball")


def test_a_verb_with_an_object_can_be_bridged_to_one_without(logic):
    pair = "A man is doing somersaults on a trampoline.", "A man is bouncing on a trampoline."
    (bridge,) = search(logic, *pair, "entailment").bridges
    assert bridge.premise.startswith("doing somersaults")


def test_the_judge_sees_one_step_at_a_time_and_never_the_problem(logic):
    seen = []
    judge = TextJudge(lambda pairs: seen.extend(pairs) or agreeable(pairs))
    premise, hypothesis = CASES[2][:2]
    answer = search(logic, premise, hypothesis, "entailment", judge)
    assert seen == [
        ("A chef is frying an egg in a kitchen.", hypothesis),
        ("A parent is frying an egg in a wok.", hypothesis),
    ]
    assert [(one.premise_span, one.hypothesis_span) for one in answer.bridges] == [
        ((0, 1, 2), (1, 1, 2)),
        ((0, 8, 9), (1, 8, 9)),
    ]


def test_under_negation_the_judge_reads_an_affirmative_context(logic):
    (bridge,) = search(logic, *CASES[4][:3]).bridges
    assert bridge.context == ("Holding a rose.", "Holding a gift.")


def test_the_judge_reads_a_change_of_voice_as_it_was_written(logic):
    pair = "A dog is chasing a cat in a park.", "A dog is being chased by a cat in a park."
    (bridge,) = search(logic, *pair, "entailment").bridges
    assert (bridge.premise, bridge.hypothesis) == ("chasing a cat", "being chased by a cat")
    assert bridge.context == pair


def test_a_step_that_was_refused_in_its_place_gets_no_second_try(logic):
    class Refusing:
        knows_exclusion = False

        def judge(self, candidates):
            seen.extend((one.premise.text, one.hypothesis.text) for one in candidates)
            return [None] * len(candidates)

    seen, pair = [], ("A cat with a white coat is sleeping.", "A white cat is sleeping.")
    assert search(logic, *pair, "entailment", Refusing()) is None
    assert seen.count(("cat with a white coat", "white cat")) == 1


def test_a_moved_phrase_has_to_follow_both_in_its_sentence_and_alone(logic):
    premise = "A girl is walking and a dog is following her."
    hypothesis = "A girl is walking and is being followed by a dog."
    (bridge,) = search(logic, premise, hypothesis, "entailment").bridges
    assert bridge.context == (premise, "Being followed by a dog.")
    for is_in_sentence in (True, False):

        def odds(pairs, is_in_sentence=is_in_sentence):
            return [
                {"entailment": float((first == premise) == is_in_sentence and second != hypothesis)}
                for first, second in pairs
                if second == bridge.context[1]
            ] or [{"entailment": 0}]

        assert search(logic, premise, hypothesis, "entailment", TextJudge(odds)) is None


def test_only_opposites_in_a_scene_exclude_each_other_if_both_may_hold(logic):
    judge = TextJudge(lambda pairs: [{"contradiction": float("too" not in h)} for _, h in pairs])
    owns = "Tom owns a big dog.", "Tom owns a small dog."
    assert search(logic, *owns, "contradiction", judge) is None
    rides = "Tom is riding a big wave.", "Tom is riding a small wave."
    assert search(logic, *rides, "contradiction", judge)


def test_one_refused_step_leaves_no_proof(logic):
    def odds(pairs):
        return [{"entailment": 0.1 if "wok" in first else 0.99} for first, _ in pairs]

    assert search(logic, *CASES[2][:3], TextJudge(odds)) is None


def test_there_are_at_most_three_bridges_of_six_words(logic):
    premise = "A chef is putting an egg in a wok with a fork."
    three = "A chef is putting a gift in a hat with a toy."
    assert len(search(logic, premise, three, "entailment").bridges) == 3
    assert search(logic, premise, three.replace("chef", "parent"), "entailment") is None
    premise = "A boy is holding a small old round red wooden shiny heavy ball."
    (bridge,) = search(logic, premise, "A boy is holding a gift.", "entailment").bridges
    assert bridge.premise.endswith("ball")
    assert len(bridge.premise.split()) <= 6


def test_photos_judge_bare_phrases_and_no_exclusion(logic):
    judge = PhotoJudge(lambda pairs: [0.9 if "grass" in first else None for first, _ in pairs])
    (bridge,) = search(logic, *GRASS, "entailment", judge).bridges
    assert (bridge.probability, bridge.context) == (0.9, None)
    assert search(logic, *CASES[3][:3], judge) is None
    assert search(logic, *SITTING, "contradiction", PhotoJudge(lambda p: [1] * len(p))) is None


def test_a_saved_exclusion_lets_two_men_do_different_things(logic, tmp_path):
    save_bridges(search(logic, *SITTING, "contradiction").bridges, tmp_path / "own.axioms")
    own = Logic(EntailmentSettings(axioms=[str(tmp_path / "own.axioms")]))
    assert own.answer(Problem.of(SITTING, "A man is running.")).label == "entailment"
    assert own.answer(Problem.of("A man is sitting.", "A dog is running.")).label == "neutral"


@pytest.mark.parametrize(
    ("premise", "hypothesis", "another"),
    [
        ("Anna lives in Paris.", "Anna lives in London.", "Tom lives in London."),
        ("A man bought a red car.", "A man stole a red car.", "A man stole a blue car."),
        ("The shop is open.", "The shop is shuttered.", "The bank near the shop is shuttered."),
        ("Tom approved the plan.", "Tom rejected the plan.", "Tom rejected the merger."),
        ("A man is sleeping.", "A surgeon is running.", "A girl is running."),
        ("Prices rose in March.", "Prices plunged in April.", "Prices plunged in May."),
    ],
)
def test_a_saved_exclusion_holds_only_of_what_the_sentences_shared(
    logic, tmp_path, premise, hypothesis, another
):
    save_bridges(search(logic, premise, hypothesis, "contradiction").bridges, tmp_path / "own")
    own = Logic(EntailmentSettings(axioms=[str(tmp_path / "own")]))
    labels = [own.answer(Problem.of(premise, one)).label for one in (hypothesis, another)]
    assert labels == ["contradiction", "neutral"]


@pytest.mark.parametrize(
    ("premise", "hypothesis", "label"),
    [
        ("Tom was born in 1995.", "Tom was born before 1990.", "entailment"),
        ("The train left at 12:30 pm.", "The train left before 2 pm.", "entailment"),
        ("Tom came at 9:15.", "Tom came before 11.", "entailment"),
        ("Tom is the richest man in Paris.", "Tom is the richest man in France.", "entailment"),
        ("The city banned motorbikes.", "The city banned vehicles.", "entailment"),
        ("Tom bought a fake gun.", "Tom bought a weapon.", "entailment"),
        ("Tom may buy a red car.", "A red car is being bought by Tom.", "entailment"),
        ("A girl is jumping on a vehicle.", "A girl is jumping on a car.", "entailment"),
        ("A kid in green is sitting.", "A boy in green is sitting.", "entailment"),
        ("A woman is cutting a prawn.", "A woman is cutting shrimps.", "entailment"),
        ("The film lasts 120 minutes.", "The film lasts two hours.", "contradiction"),
        ("Tom arrived before 2000.", "Tom arrived before 1990.", "contradiction"),
        ("One of the doors is open.", "One of the doors is closed.", "contradiction"),
        ("Many voters liked the plan.", "Many voters hated the plan.", "contradiction"),
        ("Tom may win.", "Tom may lose.", "contradiction"),
        ("John lives in London.", "Peter lives in London.", "contradiction"),
    ],
)
def test_some_steps_are_no_bridge_though_the_judge_would_agree(logic, premise, hypothesis, label):
    judge = TextJudge(lambda pairs: [{label: float(first == premise)} for first, _ in pairs])
    assert search(logic, premise, hypothesis, label, judge) is None


def test_a_count_that_is_said_of_a_name_raises_no_error(logic, caplog):
    premise = "Absolutely and the club has nine percent interest."
    search(logic, premise, "Yes and there's nine percent interest for the club.", "entailment")
    assert not caplog.records


def test_an_internal_error_costs_only_its_own_pair_a_proof(logic, caplog):
    stalled = Stalled.of(logic.answer(Problem.of(*GRASS)), logic)
    goals = [Goal(replace(stalled, premises=None), "entailment"), Goal(stalled, "entailment")]
    failed, proved = bridged(goals, TextJudge(agreeable))
    assert (failed, proved.decided_by, len(caplog.records)) == (None, "bridges", 1)


def test_what_one_animal_does_excludes_nothing_that_another_does(logic):
    found = search(logic, "A cat sleeps.", "A dog runs.", "contradiction")
    steps = [(one.premise, one.hypothesis) for one in found.bridges] if found else []
    assert ("sleeps", "runs") not in steps
    assert search(logic, "A dog sleeps.", "A dog runs.", "contradiction")


def test_two_years_exclude_each_other(logic):
    pair = "Tom was born in 1995.", "Tom was born in 1990."
    (bridge,) = search(logic, *pair, "contradiction").bridges
    assert (bridge.premise, bridge.hypothesis, bridge.context) == ("in 1995", "in 1990", pair)


def test_a_saved_step_between_verbs_keeps_the_object_that_gave_its_sense(logic, tmp_path):
    pair = "A man is running a company.", "A man is expanding a company."
    save_bridges(search(logic, *pair, "entailment").bridges, tmp_path / "own")
    own = Logic(EntailmentSettings(axioms=[str(tmp_path / "own")]))
    assert own.answer(Problem.of(*pair)).label == "entailment"
    assert own.answer(Problem.of("A man is running.", "A man is expanding.")).label == "neutral"


def test_saving_adds_to_a_file_of_axioms_and_touches_no_other_file(logic, tmp_path):
    bridges, file = search(logic, *GRASS, "entailment").bridges, tmp_path / "own.axioms"
    file.write_text(mine := "all x.(wug_n(x) -> bird_n(x))")
    assert [save_bridges(bridges * 2, file), save_bridges(bridges, file)] == [1, 0]
    comment = '# "tall and green grass" entails "field" (0.99)'
    judged = f"# Judged: Some people walk in the tall and green grass. / {GRASS[1]}"
    assert file.read_text().splitlines() == [mine, comment, judged, bridges[0].formula]
    file.write_text(table := "premise,hypothesis\n")
    with pytest.raises(InputError, match="line 1"):
        save_bridges(bridges, file)
    assert file.read_text() == table


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("Anna lives in Paris.", "Anna works in London."),
        ("A man is eating a sandwich.", "A woman is reading a book."),
    ],
)
def test_no_bridge_restates_the_whole_problem(logic, premise, hypothesis):
    (bridge,) = search(logic, premise, hypothesis, "contradiction").bridges
    assert bridge.context[0] != premise
    assert bridge.context[1] == hypothesis


def test_a_bridge_about_numbers_says_what_its_formula_does_and_keeps_to_its_verb(logic, tmp_path):
    paid = "Tom paid 50 dollars."
    (bridge,) = search(logic, paid, "Tom paid more than 100 dollars.", "contradiction").bridges
    assert (bridge.premise, bridge.hypothesis) == ("50 dollars", "more than 100 dollars")
    other = "Tom paid 200 dollars."
    save_bridges(search(logic, paid, other, "contradiction").bridges, tmp_path / "own.axioms")
    own = Logic(EntailmentSettings(axioms=[str(tmp_path / "own.axioms")]))
    assert own.answer(Problem.of(paid, other)).label == "contradiction"
    assert own.answer(Problem.of(paid, "Anna earned 200 dollars.")).label == "neutral"
