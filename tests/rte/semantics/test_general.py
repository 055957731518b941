import pytest

from denota.rte import Problem
from denota.rte.ccg.derivation import Derivation, Token, branch, numbered
from denota.rte.logic.engine import Logic


def leaf(word, category, pos):
    return Derivation(category, "lex", 0, 0, token=Token(word, word, pos))


def name(word):
    return branch("NP", "unary", leaf(word, "N", "NNP"))


def sentence(phrase):
    return ((0.0, numbered(branch("S[dcl]", "ba", name("tom"), phrase))),)


VP = r"S[dcl]\NP"
PLAIN = branch(VP, "fa", leaf("see", f"({VP})/NP", "VBD"), name("ann"))
ODD_VERB = branch(
    f"({VP})/NP", "fa", leaf("see", f"(({VP})/NP)/NUM", "VBD"), leaf("2", "NUM", "CD")
)
ODD_LINK = branch(
    r"(S\NP)\(S\NP)", "fa", leaf("modulo", r"((S\NP)\(S\NP))/NUM", "IN"), leaf("2", "NUM", "CD")
)


@pytest.mark.parametrize(
    "phrase",
    [
        branch(VP, "fa", ODD_VERB, name("ann")),
        branch(VP, "ba", PLAIN, ODD_LINK),
        branch(VP, "ba", PLAIN, branch(r"(S\NP)\(S\NP)", "unary", leaf("2", "NUM", "CD"))),
    ],
)
def test_a_category_with_no_template_follows_only_from_itself(phrase):
    problem = Problem.of("a", "b")
    answer, _ = Logic().examine(problem, [sentence(phrase), sentence(PLAIN)])
    assert answer.decided_by == "no_proof"
    assert ", tom)" in answer.premises[0].formula
    assert ", ann)" in answer.premises[0].formula
    assert Logic().examine(problem, [sentence(phrase)] * 2)[0].label == "entailment"
