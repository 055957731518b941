import numpy as np
import pytest
import torch

from denota.rte.ccg import category, tagger
from denota.rte.ccg.features import features, suffix
from denota.rte.ccg.numerals import whole_number
from denota.rte.ccg.parser import parse
from denota.rte.ccg.tokens import tokenize
from training.supertagger.__main__ import Network


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She can't; they've gone!", "she|can|not|;|they|have|gone"),
        ("Mr. Jones' dogs (two) won't.", "mr|jones|'s|dogs|,|two|,|will|not"),
        ("At most twenty one paid $3,000.", "at most|twenty one|paid|3,000|dollars"),
        ("He looked at most dogs.", "he|looked|at|most|dogs"),
        ("It's a 'fake' T-shirt in front of us", "it|is|a|fake|t-shirt|in front of|us"),
    ],
)
def test_tokens(text, expected):
    assert tokenize(text) == expected.split("|")


def test_numerals():
    texts = ["two hundred fifty", "twenty-one", "a dozen", "3 million", "1,200", "two three", "3.5"]
    assert list(map(whole_number, texts)) == [250, 21, 12, 3_000_000, 1200, None, None]


def test_lemmas():
    tree = parse("The older women were hoping to feed the hopping mice")[0]
    lemmas = " ".join(token.lemma for token in tree.tokens())
    assert lemmas == "the old woman be hope to feed the hop mouse"


def test_an_object_relative_takes_type_raising_and_composition():
    tree = parse("The cat that the dog has chased is sleeping")[0]
    clause = next(node for node in tree.nodes() if node.category == "S[dcl]/NP")
    assert (clause.text, clause.rule) == ("the dog has chased", "fc")
    assert [child.rule for child in clause.children] == ["tr", "fc"]


def test_both_attachments_are_among_the_best():
    trees = parse("A man is watching a woman with a telescope")
    found = {leaf.category for tree in trees for leaf in tree.leaves() if leaf.text == "with"}
    assert found == {r"(N\N)/NP", r"((S\NP)\(S\NP))/NP"}


def test_slashes_associate_to_the_left():
    assert category.parse(r"(S[dcl]\NP/NP)") == r"(S[dcl]\NP)/NP"


def test_numpy_runs_the_network_as_torch_does(tmp_path):
    torch.manual_seed(0)
    network, words = Network(3, 4).half().float(), ["a", "dog", "barks"]
    header = {"format": 1, "tags": list("wxyz"), "words": ["", "a", "dog"]}
    np.savez(tmp_path / "t.npz", allowed=np.ones((3, 4), bool), **header, **network.arrays())
    inputs = [[1, 2, 0]], [list(map(suffix, words))], features(words)[None]
    expected = network(*map(torch.tensor, inputs))[0].log_softmax(-1).detach()
    np.testing.assert_allclose(tagger.Tagger(tmp_path / "t.npz").scores(words), expected, atol=1e-3)
