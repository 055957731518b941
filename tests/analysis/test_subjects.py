import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.io import loadmat, savemat
from scipy.spatial.distance import pdist, squareform

from denota.analysis import Subjects, read_rdms, read_responses, read_subjects, rsa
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
        (square + np.triu(square), "not symmetric"),
        (10 - square, "similarities"),
        (np.ones(66), "constant"),
        (triangles * [[1], [np.nan], [1]], "subject 2: every pair is missing"),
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
    target += ["--inference", "items"]  # Four subjects are too few to speak for others.
    found = denota("rsa", "it.layer1", "it.layer4", *target, "--bootstrap", 100, "--json").json
    ceiling = found["ceilings"][0]
    assert (ceiling["lower"], ceiling["upper"]) == pytest.approx(CEILINGS["spearman"], abs=1e-6)
    assert [row["n"] for row in found["results"]] == [92, 92]
    assert 0 < found["results"][1]["low"] < found["results"][1]["r"] < ceiling["upper"]


@pytest.mark.parametrize(
    ("name", "r"),
    [
        *((name, 0.809) for name in ("lower0.npy", "n2b.npz", "cell.mat", "sess.npy")),
        ("rdm.csv", 0.755),
    ],
)
def test_the_files_of_other_tools_are_read(data, name, r):
    folder = data / "faults/rdms"
    found = rsa(folder / "space.csv", read_rdms(folder / name, folder / "items.txt"), bootstrap=0)
    assert [row.r for row in found.results] == pytest.approx([r], abs=6e-4)


@pytest.mark.parametrize("method", ["spearman", "pearson"])
def test_a_missing_pair_is_left_out_for_its_subject_alone(points, triangles, method):
    triangles[1, [3, 40]] = np.nan
    options = {"distance": "euclidean", "method": method, "bootstrap": 50, "permutations": 99}
    result = rsa(Space("s", ITEMS, points), Subjects.from_array(triangles, ITEMS), **options)
    test, model = getattr(stats, f"{method}r"), pdist(points.astype(np.float32))
    expected = [test(model[np.isfinite(one)], one[np.isfinite(one)])[0] for one in triangles]
    assert [row.r for row in result.subjects] == pytest.approx(expected)
    assert result.results[0].p < 0.05
    assert 0 < result.ceilings[0].lower < result.ceilings[0].upper < 1
    assert "2 missing pairs" in result.methods


def test_a_table_is_read_however_it_was_saved(triangles, tmp_path):
    square, file = squareform(triangles[0]), tmp_path / "m.csv"
    frame, upper = pd.DataFrame(square, ITEMS, ITEMS), np.triu(np.ones((12, 12), bool), 1)
    bare = {"header": False, "index": False}
    texts = [
        frame.to_csv(),
        "Dissimilarities\n\n" + frame.rename_axis("item").to_csv(sep=";", decimal=","),
        frame.iloc[::-1].to_csv(sep="\t"),
        frame.to_csv(index=False),
        frame.to_csv(header=False),
        frame.to_csv().removeprefix(","),
        frame.where(upper).to_csv(),
        frame.where(upper.T).to_csv(),
        frame.where(upper.T).iloc[1:, :-1].to_csv(),
        frame.where(upper).iloc[:-1, 1:].to_csv(),
        frame.assign(i11=np.nan).to_csv(),
        frame.where(~upper).to_csv(**bare),
        frame.where(upper.T).to_csv(**bare),
        frame.where(upper).to_csv(**bare),
        frame.to_csv(sep=" ", **bare),
        pd.DataFrame(square).to_csv(),
        pd.DataFrame(square).to_csv(index=False),
    ]
    for text in texts:
        file.write_text(text)
        found = read_subjects(file, ITEMS).on(ITEMS).matrices
        np.testing.assert_allclose(found, triangles[:1], err_msg=text)
    with pd.ExcelWriter(tmp_path / "m.xlsx") as workbook:
        for number, triangle in enumerate(triangles, 1):
            similar = pd.DataFrame(1 - squareform(triangle), ITEMS, ITEMS)
            similar.to_excel(workbook, sheet_name=f"Subject {number}", startrow=1, startcol=1)
    with pytest.raises(InputError, match=r"m\.xlsx.*similarities"):
        read_subjects(tmp_path / "m.xlsx")
    found = read_subjects(tmp_path / "m.xlsx", similarities=True)
    np.testing.assert_allclose(found.matrices, triangles)
    file.write_text(frame.to_csv().replace(f",{square[2, 1]}", ",far", 1))
    with pytest.raises(InputError, match=r'm\.csv, row 3.*"far"'):
        read_subjects(file)


