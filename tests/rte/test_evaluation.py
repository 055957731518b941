import numpy as np
import pytest
from scipy.stats import binom, binomtest, bootstrap

from denota.core.errors import InputError
from denota.rte import evaluate
from denota.rte.answer import Answer, Sentence
from denota.rte.evaluation import difference, score, share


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


def test_a_difference_counts_only_the_pairs_on_which_two_engines_part():
    first = [True] * 30 + [False] * 10 + [True] * 160
    second = [False] * 30 + [True] * 10 + [True] * 160
    found = difference("a", "b", {"a": first, "b": second})
    assert (found.gained, found.lost, found.value) == (30, 10, 0.1)
    assert found.p == pytest.approx(2 * binom.cdf(10, 40, 0.5))
    resampled = bootstrap([np.subtract(first, second, dtype=int)], np.mean, rng=0)
    assert (found.low, found.high) == pytest.approx(tuple(resampled.confidence_interval), abs=0.01)
    same = difference("a", "b", {"a": first, "b": first})
    assert (same.value, same.p, same.low) == (0, 1, -same.high)


def test_two_way_labels_are_scored_two_ways(tmp_path):
    (tmp_path / "pairs.csv").write_text(
        "premise,hypothesis,label\n"
        "A poodle is running.,A dog is running.,1\n"
        "A dog is running.,No dog is running.,0\n"
        "A dog is running.,A cat is running.,0\n"
        "A dog is running.,A dog is moving fast.,1\n"
    )
    with pytest.raises(InputError, match="labels"):
        evaluate(tmp_path / "pairs.csv")
    found = evaluate(tmp_path / "pairs.csv", labels="not_entailment,entailment").engines["logic"]
    assert [(s.right, s.n) for s in (found.accuracy, found.precision, found.recall)] == [
        (3, 4),
        (1, 1),
        (1, 2),
    ]
    assert found.confusion["not_entailment"] == {"entailment": 0, "not_entailment": 2}
