import pytest

from denota.rte.lexicon.senses import relation


@pytest.mark.parametrize(
    ("first", "second", "part", "expected"),
    [
        ("sofa", "couch", "n", "synonym"),
        ("poodle", "animal", "n", "hypernym"),
        ("animal", "poodle", "n", "hyponym"),
        ("kitten", "cat", "n", "hypernym"),
        ("guitar", "instrument", "n", "hypernym"),
        ("tiny", "large", "a", "antonym"),
        ("snore", "sleep", "v", "entailment"),
        ("dancer", "dance", "n", "derivation"),
        # WordNet links each of these through a rare sense.
        ("dog", "person", "n", None),
        ("cat", "guy", "n", None),
        ("chicken", "coward", "n", None),
    ],
)
def test_relations(first, second, part, expected):
    assert relation(first, second, part) == expected
