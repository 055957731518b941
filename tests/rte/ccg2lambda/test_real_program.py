"""Against ccg2lambda itself, as the DENOTA_CCG2LAMBDA settings name it, with a working Coq."""

import os

import pytest

from denota.rte.ccg2lambda import Ccg2lambda, Ccg2lambdaSettings, candc, documents
from denota.rte.ccg2lambda.installation import Installation
from denota.rte.problem import Problem

pytestmark = [
    pytest.mark.ccg2lambda,
    pytest.mark.skipif("DENOTA_CCG2LAMBDA" not in os.environ, reason="DENOTA_CCG2LAMBDA is unset"),
]


@pytest.fixture(scope="module", params=["coq", "z3"])
def engine(request):
    return Ccg2lambda(Ccg2lambdaSettings(prover=request.param, parser="denota"))


def test_rewritten_derivations_suit_its_templates(engine):
    cases = {
        ("A man in a hat is playing a guitar.", "A guitar is being played by a man."): "entailment",
        ("There is no man dancing.", "A man is dancing."): "contradiction",
        ("A woman isn’t slicing an onion", "A WOMAN IS SLICING AN ONION!"): "contradiction",
        ("A man is singing and dancing.", "Someone is dancing."): "entailment",
        ("A dog is chasing a cat.", "A cat is chasing a dog."): "neutral",
        ("A man is visiting a café.", "A man is visiting a café."): "entailment",
    }
    answers = engine.answer_all([Problem((premise,), hypothesis) for premise, hypothesis in cases])
    assert [answer.label for answer in answers] == list(cases.values())


def test_an_answer_explains_itself(engine):
    premises = ("A poodle is sleeping.",)
    problems = [Problem(premises, "A dog is sleeping."), Problem(premises, "A poodle is eating.")]
    proved, unproved = engine.answer_all(problems)
    assert [axiom.words for axiom in proved.axioms] == [("poodle", "dog")]
    assert "_dog(x)" in proved.hypothesis.formula
    assert proved.hypothesis.derivation.text == "a dog is sleeping ."
    assert unproved.decided_by == "no_proof"
    assert "eat" in [part.predicate for part in unproved.unmatched]


def test_its_converter_reads_candc_and_a_skipped_sentence_shifts_no_other(tmp_path):
    """C&C can no longer be had, so a script replays a derivation in its format."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/candc").write_text(r"""#!/bin/sh
cat <<'END'
<?xml version="1.0" encoding="UTF-8"?>
<candc><ccg><rule type="rp" cat="S[dcl]"><rule type="ba" cat="S[dcl]">
<rule type="lex" cat="NP"><lf start="0" word="Dogs" lemma="dog" pos="NNS" cat="N"/></rule>
<lf start="1" word="bark" lemma="bark" pos="VBP" cat="S[dcl]\NP"/></rule>
<lf start="2" word="." lemma="." pos="." cat="."/></rule></ccg></candc>
END""")
    (tmp_path / "bin/candc").chmod(0o755)
    installation = Installation(Ccg2lambdaSettings())
    skipped, parsed = candc.parse(installation, str(tmp_path), ["Of of of", "Dogs\nbark!"])
    assert skipped is None
    composed = installation.compose(documents.collect([[parsed]]))
    assert "_bark(e)" in composed.find(".//semantics/span").get("sem")
