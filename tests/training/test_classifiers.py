import numpy as np
import pytest
from scipy.stats import binom

from denota.rte.classifier.text import NEGATION
from training.classifiers import table


def test_the_table_finds_nothing_in_noise_that_could_be_memorised():
    random = np.random.default_rng(0)
    gold, states = np.arange(330) % 3, random.normal(size=(330, 400))
    parts = table.splits(gold, 300, runs=1)
    scores, text = (
        table.head_scores(states, gold, parts),
        {row: {NEGATION: 0.0} for row in range(330)},
    )
    result = table.evaluate(text, scores, gold, gold, parts, calibrate=False)
    assert result.right.mean() == pytest.approx(1 / 3, abs=0.1)


def test_no_sentence_is_on_both_sides_of_a_split_by_family():
    texts = [(f"Dog {n // 3} runs {n % 3}", f"dog {n // 3} runs {n % 3 + 1}.") for n in range(60)]
    families = table.families(texts)
    assert np.bincount(families).tolist() == [3] * 20
    for fit, held in table.splits(np.arange(66) % 3, 60, 1, families)[:-1]:
        assert {*(fit // 3)}.isdisjoint(held // 3)


def test_trial_is_set_beside_the_binomial_spread_of_train():
    result = table.Result((np.arange(1000) < 900).reshape(1, -1), np.arange(100) < 85)
    *_, spread, trial, as_low = table.transfer("", result, result).strip("| %").split(" | ")
    assert [float(end) for end in spread.split(" to ")] == pytest.approx([84, 95.5], abs=1)
    assert float(trial) == 85
    assert float(as_low) == pytest.approx(100 * binom.cdf(85, 100, 0.9), abs=1.5)
