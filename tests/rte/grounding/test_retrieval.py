import numpy as np
import pytest

from denota.core.space import unit_rows
from denota.rte.grounding.retrieval import CaptionIndex


def test_a_phrase_gets_ten_different_photos_however_many_captions_match():
    vectors = unit_rows(np.column_stack([np.ones(60), np.arange(60)]).astype(np.float32))
    index = CaptionIndex(["a dog"] * 30 + ["a cat"] * 30, np.arange(60) // 2, vectors)
    matches = index.search("dogs", np.array([0, 1], np.float32))
    assert [match.photo for match in matches] == list(range(14, 4, -1))


@pytest.mark.parametrize(
    ("phrase", "found"),
    [
        ("an animal", [0, 1]),
        ("vehicles", [2]),
        ("a musical instrument", [3]),
        ("a cat", []),
        ("a poodle", []),
        ("a striped animal", []),
    ],
)
def test_a_noun_finds_its_kinds_but_not_its_sisters_or_what_is_above_it(phrase, found):
    captions = [
        "Two horses.",
        "A dog runs.",
        "A truck.",
        "A man with a guitar.",
        "A hot dog stand.",
    ]
    cosines = np.array([[0.45], [0.4], [0.4], [0.4], [0.1]], np.float32)
    matches = CaptionIndex(captions, range(5), cosines).search(phrase, np.ones(1, np.float32))
    assert [match.photo for match in matches] == found
