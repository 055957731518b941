import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from scipy.io import savemat
from scipy.spatial.distance import pdist, squareform

from denota.analysis import Subjects, read_subjects, rsa
from denota.analysis.geometry.ceiling import noise_ceiling
from denota.core import Space
from denota.core.errors import InputError
from tests.support.media import SMALL_MODEL

# From rsatoolbox 0.3.2, by benchmarks/analysis_ceiling.py.
CEILINGS = {
    "spearman": (0.372313, 0.665721),
    "pearson": (0.394410, 0.680413),
    "kendall": (0.253944, 0.476654),
}
ITEMS = [f"i{n}" for n in range(12)]


@pytest.fixture
def points():
    return np.random.default_rng(0).normal(size=(12, 5))


@pytest.fixture
def triangles(points):
    return np.array(
        [pdist(points + noise) for noise in np.random.default_rng(1).normal(0, 0.5, (3, 12, 5))]
    )


@pytest.mark.parametrize("method", CEILINGS)
def test_the_ceiling_of_human_it_is_rsatoolboxs(data, method):
    it = read_subjects(data / "lexical/kriegeskorte92/92_brainRDMs.mat", list(map(str, range(92))))
    assert it.names == ["hIT | BE", "hIT | KO", "hIT | SN", "hIT | TI"]
    assert noise_ceiling(it.matrices, 92, method) == pytest.approx(CEILINGS[method], abs=1e-6)


def test_items_are_joined_by_key_and_subjects_are_averaged(points, triangles):
    space = Space("s", ITEMS[:0:-1], points[:0:-1])
    result = rsa(space, Subjects.from_array(triangles, ITEMS), distance="euclidean", bootstrap=50)
    kept = [squareform(squareform(triangle)[1:, 1:]) for triangle in triangles]
    expected = [stats.spearmanr(pdist(points[1:]), one).statistic for one in kept]
    assert [row.r for row in result.subjects] == pytest.approx(expected)
    assert (result.results[0].n, result.results[0].r) == pytest.approx((11, np.mean(expected)))
    assert result.ceilings[0].lower < result.ceilings[0].upper
    assert [one.word for one in result.dropped] == ["i0"]


def test_every_usual_layout_gives_the_same_matrices(triangles, tmp_path):
    squares = np.array([squareform(triangle) for triangle in triangles])
    for layout in (triangles, triangles.T, squares, squares.T):
        np.save(tmp_path / "a.npy", layout)
        savemat(tmp_path / "a.mat", {"rdms": layout})
        for name in ("a.npy", "a.mat"):
            np.testing.assert_array_equal(read_subjects(tmp_path / name, ITEMS).matrices, triangles)


def test_bad_matrices_are_refused_with_their_cause(triangles, tmp_path):
    square = squareform(triangles[0])
    for array, message in [
        (square[1:, 1:], "suits 11 items, but 12"),
        (np.triu(square), "not symmetric"),
        (10 - square, "similarities"),
        (np.ones(66), "constant"),
        (triangles * [[1], [np.nan], [1]], "subject 2.*not finite"),
    ]:
        with pytest.raises(InputError, match=message):
            Subjects.from_array(array, ITEMS)
    savemat(tmp_path / "two.mat", {"v1": square, "it": square})
    with pytest.raises(InputError, match="which variable"):
        read_subjects(tmp_path / "two.mat", ITEMS)
    assert len(read_subjects(tmp_path / "two.mat", ITEMS, "it").matrices) == 1
    np.save(tmp_path / "objects.npy", np.array([{}]))
    with pytest.raises(InputError, match="not a readable"):
        read_subjects(tmp_path / "objects.npy", ITEMS)


def test_the_92_images_go_from_pixels_to_human_it(denota, data, tmp_path):
    folder = data / "lexical/kriegeskorte92"
    script = Path(__file__).parents[2] / "examples/inferior_temporal/unpack.py"
    supplement = folder / "Kriegeskorte_Neuron2008_supplementalData.mat"
    subprocess.run([sys.executable, script, supplement, tmp_path], check=True)
    denota(
        "embed",
        "images",
        "--name",
        "it",
        "--model",
        SMALL_MODEL,
        "--layer",
        "layer1",
        "--layer",
        "layer4",
    )
    target = ["--rdms", folder / "92_brainRDMs.mat", "--items", "items.txt"]
    found = denota("rsa", "it.layer1", "it.layer4", *target, "--bootstrap", 100, "--json").json
    ceiling = found["ceilings"][0]
    assert (ceiling["lower"], ceiling["upper"]) == pytest.approx(CEILINGS["spearman"], abs=1e-6)
    assert [row["n"] for row in found["results"]] == [92, 92]
    assert 0 < found["results"][1]["low"] < found["results"][1]["r"] < ceiling["upper"]
