from denota.rte import entail
from denota.rte.classifier.reading import read


def paired(premise, hypothesis):
    return [(a.text, b.text) for a, b in read(entail([premise], hypothesis)).pairs]


def test_the_papers_example_pairs_the_grass_with_the_field():
    assert paired(
        "Some men walk in the tall and green grass.", "Some people walk in the field."
    ) == [
        ("men", "people"),
        ("walk", "walk"),
        ("tall and green grass", "field"),
    ]


def test_a_passive_is_paired_by_role_and_not_by_position():
    assert paired("A chef is slicing an onion.", "A carrot is being cut by a girl.") == [
        ("onion", "carrot"),
        ("slicing onion", "cut carrot"),
        ("chef", "girl"),
    ]


def test_a_phrase_with_no_counterpart_stays_unpaired():
    assert paired("A dog is sleeping.", "A cat is sleeping on a sofa.") == [
        ("dog", "cat"),
        ("sleeping", "sleeping"),
    ]
