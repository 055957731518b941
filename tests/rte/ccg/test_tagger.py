import numpy as np
import torch

from denota.rte.ccg import tagger
from denota.rte.ccg.tokens import read_words
from training.supertagger.examples import Example
from training.supertagger.network import Network, encode


def test_numpy_runs_the_network_as_torch_does(tmp_path):
    torch.manual_seed(0)
    vectors, vocabulary, tags = tagger.Vectors(), ["", "a", "dog"], list("wxyz")
    network = Network(3, 4, vectors).half().float().eval()
    header = {"format": tagger.FORMAT, "tags": tags, "words": vocabulary}
    np.savez(tmp_path / "t.npz", allowed=np.ones((3, 4), bool), **header, **network.arrays())
    words = read_words('A "dog" barks at Zorblax')
    (one,) = encode([Example(words, [""] * 5, [-1] * 5)], vocabulary, tags, vectors)
    expected = network(torch.tensor(one.ids[None]), torch.tensor(one.rest[None]))
    found = tagger.Tagger(tmp_path / "t.npz").scores(words)
    for ours, theirs in zip(found, expected, strict=True):
        np.testing.assert_allclose(ours, theirs[0].log_softmax(-1).detach(), atol=1e-3, rtol=1e-5)


def test_the_second_stage_starts_from_the_stored_network():
    torch.manual_seed(0)
    vectors = tagger.Vectors()
    arrays, second = Network(3, 4, vectors).arrays(), Network(3, 4, vectors)
    second.load(arrays)
    np.testing.assert_equal(second.arrays(), arrays)
