import pytest

from denota.core.errors import InputError
from denota.rte import Problem
from denota.rte.logic.engine import Logic
from denota.rte.semantics.templates import BUILT_IN
from denota.rte.settings import EntailmentSettings


def edited(tmp_path, old, new):
    assert old in BUILT_IN.read_text()
    (tmp_path / "own.yaml").write_text(BUILT_IN.read_text().replace(old, new))
    return Logic(EntailmentSettings(templates=tmp_path / "own.yaml"))


def test_a_users_templates_replace_ours(tmp_path):
    problem = Problem(("John has a red car.",), "John has a car.")
    assert Logic().answer(problem).label == "entailment"
    assert (
        edited(tmp_path, "lemma: $noncommittal $decreasing", "lemma: red $noncommittal $decreasing")
        .answer(problem)
        .label
        == "neutral"
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("when: existential", "when: existental", 'Did you mean "existential"'),
        ("meaning: $number", "meaning: $numeral", r"\$numeral is not one of"),
        ("meaning: $number", "meaning: f(", "Expected a name"),
        ("meaning: $number", "meening: x", "meening"),
        ("format: 2", "format: 3", "Upgrade"),
        ("format: 2", "format: 1", "Make your changes again in a copy"),
        ("head: $portion", "head: $potrion", 'Did you mean "portion"'),
        ("format: 2", "format: [", "own.yaml"),
    ],
)
def test_a_mistake_in_the_file_is_named(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        edited(tmp_path, old, new)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("meaning: most}", "meaning: mots}", 'No definition.*"mots".*mean "most"'),
        (r"no: \N F.-some(N, F)", r"no: \N F.-smoe(N, F)", 'No definition.*"smoe".*mean "some"'),
        (r"no: \N F.-some(N, F)", r"no: \N F.-every(N, F)", '"every" is used before'),
        (r"no: \N F.-some(N, F)", r"no: \N F.-some(N, G)", 'Nothing binds the variable "G"'),
    ],
)
def test_a_misspelt_name_is_refused_with_its_line(tmp_path, old, new, message):
    line = BUILT_IN.read_text().partition(old)[0].count("\n") + 1
    with pytest.raises(InputError, match=f"own.yaml: line {line}: {message}"):
        edited(tmp_path, old, new)


def test_a_users_own_predicates_and_names_are_kept(tmp_path):
    logic = edited(tmp_path, "meaning: person_n", r"meaning: '\x.human(x) & Knows(x, speaker)'")
    formula = logic.answer(Problem(("Someone left.",), "Someone left.")).hypothesis.formula
    assert "human(x1) & Knows(x1, speaker)" in formula
