import re
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from denota.rte.ccg2lambda.documents import make_safe, predicate_name, read_formula, read_sentence
from denota.rte.ccg2lambda.proofs import read_proof
from denota.rte.logic.engine import Logic
from denota.rte.semantics.notation import parse

DANCES = "exists x.(_man(x) & True & exists e.(_dance(e) & (Subj(e) = x) & True))"


@given(st.text("aZ9_ .,-*()'\"\\;:=&|$`\n\x00éß犬"))
def test_no_lemma_can_carry_code_into_a_formula_or_a_coq_script(lemma):
    assert re.fullmatch(r"[a-z0-9.,-][a-z0-9.,_-]*", predicate_name(lemma))


def test_lemmas_stay_readable_and_distinct():
    lemmas = ["Dog", "in front of", "t-shirt", "café", "cafè", "_dog"]
    names = ["dog", "in_front_of", "t-shirt", "cafue9", "cafue8", "u5fdog"]
    assert list(map(predicate_name, lemmas)) == names


def test_a_token_without_a_lemma_is_made_safe_too():
    sentence = make_safe(fromstring('<sentence><token surf="a(b" base="*"/></sentence>'))
    assert sentence[0].get("base") == "au28b"


def test_every_way_of_saying_true_is_read_as_true():
    found = read_formula("exists e.(TrueP & (Subj(e) = Subj(e)) & _run(e))")
    assert found == parse("exists e.(True & True & _run(e))")


@pytest.mark.parametrize("text", [r"\K._run(K)", r"exists x.(_man(x) & \y._run(y))", "_dog", "(a"])
def test_what_a_missing_template_leaves_is_no_formula(text):
    assert read_formula(text) is None


def test_a_role_that_it_writes_as_a_function_is_told_from_another():
    premise = read_formula(DANCES)
    for role, label in [("Subj", "entailment"), ("Acc", "neutral")]:
        hypothesis = read_formula(DANCES.replace("Subj", role).replace("_man", "_person"))
        assert Logic().judge([premise], hypothesis).label == label


def test_the_denial_of_its_formula_is_a_contradiction():
    denial = read_formula(f"-{DANCES[:-1]} & exists e.((Subj(e) = Subj(e)) & True))")
    assert Logic().judge([read_formula(DANCES)], denial).label == "contradiction"


def sentence(semantics):
    return fromstring(f"""
    <sentence><tokens><token id="t" surf="dogs" base="dog"/></tokens>
      <ccg root="a"><span id="a" category="NP" rule="lex" child="b"/>
        <span id="b" category="N" terminal="t"/></ccg>{semantics}</sentence>""")


def test_each_node_gets_its_own_formula():
    spans = r'<span id="a" sem="exists x._dog(x)"/><span id="b" sem="\x._dog(x)"/>'
    read = read_sentence("Dogs", sentence(f'<semantics status="success">{spans}</semantics>'))
    assert read.formula == "exists x._dog(x)"
    assert read.derivation.children[0].formula == r"\x._dog(x)"


def test_a_failed_composition_keeps_its_derivation():
    read = read_sentence("Dogs", sentence('<semantics status="failed"/>'))
    assert (read.derivation.text, read.formula) == ("dogs", None)


def proof(result, theorems):
    return fromstring(f"""<proof status="success" inference_result="{result}"><theorems>
        <premises><premise>{DANCES.replace("&", "&amp;")}</premise></premises>
        {theorems}</theorems></proof>""")


def test_axioms_come_from_the_attempt_that_succeeded():
    theorems = """<theorem inference_result="unknown"><coq_script>
Axiom ax_hypernym_man_adult : forall x, _man x -> _adult x.
</coq_script></theorem><theorem inference_result="no"><coq_script>
Axiom ax_antonym_man_woman : forall x, _man x -> _woman x -> False.
</coq_script></theorem>"""
    fields = read_proof(proof("no", theorems))
    assert (fields["label"], fields["decided_by"]) == ("contradiction", "proof")
    (axiom,) = fields["axioms"]
    assert (axiom.formula, axiom.relation) == ("all x.(_man(x) -> -_woman(x))", "antonym")


def test_open_goals_become_the_unmatched_parts():
    lines = ["_sing x0", "_man (Acc x0)", "_in x0 ?z", "Acc x0 = x", "True"]
    goals = "".join(f'<subgoal line="{line}"/>' for line in lines)
    theorem = f'<theorem is_negated="False"><failure_log>{goals}</failure_log></theorem>'
    found = read_proof(proof("unknown", theorem))["unmatched"]
    assert [(part.predicate, part.kind, part.reason) for part in found] == [
        ("sing", "content", "absent"),
        ("man", "content", "arguments"),
        ("in", "role", "absent"),
        ("Acc", "role", "absent"),
    ]


def test_a_time_out_and_an_error_are_not_passed_off_as_a_finished_search():
    assert read_proof(fromstring('<proof status="timedout"/>')) == {"decided_by": "timeout"}
    assert "error" in read_proof(fromstring('<proof status="failed"/>'))["notes"][0]
