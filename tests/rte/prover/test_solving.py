import z3
from hypothesis import given, settings
from hypothesis import strategies as st

from denota.rte.logic.engine import Logic
from denota.rte.prover.export import to_smtlib, to_tptp
from denota.rte.prover.polarity import residue
from denota.rte.semantics.notation import parse
from denota.rte.semantics.terms import FALSE, Bind, Const, Op, atom

ATOMS = ["p(x)", "p(y)", "q(x)", "q(a)", "r(x, y)", "s(y)", "x = a", "Count(x) = 2", "Count(x) > 2"]
bodies = st.recursive(
    st.sampled_from(ATOMS).map("({})".format),
    lambda part: st.one_of(
        part.map("-{}".format),
        st.builds("({} {} {})".format, part, st.sampled_from(["&", "&", "|", "->", "<->"]), part),
    ),
    max_leaves=4,
)
binders = st.sampled_from(["all", "exists"])
formulas = st.builds("{} x.{} y.{}".format, binders, binders, bodies).map(parse)


def check(script):
    solver = z3.SimpleSolver()
    solver.set(rlimit=100_000)
    solver.from_string(script)
    return solver.check()


@settings(max_examples=300)
@given(st.lists(formulas, min_size=2, max_size=5))
def test_the_shortcut_keeps_every_contradiction(facts):
    def verdict(positions):
        return check(to_smtlib({f"f{n}": facts[n] for n in positions}, FALSE))

    assert (verdict(range(len(facts))), verdict(residue(facts))) != (z3.unsat, z3.sat)


def test_names_cannot_break_out_of_the_script_or_merge():
    first, second = (atom(name, Const("x) (assert false")) for name in ("é|", "è|"))
    assert check(to_smtlib({"fact": first}, second)) == z3.sat
    assert check(to_smtlib({"fact": first}, first)) == z3.unsat


def test_tptp_declares_each_symbol():
    goal = Bind("exists", "x", Op("|", (atom("dog_n", Const("rex")), FALSE)))
    assert to_tptp({"fact": parse("all x.(Count(x) > 0 -> -on_p(x, rex))")}, goal).splitlines() == [
        "tff(i_Count_type, type, i_Count: $i > $int).",
        "tff(b_on_p_type, type, b_on_p: ($i * $i) > $o).",
        "tff(e_rex_type, type, e_rex: $i).",
        "tff(b_dog_n_type, type, b_dog_n: $i > $o).",
        "tff(fact, axiom, (! [Vx: $i] : ($greater(i_Count(Vx), 0) => (~ b_on_p(Vx, e_rex))))).",
        "tff(goal, conjecture, (? [Vx: $i] : (b_dog_n(e_rex) | $false))).",
    ]


def test_ccg2lambdas_formulas_are_judged():
    premise = "exists x.(_poodle(x) & True & exists e.(_run(e) & (Subj(e) = x) & AccI(e,_rain(x))))"
    logic = Logic()
    for hypothesis, label in [
        ("exists x.(_dog(x) & exists e.(_run(e) & (Subj(e) = x)))", "entailment"),
        ("-exists x.(_dog(x) & True)", "contradiction"),
        ("exists x._rain(x)", "neutral"),
    ]:
        assert logic.judge([parse(premise)], parse(hypothesis)).label == label
