import itertools
import json

import httpx
import numpy as np
import pytest
from typer.testing import CliRunner

from denota.core.access import Access
from denota.core.errors import ConflictError, ForbiddenError, InputError, NotFoundError
from denota.gateway.cli import build_app
from denota.rte import add_pool, entail, train_classifier
from denota.rte.engines.second_stage import second_stage
from denota.rte.files.pairs import read_pairs
from tests.support.scenes import write_scenes

EXAMPLE = ["Some men walk in the tall and green grass."], "Some people walk in the field."


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs a command in this process, where the models are loaded already. Gives its output."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        done = CliRunner().invoke(build_app(arguments[0]), arguments, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.stdout

    return run


@pytest.mark.parametrize("engine", ["grounded", "hybrid"])
def test_proofs_stand_and_the_classifier_decides_the_rest(scenes, engine):
    answers = [
        entail(["A poodle is running."], "A dog is running."),
        entail(["A man is eating pasta."], "A child is kicking a ball."),
        entail(["A dog is running.", "No dog is running."], "A cat is sleeping."),
    ]
    proved, unrelated, inconsistent = second_stage(engine, scenes, "sick").decide(answers)
    assert proved == answers[0].model_copy(update={"engine": engine})
    assert inconsistent.decided_by == "inconsistent_premises"
    assert (unrelated.label, unrelated.decided_by) == ("neutral", "classifier")
    assert sum(unrelated.probabilities.values()) == pytest.approx(1)
    pairs = {pair["premise"]["phrase"]: pair for pair in unrelated.evidence["phrase_pairs"]}
    assert (pairs["pasta"]["premise"]["photos"], pairs["pasta"]["scores"]) == ([], None)


@pytest.mark.parametrize("engine", ["grounded", "hybrid"])
def test_the_evidence_adds_up_to_the_verdict(scenes, engine):
    answer = entail(["A tall man is holding a cat."], "A man is holding a tiger.")
    (decided,) = second_stage(engine, scenes, "sick").decide([answer])
    assert decided.label == "neutral"
    evidence, chances = decided.evidence, decided.probabilities
    total = evidence["baseline"] + sum(feature["weight"] for feature in evidence["features"])
    assert np.exp(total) == pytest.approx(chances[decided.label] / chances[evidence["runner_up"]])
    assert evidence["same_phrases"] == [["tall man", "man"], ["holding", "holding"]]


def test_a_time_out_or_a_failed_parse_is_not_hidden(scenes):
    late = entail(*EXAMPLE).model_copy(update={"decided_by": "timeout"})
    unparsed = entail(["the of of the"], "A dog is running.")
    late, unread = second_stage("grounded", scenes).decide([late, unparsed])
    assert (late.evidence["prover_found"], unread.decided_by) == ("timeout", "no_parse")
    (guessed,) = second_stage("hybrid").decide([unparsed])
    assert guessed.evidence["prover_found"] == "no_parse"
    assert "only the cross-encoder" in guessed.notes[-1]


def test_hybrid_knows_what_logic_does_not_and_needs_no_pool():
    answers = [
        entail(["A man is pouring oil into a skillet."], "A man is putting oil into a pan."),
        entail(["A boy is strumming a guitar."], "There is no boy making music on a guitar."),
        entail(["A woman is riding a horse."], "A woman is riding a brown horse to the market."),
    ]
    stage = second_stage("hybrid")
    decided = stage.decide(answers)
    assert [answer.label for answer in decided] == ["entailment", "contradiction", "neutral"]
    alone = stage.decide(answers[2:])[0].probabilities
    assert alone == pytest.approx(decided[2].probabilities, abs=1e-3)


def test_hybrid_reads_ordinary_english_unless_it_is_told_to_follow_sick():
    dates = entail("The firm was founded in 1990.", "The firm was founded in 2005.", "hybrid")
    assert dates.label == "contradiction"
    scenes = "A man is eating pasta.", "A child is kicking a ball."
    labels = [entail(*scenes, "hybrid", classifier=name).label for name in (None, "sick")]
    assert labels == ["contradiction", "neutral"]