@pytest.mark.parametrize(
    ("names", "groups"),
    [
        (["sub-01", "sub-02", "sub-03"], {"subjects": 3}),
        (["M01", "M02", "M10"], {"subjects": 3}),
        (["V1", "V2", "V4"], {"V1": 1, "V2": 1, "V4": 1}),
        (["monkey", "human", "layer1"], {"monkey": 1, "human": 1, "layer1": 1}),
        (["sub1_IT", "sub2_IT", "sub1_V1"], {"IT": 2, "sub1_V1": 1}),
        (["sub1_ses1", "sub1_ses2", "sub2_ses1"], {"subjects": 2}),
    ],
)
def test_only_matrices_named_as_subjects_are_averaged(triangles, tmp_path, names, groups):
    np.savez(tmp_path / "all.npz", **dict(zip(names, triangles, strict=True)))
    for name, triangle in zip(names, triangles, strict=True):
        np.save(tmp_path / name, triangle)
    for files in (tmp_path / "all.npz", [tmp_path / f"{name}.npy" for name in names]):
        assert {one.name: len(one.names) for one in read_rdms(files, ITEMS)} == groups
        assert len(read_rdms(files, ITEMS, matrices="subjects")) == 1


def test_species_stay_apart_and_models_compete(denota, data, tmp_path):
    folder = data / "lexical/kriegeskorte92"
    (tmp_path / "items.txt").write_text("\n".join(f"i{n}" for n in range(92)))
    files = folder / "Kriegeskorte_Neuron2008_supplementalData.mat", folder / "92_brainRDMs.mat"
    given = ["--rdms", files[0], "--rdms", files[1], "--items", "items.txt", "--bootstrap", 20]
    found = denota("rsa", "--model-rdms", folder / "92_modelRDMs.mat", *given, "--json").json
    rows = {row["domain"]: row for row in found["results"] if row["space"] == "animacy"}
    assert {name: (row["subjects"], row["over"]) for name, row in rows.items()} == {
        "mIT_674neurons": (1, "items"),
        "hITvisStim_316vx": (1, "items"),
        "hIT": (4, "both"),
    }
    animacy = squareform(loadmat(folder / "92_modelRDMs.mat")["Models"][0, 0]["RDM"])
    monkey = loadmat(files[0])["RDMs_mIT_hIT_fig1"][0, 0]["RDM"][0]
    assert rows["mIT_674neurons"]["r"] == pytest.approx(stats.spearmanr(animacy, monkey)[0])
    assert len(found["results"]) == 8 * 3
    assert "twice" in denota("rsa", "s", *given, "--items", "items.txt", code=2).stderr


