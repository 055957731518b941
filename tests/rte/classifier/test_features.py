import pytest

from denota.rte import entail
from denota.rte.classifier.reading import read
from denota.rte.classifier.text import paper_features
from denota.rte.classifier.visual import visual_features
from denota.rte.grounding.similarity import Scores


def reading(premise, hypothesis):
    return read(entail([premise], hypothesis))


def test_only_phrases_with_a_new_word_need_photos():
    found = reading("A small dog is chasing a ball.", "A dog is chasing a cat.").contrasts
    assert [pair.hypothesis.text for pair in found] == ["cat"]


@pytest.mark.parametrize(
    ("hypothesis", "feature"),
    [
        ("No man is pushing a big cart.", "negation differs"),
        ("A red cart is pushed by a man.", "passive against active"),
        ("A man is painting a big cart.", "verbs differ"),
        ("A man is moving a red cart.", "verbs are related"),
        ("A man is pushing a small cart.", "antonyms in a pair"),
        ("A lady is pushing a big cart.", "genders differ"),
        ("A green man is pushing a cart.", "a variable did not unify"),
        ("A big cart is pushing a man.", "a role did not unify"),
    ],
)
def test_each_text_feature_marks_its_own_case(hypothesis, feature):
    premise = "A man is pushing a big green cart."
    assert paper_features(reading(premise, hypothesis))[feature] == 1
    assert paper_features(reading(premise, "A man is pushing a red cart."))[feature] == 0


def test_visual_features_come_from_the_pairs_with_the_highest_and_lowest_max_mean():
    def scores(max_mean, mean):
        return Scores(max_mean=max_mean, mean=mean, max=1, min=0, inclusion=None)

    features = visual_features([scores(0.5, 0.4), None, scores(0.9, 0.1), scores(0.3, 0.2)])
    assert len(features) == 8
    assert features["mean of the most alike photos"] == 0.1
    assert features["mean of the least alike photos"] == 0.2
    assert visual_features([None]) == {}
