import numpy as np
import pytest

from denota.rte.classifier.findings import CONVERSE
from denota.rte.classifier.linear import HEAD_SCORES, as_matrix
from denota.rte.classifier.text import NEGATION
from denota.rte.problem import LABELS
from training.classifiers import general, table


def test_the_table_finds_nothing_in_noise_that_could_be_memorised():
    gold, states = np.arange(300) % 3, np.random.default_rng(0).normal(size=(300, 400))
    parts, text = table.splits(gold, runs=1), {row: {NEGATION: 0.0} for row in range(300)}
    result = table.evaluate(text, table.head_scores(states, gold, parts), gold, gold, parts)
    assert result.right.mean() == pytest.approx(1 / 3, abs=0.1)


def test_the_default_keeps_the_networks_labels_and_gives_a_finding_its_share():
    logits = np.random.default_rng(0).normal(size=(90, 3))
    rows = [dict(zip(HEAD_SCORES, row, strict=True)) for row in logits] + [{CONVERSE: 1}] * 7
    model = general.fit(rows, [*LABELS * 30, "entailment", *["neutral"] * 6]).model
    found = model.probabilities(as_matrix(rows, model.features))
    assert found[:90].argmax(axis=1).tolist() == logits.argmax(axis=1).tolist()
    assert found[-1] == pytest.approx(np.array([2, 1, 10]) / 13, abs=1e-5)