@pytest.mark.parametrize(
    ("premise", "hypothesis", "label"),
    [
        ("The boy is not holding a rose.", "The boy is not holding a flower.", "neutral"),
        ("The boy is not holding a flower.", "The boy is not holding a rose.", "entailment"),
        ("No man is playing a guitar.", "No man is playing an instrument.", "neutral"),
        ("No girl is outdoors.", "No girl is on a beach.", "entailment"),
        ("Every poodle is barking.", "Every dog is barking.", "neutral"),
        ("Tom rarely eats fish.", "Tom rarely eats raw fish.", "entailment"),
        ("The firm was founded in 1990.", "The firm was founded before 2000.", "entailment"),
        ("The firm was founded in 1990.", "The firm was not founded after 2000.", "entailment"),
        ("Either Smith or Jones signed the contract.", "Jones signed the contract.", "neutral"),
        (["A Scandinavian won.", "Every Swede is a Scandinavian."], "A Swede won.", "neutral"),
    ],
)
def test_logic_overrules_the_network_where_it_knows_better(premise, hypothesis, label):
    answer = entail(premise, hypothesis, "hybrid")
    assert answer.label == label
    if answer.decided_by == "classifier":
        assert "Logic rules" in answer.notes[-1]
        assert max(answer.probabilities, key=answer.probabilities.get) == label


@pytest.mark.parametrize(
    ("premise", "hypothesis", "decided_by"),
    [
        ("Maria speaks French.", "Maria speaks German.", "classifier"),
        ("Ann is a doctor.", "Ann is a writer.", "classifier"),
        ("A woman is wearing a hat.", "A woman is wearing a scarf.", "classifier"),
        ("A man is sleeping.", "A man is playing the guitar.", "bridges"),
    ],
)
def test_what_can_both_be_true_is_at_most_guessed_to_conflict(premise, hypothesis, decided_by):
    assert entail(premise, hypothesis, "hybrid").decided_by == decided_by


def test_logic_does_not_overrule_where_it_may_only_lack_knowledge():
    premises = ["Everyone who drinks alcohol is an adult.", "Tom drinks a mojito."]
    assert entail(premises, "Tom is an adult.", "hybrid").label == "entailment"


def test_bridges_are_shown_with_photos_saved_and_compared(scenes, command, tmp_path, monkeypatch):
    question = "-p", *EXAMPLE[0], EXAMPLE[1]
    options = "--engine", "hybrid", "--pool", scenes, "--save-bridges", "own.axioms"
    printed = command("entail", *question, *options)
    assert printed.startswith("entailment (by proof, if the bridges hold)")
    assert '"tall and green grass" entails "field" (' in printed
    assert "field: images/grass" in printed

    (tmp_path / "pairs.csv").write_text(
        f"premise,hypothesis,label\n{EXAMPLE[0][0]},{EXAMPLE[1]},entailment\n"
        "A man is sitting.,A man is running.,contradiction\nA dog runs.,A dog runs.,entailment\n"
    )
    found = json.loads(
        command("evaluate", "pairs.csv", "--engine", "logic", "--engine", "hybrid", "--json")
    )
    assert found["engines"]["hybrid"]["decided_by"] == {"bridges": 2, "proof": 1}
    (gain,) = found["differences"]
    assert [gain[key] for key in ("engine", "against", "gained", "lost")] == [
        "hybrid",
        "logic",
        2,
        0,
    ]

    monkeypatch.setenv("DENOTA_AXIOMS", str(tmp_path / "own.axioms"))
    assert command("entail", *question).startswith("entailment (by proof)")


def test_a_problem_too_long_for_the_cross_encoder_says_so():
    answer = entail(["A dog is running."], "A dog is running after a cat.")
    long = answer.model_copy(update={"premises": answer.premises * 110, "decided_by": "timeout"})
    short, cut = second_stage("hybrid").decide([answer, long])
    assert short.notes == ()
    assert "read only 512 tokens" in cut.notes[-1]


def test_what_is_missing_is_named_and_no_other_engine_answers():
    with pytest.raises(InputError, match="denota pool add"):
        second_stage("grounded")
    with pytest.raises(NotFoundError, match="denota pool add"):
        second_stage("hybrid", "absent")
    with pytest.raises(NotFoundError, match="denota train-classifier"):
        second_stage("hybrid", classifier="absent")
    with pytest.raises(ForbiddenError, match="DENOTA_ALLOWED_MODELS"):
        second_stage("hybrid", access=Access(models=["timm/*"]))


def test_entail_takes_every_engine(scenes):
    pair = "A boy stands in the grass.", "A boy stands in the field."
    grounded, hybrid = entail(*pair, "grounded", pool=scenes), entail(*pair, engine="hybrid")
    assert [grounded] == second_stage("grounded", scenes).decide([entail(*pair)])
    assert (hybrid.engine, hybrid.label) == ("hybrid", "entailment")
    with pytest.raises(InputError, match="takes no pool"):
        entail(*pair, pool=scenes)


def own_pairs(file):
    """Labels that follow a convention of their own: another place is a contradiction."""
    rows = ["premise,hypothesis,label", "A dog runs.,A cat runs.,"]
    for who, verb in itertools.product(["dog", "man", "cat", "girl"], ["sleeps", "sits", "waits"]):
        premise = f"A {who} {verb} in the grass."
        rows += [
            f"{premise},A {who} {verb} in the field.,entailment",
            f"{premise},A {who} {verb} in the sofa.,contradiction",
            f"{premise},A horse jumps.,neutral",
        ]
    file.write_text("\n".join(rows))
    return file


