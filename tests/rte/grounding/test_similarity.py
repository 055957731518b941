import numpy as np
import pytest
from scipy.spatial.distance import cdist

from denota.core.space import unit_rows
from denota.rte.grounding.photos import Setup
from denota.rte.grounding.similarity import fitted_threshold, inclusion, score


def at_angles(*degrees):
    return np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def test_the_four_scores_summarise_scipys_cosines():
    first, second = np.random.default_rng(0).normal(size=(2, 7, 5))
    cosines = 1 - cdist(first, second[:4], "cosine")
    found = score(unit_rows(first), unit_rows(second[:4]))
    assert found.max_mean == pytest.approx(np.mean([max(column) for column in cosines.T]))
    expected = cosines.mean(), cosines.max(), cosines.min()
    assert (found.mean, found.max, found.min) == pytest.approx(expected)


def test_max_mean_asks_whether_the_hypothesis_is_covered():
    both, one = at_angles(0, 90), at_angles(0)
    assert score(both, one).max_mean == pytest.approx(1)
    assert score(one, both).max_mean == pytest.approx(0.5)


def test_a_wide_concept_includes_a_narrow_one_and_not_the_reverse():
    weapons, swords = at_angles(0, 30, 60, 90), at_angles(29, 31, 32)
    assert inclusion(swords, weapons) == 1
    assert inclusion(weapons, swords) == 0.25


def test_too_few_photos_give_missing_values():
    assert score(at_angles(), at_angles(0)) is None
    assert score(at_angles(0, 5), at_angles(0)).inclusion is None


def test_a_threshold_holds_only_for_the_kind_of_pool_that_it_was_fitted_to():
    usual = Setup(
        encoder="timm/resnet50.a1_in1k",
        retrieval="captions",
        text_model="sentence-transformers/all-MiniLM-L6-v2",
    )
    assert 0 < fitted_threshold(usual) < 1
    for other in ({"encoder": "dinov2"}, {"retrieval": "openverse"}, {"text_model": "e5"}):
        assert fitted_threshold(usual.model_copy(update=other)) is None
