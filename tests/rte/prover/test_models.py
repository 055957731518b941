"""A model that the quick search finds is one that z3 finds too."""

import pytest
import z3
from hypothesis import given, settings
from hypothesis import strategies as st

from denota.rte.prover.export import smt_assertions
from denota.rte.prover.models import finds_model
from denota.rte.semantics.notation import parse

ATOMS = ["P(x)", "P(y)", "Q(y)", "P(ann)", "R(x, y)", "R(y, x)", "R(x, ann)", "x = y", "x = ann"]
ATOMS += ["Count(x) = 2", "Count(y) > 1", "Count(x) < Count(y)"]
BINDERS = st.sampled_from(["exists", "all"])
BODIES = st.recursive(
    st.sampled_from(ATOMS).map("({})".format),
    lambda part: st.one_of(
        part.map("-{}".format),
        st.builds("({} {} {})".format, part, st.sampled_from(["&", "|", "->", "<->"]), part),
        st.builds("{} y.{}".format, BINDERS, part),
    ),
    max_leaves=4,
)
FORMULAS = st.builds("{} x.{} y.{}".format, BINDERS, BINDERS, BODIES).map(parse)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(FORMULAS, min_size=2, max_size=4))
def test_formulas_with_a_model_are_never_refuted(formulas):
    if finds_model(formulas):
        solver = z3.SimpleSolver()
        solver.set(rlimit=100_000)
        solver.from_string(smt_assertions({f"f{n}": one for n, one in enumerate(formulas)}))
        assert solver.check() != z3.unsat


@pytest.mark.parametrize(("denied", "found"), [("cat", True), ("animal", False)])
def test_a_rule_is_followed(denied, found):
    texts = ["exists x.dog(x)", "all x.(dog(x) -> animal(x))", f"-exists x.{denied}(x)"]
    assert finds_model([parse(text) for text in texts]) == found


def test_an_endless_search_stops():
    assert not finds_model([parse("all x.exists y.(R(x, y) & -R(y, x) & -(x = y))")])
