import pytest
from scipy.stats import binomtest

from denota.rte.answer import Answer, Sentence
from denota.rte.evaluation import score, share


def test_intervals_are_wilsons():
    expected = binomtest(41, 50).proportion_ci(method="wilson")
    assert (share(41, 50).low, share(41, 50).high) == pytest.approx(tuple(expected))
    assert share(0, 0).value is None


def test_precision_and_recall_leave_out_neutral():
    names = {"e": "entailment", "c": "contradiction", "n": "neutral"}
    text = Sentence(text="x")
    found = score(
        (
            names[gold],
            Answer(
                label=names[label],
                decided_by="proof",
                engine="logic",
                premises=(text,),
                hypothesis=text,
            ),
        )
        for gold, label in ["ee", "ee", "en", "en", "cc", "ce", "nn", "nc"]
    )
    assert [s.value for s in (found.accuracy, found.precision, found.recall)] == [
        4 / 8,
        3 / 5,
        3 / 6,
    ]
    assert found.confusion["contradiction"] == {"entailment": 1, "contradiction": 1, "neutral": 0}
