from denota.rte import Problem
from denota.rte.serving.backlog import LOOKAHEAD, Backlog


def test_a_reader_gets_the_problems_whose_sentences_it_has_read():
    backlog = Backlog()
    for premise, hypothesis in ["a1", "a2", "b3", "b4"]:
        backlog.add(Problem((premise,), hypothesis))
    assert [backlog.take(reader)[0].hypothesis for reader in (0, 1, 1, 1)] == ["1", "3", "4", "2"]


def test_no_problem_is_passed_over_for_ever():
    backlog, taken = Backlog(), []
    for premise in ("known", "stranger"):
        backlog.add(Problem((premise,), premise))
    for _ in range(LOOKAHEAD + 2):
        backlog.add(Problem(("known",), "known"))
        taken.append(backlog.take(0)[0].hypothesis)
    assert taken == ["known"] * (LOOKAHEAD + 1) + ["stranger"]