def test_another_encoder_is_refused_until_a_classifier_is_trained_for_it(tmp_path):
    add_pool([write_scenes(tmp_path / "scenes")], "small", model="timm/resnet18.a1_in1k")
    with pytest.raises(InputError, match=r"resnet50.*not for.*resnet18.*train-classifier"):
        second_stage("grounded", "small")
    pairs = own_pairs(tmp_path / "pairs.csv")
    classifier, left_out = train_classifier(pairs, "mine", pool="small")
    assert (classifier.pairs, left_out) == (36, ["1: it has no label"])
    premise = ["A boy stands in the grass."]
    answers = [entail(premise, f"A boy stands in the {place}.") for place in ("field", "sofa")]
    field, sofa = second_stage("grounded", "small", "mine").decide(answers)
    assert (field.label, sofa.label) == ("entailment", "contradiction")
    assert "photos" in sofa.evidence["features"][0]["name"]
    with pytest.raises(ConflictError):
        train_classifier(pairs, "mine", pool="small")
    with pytest.raises(InputError, match="is for the grounded engine"):
        second_stage("hybrid", "small", "mine")


def test_too_few_examples_are_refused(tmp_path):
    (tmp_path / "few.csv").write_text("premise,hypothesis,label\nA dog runs.,A cat runs.,neutral\n")
    with pytest.raises(InputError, match="0 entailment, 0 contradiction, 1 neutral"):
        train_classifier(tmp_path / "few.csv", "few", engine="hybrid")


def test_the_commands_train_a_hybrid_classifier_and_answer_with_it(scenes, command, tmp_path):
    pairs, options = own_pairs(tmp_path / "pairs.csv"), ("--engine", "hybrid", "--pool", scenes)
    command("train-classifier", str(pairs), "--name", "places", *options)
    question = "-p", "A boy stands in the grass.", "A boy stands in the sofa."
    printed = command("entail", *question, *options, "--classifier", "places")
    assert printed.startswith("contradiction")
    assert '"grass" against "sofa"\n  no verdict: max-mean' in printed
    question = "-p", "A boy stands in the grass.", "A horse jumps."
    printed = command("entail", *question, *options, "--classifier", "places")
    assert printed.startswith("neutral (by the classifier: a guess")
    assert "Probabilities: neutral" in printed
    assert "baseline" in printed


def test_the_server_shows_the_papers_example_and_keeps_to_its_allowed_models(scenes, serve):
    allowed = "timm/*,sentence-transformers/*,google/*"
    gateway = serve("--only", "entailment", DENOTA_ALLOWED_MODELS=allowed)
    with httpx.Client(base_url=gateway.url, timeout=600) as client:
        body = {"premises": EXAMPLE[0], "hypothesis": EXAMPLE[1], "engine": "grounded"}
        assert client.post("/v1/entailment", json=body).status_code == 422
        answer = client.post("/v1/entailment", json=body | {"pool": scenes}).json()
        assert (answer["engine"], answer["decided_by"]) == ("grounded", "classifier")
        pair = answer["evidence"]["phrase_pairs"][-1]
        grass, field = pair["premise"], pair["hypothesis"]
        assert (grass["phrase"], field["phrase"]) == ("tall and green grass", "field")
        assert np.shape(pair["matrix"]) == (len(grass["photos"]), len(field["photos"]))
        assert client.get(field["photos"][0]["url"]).headers["content-type"] == "image/jpeg"
        assert client.post("/v1/entailment", json=body | {"engine": "hybrid"}).status_code == 403


@pytest.mark.parametrize(("engine", "each"), [("grounded", 25), ("hybrid", 10)])
def test_the_shipped_classifiers_still_fit_their_training_pairs(data, scenes, engine, each):
    """A guard against features that drift from those that the numbers were fitted to."""
    unproved = {"entailment": [], "neutral": []}
    for pair in read_pairs(data / "entailment/SICK_train.txt")[::7]:
        if pair.gold in unproved and len(unproved[pair.gold]) < each:
            answer = entail(pair.problem.premises, pair.problem.hypothesis)
            unproved[pair.gold] += [answer] if answer.decided_by == "no_proof" else []
    stage = second_stage(engine, scenes, "sick")
    right = [one.label == gold for gold in unproved for one in stage.decide(unproved[gold])]
    assert len(right) == 2 * each
    assert sum(right) > 1.2 * each  # The prover alone gets the neutral half.
