import pytest

from denota.core.errors import InputError
from denota.rte import Problem
from denota.rte.logic import Logic
from denota.rte.semantics.notation import parse, show
from denota.rte.semantics.reduction import evaluate, normal_form
from denota.rte.semantics.templates import BUILT_IN
from denota.rte.settings import EntailmentSettings


def edited(tmp_path, old, new):
    assert old in BUILT_IN.read_text()
    (tmp_path / "own.yaml").write_text(BUILT_IN.read_text().replace(old, new))
    return Logic(EntailmentSettings(templates=tmp_path / "own.yaml"))


def test_a_users_templates_replace_ours(tmp_path):
    problem = Problem(("John has a red car.",), "John has a car.")
    assert Logic().answer(problem).label == "entailment"
    assert edited(tmp_path, "fake counterfeit", "red fake").answer(problem).label == "neutral"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("when: existential", "when: existental", 'Did you mean "existential"'),
        ("meaning: $number", "meaning: $numeral", r"\$numeral is not one of"),
        ("meaning: $number", "meaning: f(", "Expected a name"),
        ("meaning: $number", "meening: x", "meening"),
        ("format: 1", "format: 2", "Upgrade"),
        ("format: 1", "format: [", "own.yaml"),
    ],
)
def test_a_mistake_in_the_file_is_named(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        edited(tmp_path, old, new)


def test_reduction_captures_no_variable():
    term = parse(r"\y.(\x.exists y.love(x, y))(y)")
    assert show(normal_form(evaluate(term, {}))) == r"\y1.exists y2.love(y1, y2)"


def test_a_quantifier_takes_one_unit_and_implication_groups_to_the_right():
    assert (
        show(parse("exists x.p(x) & q | r -> s -> t")) == "(((exists x.p(x) & q) | r) -> (s -> t))"
    )
