import pytest

from denota.rte.lexicon.senses import link, relation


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


@pytest.mark.parametrize(
    ("first", "second", "proved"),
    [
        ("heron", "bird", True),
        ("crane", "bird", False),
        ("cat", "animal", True),
        ("mouse", "animal", False),
    ],
)
def test_a_proof_takes_no_link_that_a_rival_sense_puts_in_doubt(first, second, proved):
    assert relation(first, second, "n") == "hypernym"
    assert (link(first, "n", second, "n") == "hypernym") == proved
