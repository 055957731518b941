import numpy as np
import pytest
from sklearn import linear_model
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from denota.rte.classifier import linear
from denota.rte.classifier.linear import Logistic, Ridge
from denota.rte.classifier.text import NEGATION

NAMES = [NEGATION, "likeness"]


def sample(count, seed):
    """Likeness speaks for entailment, or under negation for contradiction."""
    random = np.random.default_rng(seed)
    negated, likeness = random.integers(2, size=count), random.normal(size=count)
    chance = 1 / (1 + np.exp(-2 * likeness))
    gold = np.where(random.random(count) < chance, negated, 2)
    return np.column_stack([negated, likeness]), gold, chance


def test_probabilities_match_those_that_made_the_data():
    values, gold, _ = sample(4000, 0)
    model = Logistic.model_validate_json(Logistic.fit(values, NAMES, gold).model_dump_json())
    values, _, chance = sample(200, 1)
    found = model.probabilities(values)[np.arange(200), values[:, 0].astype(int)]
    np.testing.assert_allclose(found, chance, atol=0.06)


def test_a_missing_feature_counts_for_nothing():
    values, gold, _ = sample(300, 0)
    values[::3, 1] = np.nan
    model = Logistic.fit(values, NAMES, gold)
    assert not model.contributions(values)[::3, :, 1].any()
    assert model.contributions(values)[1::3, :, 1].all()


def test_the_heads_scores_equal_scikit_learns_refits_without_each_pair(monkeypatch):
    monkeypatch.setattr(linear, "RIDGE_PENALTIES", (0.5,))
    random = np.random.default_rng(0)
    states, gold = random.normal(3, size=(30, 8)), random.integers(3, size=30)
    head, unseen = Ridge.fit(states, gold)
    peer, targets = linear_model.Ridge(0.5 * states.var(axis=0).sum()), np.eye(3)[gold]
    refitted = cross_val_predict(peer, states, targets, cv=LeaveOneOut())
    assert unseen == pytest.approx(refitted, abs=1e-5)
    assert head.scores(states) == pytest.approx(peer.fit(states, targets).predict(states), abs=1e-5)