def test_labels_in_an_array_file_give_the_order(triangles, tmp_path):
    order = np.random.default_rng(2).permutation(12)
    rdm, labels = squareform(triangles[0])[np.ix_(order, order)], np.array(ITEMS)[order]
    kinds = np.array(["face", "place"] * 6)
    np.savez(tmp_path / "a.npz", rdm=rdm, labels=labels, kinds=kinds, notes=np.array({}))
    np.savez(tmp_path / "b.npz", rdm=squareform(rdm), names=labels.astype(bytes))
    savemat(tmp_path / "cells.mat", {"rdm": rdm, "labels": labels.astype(object)})
    savemat(tmp_path / "chars.mat", {"rdm": rdm, "labels": labels})
    savemat(tmp_path / "struct.mat", {"it": {"RDM": rdm, "conditions": labels.astype(object)}})
    for file in [*tmp_path.glob("*.npz"), *tmp_path.glob("*.mat")]:
        for items in (None, ITEMS, [item.upper() for item in ITEMS]):
            found = read_subjects(file, items).on(items or ITEMS)
            np.testing.assert_allclose(found.matrices, triangles[:1], err_msg=file.name)
    for lists, message in [
        ({"labels": labels.astype(object)}, "pickled"),
        ({"a": labels, "b": ITEMS}, "several lists"),
        ({"labels": ["other", *ITEMS[1:]]}, "differ in: i0, other"),
    ]:
        np.savez(tmp_path / "a.npz", rdm=rdm, **lists)
        with pytest.raises(InputError, match=message):
            read_subjects(tmp_path / "a.npz", ITEMS)


def test_a_matrix_that_runs_the_other_way_is_refused(points):
    distances = pdist(points, "correlation")
    with pytest.raises(InputError, match="seems to hold dissimilarities"):
        Subjects.from_array(squareform(distances), ITEMS, similarities=True)
    similar = np.corrcoef(points)
    np.fill_diagonal(similar, np.nan)
    with pytest.raises(InputError, match="seems to hold similarities"):
        Subjects.from_array(similar, ITEMS)
    found = Subjects.from_array(similar, ITEMS, similarities=True)
    np.testing.assert_allclose(found.matrices[0], distances)
    unbiased = distances / 2 - 0.2
    np.testing.assert_allclose(
        Subjects.from_array(squareform(unbiased), ITEMS).matrices[0], unbiased
    )


@pytest.mark.parametrize("metric", ["euclidean", "correlation"])
def test_a_bare_vector_of_similarities_is_not_taken_for_distances(metric):
    items, random = list(map(str, range(30))), np.random.default_rng(0)
    distances = pdist(random.normal(size=(30, 10)), metric)
    noisy = distances + random.normal(0, distances.std() / 2, len(distances))
    for vector in (distances, noisy, (noisy - noisy.mean()) / 10, random.random(len(noisy))):
        np.testing.assert_array_equal(Subjects.from_array(vector, items).matrices[0], vector)
    for vector in (1 - distances, 1 / (1 + noisy), np.round(7 - 7 * noisy / noisy.max())):
        with pytest.raises(InputError, match="--similarities"):
            Subjects.from_array(vector, items)
        assert Subjects.from_array(vector, items, similarities=True).from_similarities


@pytest.mark.parametrize("kind", [float, np.uint8, object])
def test_numbers_label_a_matlab_matrix_as_texts_do(triangles, tmp_path, kind):
    numbers = np.random.default_rng(0).permutation(12) + 1
    file, square = tmp_path / "a.mat", squareform(triangles[0])
    savemat(file, {"rdm": square, "labels": numbers.astype(kind), "onsets": numbers[::-1]})
    for items in (None, list(map(str, range(1, 13)))):
        assert read_subjects(file, items).items == list(map(str, numbers))
    with pytest.raises(InputError, match='"labels" numbers the rows out of order'):
        read_subjects(file, ITEMS)
    savemat(file, {"rdm": square, "labels": np.sort(numbers).astype(kind)})
    assert read_subjects(file, ITEMS).items == ITEMS


def test_the_labels_beside_an_array_of_responses_give_its_order(points, tmp_path):
    savemat(tmp_path / "a.mat", {"betas": points, "words": np.array(ITEMS[::-1], object)})
    for items in (None, ITEMS):
        assert read_responses(tmp_path / "a.mat", items).items == ITEMS[::-1]


def test_a_sheet_of_remarks_is_no_matrix(triangles, tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        pd.DataFrame(["Made in the lab"]).to_excel(
            book, sheet_name="About", index=False, header=False
        )
        pd.DataFrame(squareform(triangles[0]), ITEMS, ITEMS).to_excel(book, sheet_name="IT")
    np.testing.assert_allclose(read_subjects(tmp_path / "a.xlsx").matrices, triangles[:1])
