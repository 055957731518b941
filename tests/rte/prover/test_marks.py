import pytest

from denota.rte.prover.first_order import Lowering
from denota.rte.prover.marks import timed
from denota.rte.semantics.notation import parse
from denota.rte.semantics.terms import free_variables


@pytest.mark.parametrize(
    "axiom",
    [
        "all e.(try_v(e) -> exists d w.(hope_n(w) & Within(w, win_v(d))))",
        "all x.(-exists e.(lose_v(e) & Subj(e, x)) -> exists d.(win_v(d) & Subj(d, x)))",
    ],
)
def test_giving_an_axiom_its_tense_leaves_no_variable_unbound(axiom):
    lowered = Lowering().axiom(parse(axiom))
    assert not free_variables(timed(lowered, frozenset({"Now"}), frozenset({"Past"})))
