import numpy as np
import pytest
import torch
from scipy import stats

from denota.analysis import concatenate, mmskip, ridge_fusion
from denota.analysis.fusion.kernel import visual_step
from denota.core import Space
from denota.core.errors import InputError
from denota.core.space import unit_rows

WORDS = [f"t{topic}w{word}" for topic in range(10) for word in range(8)]
SMALL = {"dims": 20, "min_count": 1, "epochs": 5}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Each sentence keeps to one of ten topics."""
    rng, path = np.random.default_rng(0), tmp_path_factory.mktemp("corpus") / "corpus.txt"
    lines = (
        " ".join(f"t{t}w{w}" for w in rng.integers(8, size=10)) for t in rng.integers(10, size=4000)
    )
    path.write_text("\n".join(lines))
    return path


@pytest.fixture
def pictures():
    """The looks of a word depend on its number, and not on its topic."""
    rng = np.random.default_rng(0)
    return Space(
        "looks", WORDS, np.tile(rng.normal(size=(8, 30)), (10, 1)) + rng.normal(0, 0.1, (80, 30))
    )


def mean_cosine(space, alike):
    units = unit_rows(space.take(WORDS))
    return (units @ units.T)[[[a != b and alike(a, b) for a in WORDS] for b in WORDS]].mean()


def test_concatenation_joins_by_key_and_weighs_unit_vectors(toy):
    _, good, noise = toy
    fused = concatenate([good, Space("part", noise.keys[:9:-1], noise.vectors[:9:-1])], [1, 3])
    assert set(fused.keys) == set(good.keys[10:])
    np.testing.assert_allclose(
        fused["w20"], np.r_[unit_rows(good["w20"]), 3 * unit_rows(noise["w20"])], 1e-6
    )
    with pytest.raises(InputError, match="one for each"):
        concatenate([good, noise], [1])


def test_ridge_imagines_the_pictures_of_unseen_words():
    rng, words = np.random.default_rng(0), list(map(str, range(300)))
    text = unit_rows(rng.normal(size=(300, 10)))
    looks = text[:, :4] @ rng.normal(size=(4, 50))
    fused = ridge_fusion(Space("t", words, text), Space("v", words[:200], looks[:200]), dims=4)
    assert (len(fused), fused.dims) == (300, 14)
    np.testing.assert_allclose(fused.vectors[:, :10], text, atol=1e-6)
    imagined, true = fused.vectors[200:, 10:], unit_rows(looks[200:])
    assert stats.pearsonr((imagined @ imagined.T).ravel(), (true @ true.T).ravel()).statistic > 0.97


def test_the_visual_step_follows_the_gradient_of_the_margin_loss():
    rng = np.random.default_rng(0)
    visual, vector = (
        unit_rows(rng.normal(size=(9, 6)).astype("f4")),
        rng.normal(size=6).astype("f4"),
    )
    tensor = torch.tensor(vector, requires_grad=True)
    cosines = torch.cosine_similarity(tensor, torch.tensor(visual))
    losses = (0.3 - cosines[2] + cosines[3:]).relu()
    assert 0 < losses.count_nonzero() < 6
    losses.sum().backward()
    expected = vector - 0.1 * tensor.grad.numpy()
    visual_step(vector, visual, 2, np.arange(3, 9, dtype=np.int32), 0.3, 0.1)
    np.testing.assert_allclose(vector, expected, atol=1e-6)


def test_mmskip_learns_from_both_text_and_pictures(corpus, pictures):
    plain, seeing = (mmskip(corpus, pictures, visual_weight=w, threads=2, **SMALL) for w in (0, 1))
    for space in (plain, seeing):
        same_topic = mean_cosine(space, lambda a, b: a[1] == b[1])
        assert same_topic > mean_cosine(space, lambda a, b: a[1] != b[1]) + 0.3
    gaps = [
        mean_cosine(space, lambda a, b: a[3] == b[3])
        - mean_cosine(space, lambda a, b: a[3] != b[3] and a[1] != b[1])
        for space in (plain, seeing)
    ]
    assert abs(gaps[0]) < 0.02 < 0.1 < gaps[1]


def test_mmskip_repeats_on_one_thread_and_through_the_command(
    corpus, pictures, catalog, denota, monkeypatch
):
    monkeypatch.setenv("DENOTA_THREADS", "1")
    catalog.save(pictures)
    options = ["--dims", 20, "--min-count", 1, "--epochs", 5, "--corpus", corpus]
    denota("fuse", "looks", "--method", "mmskip", "--name", "mm", *options)
    np.testing.assert_array_equal(
        catalog.load("mm").vectors, mmskip(corpus, pictures, **SMALL).vectors
    )
    assert (
        "does not apply" in denota("fuse", "looks", "looks", "--name", "x", *options, code=2).stderr
    )
    with pytest.raises(InputError, match="Too few common words"):
        mmskip(corpus, pictures, min_count=10_000)


def test_weights_may_be_an_array(toy):
    fused = concatenate(toy[1:], np.array([1, 0.5]))
    assert np.linalg.norm(fused["w0"][12:]) == pytest.approx(0.5)


def test_mmskip_needs_two_dimensions(toy):
    with pytest.raises(InputError, match="dims"):
        mmskip("corpus.txt", toy[1], dims=1)
