from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from denota.core.errors import InputError, LimitError
from denota.rte import Problem, entail, read_pairs
from denota.rte.evaluation import score
from denota.rte.logic.engine import Logic
from denota.rte.semantics import notation
from denota.rte.semantics.terms import Bind, Var, rebuild
from denota.rte.settings import EntailmentSettings
from training.supertagger.sentences import Sentences

LINES = Path(__file__).with_name("inferences.txt").read_text().splitlines()[1:]


@pytest.fixture(scope="module")
def logic():
    return Logic(EntailmentSettings(proof_seconds=300))


@pytest.mark.parametrize("line", LINES)
def test_inference(logic, line):
    label, *premises, hypothesis = line.split(" | ")
    answer = logic.answer(Problem(tuple(premises), hypothesis))
    assert (answer.label, answer.decided_by) == (
        label,
        "no_proof" if label == "neutral" else "proof",
    )


@pytest.mark.parametrize("premise", ["Suppose John left.", "Assuming John left, Mary cried."])
def test_a_supposed_clause_is_not_asserted(logic, premise):
    assert logic.answer(Problem((premise,), "John left.")).label == "neutral"


@pytest.mark.parametrize(
    "text", ["Can John swim?", "Will John swim?", "Let John swim.", "Which boy can swim?"]
)
def test_a_question_or_command_is_not_parsed(logic, text):
    assert logic.answer(Problem((text,), "John swims.")).decided_by == "no_parse"


def test_a_parsed_sentence_entails_itself(logic):
    generator = Sentences(7, ["tom", "mary"])
    texts = [" ".join(word for word, _ in generator.sentence()) for _ in range(150)]
    answers = [logic.answer(Problem((text,), text)) for text in texts if len(text) < 160]
    parsed = [one for one in answers if one.decided_by not in ("no_parse", "inconsistent_premises")]
    assert len(parsed) > 0.9 * len(answers)
    assert [one.hypothesis.text for one in parsed if one.label != "entailment"] == []


@settings(max_examples=60)
@given(st.sampled_from(LINES), st.randoms(use_true_random=False))
def test_renaming_variables_changes_no_answer(logic, line, chance):
    _, *premises, hypothesis = line.split(" | ")
    answer = logic.answer(Problem(tuple(premises), hypothesis))
    formulas = [notation.parse(one.formula) for one in (*answer.premises, answer.hypothesis)]
    unused = chance.sample([f"{letter}{n}" for letter in "xez" for n in range(60)], 180)

    def renamed(term, names):
        if isinstance(term, Bind):
            name = unused.pop()
            return Bind(term.binder, name, renamed(term.body, names | {term.var: name}))
        if isinstance(term, Var):
            return Var(names[term.name])
        return rebuild(term, lambda part: renamed(part, names))

    *others, goal = (renamed(formula, {}) for formula in formulas)
    verdict = logic.judge(others, goal)
    assert (verdict.label, verdict.decided_by) == (answer.label, answer.decided_by)


@pytest.mark.parametrize(
    "premise",
    [
        "John's dog isn't barking.",
        "JOHN’S DOG ISN’T BARKING!",
        "john's dog is not barking",
        "“John’s dog’s not barking.”",
        "  John's  dog isnt barking ?",
    ],
)
def test_spelling_changes_no_answer(premise):
    answer = entail(premise, "John's dog is barking loudly.")
    assert answer.label == "contradiction"
    assert (
        answer.premises[0].formula == entail("John's dog is not barking", "x").premises[0].formula
    )


@pytest.mark.parametrize(
    "text",
    [
        "Der Hund läuft im Park.",
        "Le chat mange une pomme.",
        "Un perro corre en el parque.",
        "狗在跑。",
        "qwer zxcv uiop",
        "the of the and or",
        "the of of the",
        "?!",
    ],
)
def test_what_is_not_english_is_not_parsed(text):
    answer = entail(text, text)
    assert (answer.label, answer.decided_by) == ("neutral", "no_parse")
    assert text in answer.notes[0]


def test_inconsistent_premises_prove_nothing():
    for hypothesis in ("Pigs fly.", "Rex is a dog."):
        answer = entail(["Rex is a dog.", "Rex is not an animal."], hypothesis)
        assert (answer.label, answer.decided_by) == ("neutral", "inconsistent_premises")
        assert [axiom.words for axiom in answer.axioms] == [("dog", "animal")]


def test_running_out_of_effort_is_a_timeout():
    problem = Problem(("Every poodle is running.", "Rex is a poodle."), "A dog is running.")
    assert Logic().answer(problem).label == "entailment"
    answer = Logic(EntailmentSettings(proof_effort=1)).answer(problem)
    assert (answer.label, answer.decided_by) == ("neutral", "timeout")


def test_a_proof_lists_only_the_axioms_that_it_used():
    answer = entail("A poodle and a cat are running.", "A dog is running.")
    assert [(a.relation, a.words) for a in answer.axioms] == [("hypernym", ("poodle", "dog"))]


@pytest.mark.parametrize(
    ("hypothesis", "expected"),
    [
        ("An animal chased a black cat.", {("black", "content", "absent")}),
        ("A cat chased a dog.", {("Subj", "role", "arguments"), ("Obj", "role", "arguments")}),
        ("A dog chased a cat near a dog.", {("near", "role", "absent")}),
        ("A dog is not a cat.", {("cat", "content", "polarity")}),
    ],
)
def test_without_a_proof_the_unmatched_parts_are_named(hypothesis, expected):
    parts = entail("A dog chased a cat.", hypothesis).unmatched
    found = {(part.predicate, part.kind, part.reason) for part in parts}
    assert found == expected


def test_each_node_has_its_span_and_formula():
    tree = entail("Two dogs are running.", "Dogs run.").premises[0].derivation
    assert [token.lemma for token in tree.tokens()] == ["two", "dog", "be", "run"]
    subject = tree.children[0]
    assert (subject.category, subject.start, subject.end) == ("NP", 0, 2)
    assert "Count(" in subject.formula
    assert all(notation.parse(node.formula) for node in tree.nodes())


@pytest.mark.parametrize(
    ("premises", "hypothesis", "error"),
    [
        ([], "A dog runs.", InputError),
        ([" "], "A dog runs.", InputError),
        (["A dog runs."], "", InputError),
        (["A dog runs."], "\ud800", InputError),
        (["A dog runs."] * 33, "A dog runs.", LimitError),
        (["dog " * 101], "A dog runs.", LimitError),
    ],
)
def test_bad_problems_are_refused(premises, hypothesis, error):
    with pytest.raises(error):
        entail(premises, hypothesis)


def scores(logic, pairs):
    return score((pair.gold, logic.answer(pair.problem)) for pair in pairs if pair.gold)


def test_sick_train(logic, data):
    found = scores(logic, read_pairs(data / "entailment/SICK_train.txt"))
    assert found.accuracy.value >= 0.84
    assert found.precision.value >= 0.98
    assert found.parsed.value >= 0.99


def test_fracas(logic, data):
    pairs = read_pairs(data / "entailment/fracas.xml")
    found = scores(logic, pairs[:113] + pairs[196:250] + pairs[325:])
    assert found.accuracy.value >= 0.80
    assert found.precision.value >= 0.97
