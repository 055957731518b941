import numpy as np
import torch

from denota.rte.ccg import tagger
from denota.rte.ccg.features import features, suffix
from training.supertagger.__main__ import Network


def test_numpy_runs_the_network_as_torch_does(tmp_path):
    torch.manual_seed(0)
    network, words = Network(3, 4).half().float(), ["a", "dog", "barks"]
    header = {"format": 1, "tags": list("wxyz"), "words": ["", "a", "dog"]}
    np.savez(tmp_path / "t.npz", allowed=np.ones((3, 4), bool), **header, **network.arrays())
    inputs = [[1, 2, 0]], [list(map(suffix, words))], features(words)[None]
    expected = network(*map(torch.tensor, inputs))[0].log_softmax(-1).detach()
    np.testing.assert_allclose(tagger.Tagger(tmp_path / "t.npz").scores(words), expected, atol=1e-3)
