"""RSA and encoding models on subjects' responses, from files to figures."""

import csv
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.spatial.distance import cosine, pdist
from sklearn.linear_model import Ridge

from denota.analysis import Responses, read_rdms, read_responses, rsa, score_mapping
from denota.analysis.coverage import named_spaces
from denota.core import Space
from denota.core.errors import InputError, NotFoundError
from denota.core.space import unit_rows
from denota.gateway import Client

WORDS = [f"w{n}" for n in range(48)]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def meaning(rng):
    return Space("meaning", WORDS, rng.normal(size=(48, 6)))


@pytest.fixture
def tables(rng, meaning):
    """Three subjects with 20 voxels each."""
    index, columns = pd.Index(WORDS, name="word"), [f"v{n}" for n in range(20)]
    signals = meaning.vectors @ rng.normal(size=(3, 6, 20)) + rng.normal(9, 2, (3, 48, 20))
    return {f"S{n}": pd.DataFrame(one, index, columns) for n, one in enumerate(signals, 1)}


@pytest.fixture
def files(tables, tmp_path):
    (folder := tmp_path / "brain").mkdir()
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.tsv", sep="\t")
    return sorted(folder.iterdir())


@pytest.fixture
def layers(rng, meaning, catalog):
    """Twelve layers of which the last is best, stored out of order."""
    record = {"method": "embed", "model": "lab/net", "revision": "0123456789abcdef", "by": "item"}
    for n in rng.permutation(12).tolist():
        vectors = meaning.vectors + (11 - n) / 4 * rng.normal(size=(48, 6))
        catalog.save(Space(f"net.hidden.{n}", WORDS, vectors, record | {"layer": f"hidden.{n}"}))
    return [f"net.hidden.{n}" for n in range(12)]


def test_rsa_joins_by_key_and_leaves_out_constant_voxels(meaning, tables):
    model = pdist(meaning.vectors[1:].astype(float), "cosine")
    expected = [stats.spearmanr(model, pdist(t[1:], "correlation"))[0] for t in tables.values()]
    tables["S1"] = tables["S1"].assign(dead=0.5, broken=[1.5, np.nan] * 24)
    tables["S2"] = tables["S2"].iloc[:0:-1].rename(index=str.upper)
    result = rsa(meaning, responses=tables, bootstrap=20)
    assert [row.r for row in result.subjects] == pytest.approx(expected)
    assert {one.word for one in result.dropped} == {"w0", "dead", "broken"}
    assert "constant were left out (1 in all)" in result.methods


def test_scores_are_scikit_learns_within_each_fold(meaning, tables):
    result = score_mapping(meaning, responses=tables, penalty=0.5, folds=4, predictions=True)
    x, y, folds = unit_rows(meaning.vectors), tables["S2"].to_numpy(), np.empty(48, int)
    folds[np.random.RandomState(0).permutation(48)] = np.arange(48) % 4
    rs, wins = [], []
    for held in (folds == fold for fold in range(4)):
        guess = Ridge(0.5).fit(x[~held], y[~held]).predict(x[held])
        np.testing.assert_allclose(result.predictions(subject="S2")[held], guess, atol=1e-4)
        rs.append(stats.pearsonr(guess, y[held]).statistic)
        p, t = ((side - y[~held].mean(0)) / y[~held].std(0) for side in (guess, y[held]))
        for i, j in combinations(range(12), 2):
            wins.append(
                cosine(p[i], t[i]) + cosine(p[j], t[j]) < cosine(p[i], t[j]) + cosine(p[j], t[i])
            )
    second = result.subjects[1]
    assert (second.attribute_r, second.two_vs_two) == pytest.approx(
        (np.mean(rs), np.mean(wins)), 1e-5
    )
    (row,) = result.results
    assert row.attribute_r == pytest.approx(np.mean([one.attribute_r for one in result.subjects]))
    voxels = result.to_pandas("voxels").query("subject == 'S2'")["meaning r"]
    np.testing.assert_allclose(voxels, np.mean(rs, axis=0), atol=1e-4)


def test_grouped_folds_stop_a_leak_through_runs(rng):
    runs = np.repeat(np.arange(8), 6)
    space = Space("drift", WORDS, rng.normal(size=(8, 30))[runs] + 0.1 * rng.normal(size=(48, 30)))
    table = pd.DataFrame(rng.normal(size=(8, 200))[runs] + 0.5 * rng.normal(size=(48, 200)), WORDS)
    table = table.add_prefix("v").assign(run=runs)
    leaky, grouped = (score_mapping(space, responses=table, groups=g) for g in (None, "Run"))
    assert leaky.subjects[0].voxels == grouped.subjects[0].voxels == 200
    assert abs(grouped.results[0].attribute_r) < 0.05 < 0.5 < leaky.results[0].attribute_r
    with pytest.raises(InputError, match=r'no column "block".*: run'):
        score_mapping(space, responses=table, groups="block")


def test_banded_ridge_parts_the_variance(rng):
    own, other, shared, noise = (rng.normal(size=(200, 2)) for _ in range(4))
    keys = list(map(str, range(200)))
    spaces = [Space("a", keys, np.c_[own, shared]), Space("b", keys, np.c_[other, shared])]
    y = 0.5**0.5 * own + 0.25**0.5 * shared + 0.25**0.5 * noise
    result = score_mapping(spaces, Responses.from_array(y, keys), banded=True, standardize=True)
    parts = {(row.part, row.space): row.r2 for row in result.partition}
    expected = {
        ("together", None): 0.75,
        ("unique", "a"): 0.5,
        ("unique", "b"): 0,
        ("shared", None): 0.25,
    }
    assert {part: parts[part] for part in expected} == pytest.approx(expected, abs=0.07)
    assert [row.space for row in result.results] == ["a", "b", "banded"]
    assert b"a unique" in result.figures()["partition"].render()


def test_a_pattern_names_spaces_in_the_order_of_their_layers(layers, catalog, meaning):
    assert list(named_spaces("net.*")) == layers
    for order, layer in enumerate(["stem", "layer1", "avgpool"]):
        record = {"layer": layer, "depth": order}
        catalog.save(Space(f"cnn.{layer}", WORDS, meaning.vectors, record))
    assert list(named_spaces("cnn.*")) == ["cnn.stem", "cnn.layer1", "cnn.avgpool"]
    with pytest.raises(NotFoundError, match=r'Did you mean "net\.\*"'):
        named_spaces("nett.*")


@pytest.mark.parametrize("command", ["rsa", "map"])
def test_one_command_gives_a_table_a_figure_and_methods(denota, layers, files, tmp_path, command):
    given = [part for file in files for part in ("--responses", file)]
    done = denota(command, "net.*", *given, "--compare", "--bootstrap", 50, "--out", "out")
    assert "subjects and items" in done.stdout
    assert len(done.stdout.splitlines()) < 70
    rows = list(csv.DictReader((tmp_path / "out/results.csv").open(encoding="utf-8-sig")))
    assert [(row["space"], row["over"], row["subjects"]) for row in rows] == [
        (layer, "both", "3") for layer in layers
    ]
    assert float(rows[-1]["low"]) > float(rows[0].get("r") or rows[0]["attribute_r"])
    texts = [
        node.text for node in ElementTree.parse(tmp_path / "out/layers.svg").iterfind(".//{*}text")
    ]
    assert {"net", "layer", "11"} <= set(texts)
    assert any("noise ceiling" in text for text in texts) == (command == "rsa")
    assert (tmp_path / "out/layers.pdf").read_bytes().startswith(b"%PDF")
    methods = (tmp_path / "out/methods.md").read_text()
    for fact in ("hidden.0 to hidden.11 of lab/net", "0123456789ab", "3 subjects", "48 items"):
        assert fact in methods
    assert "hidden.0 is the input embeddings" in methods
    assert any("band: confidence interval" in text for text in texts)
    assert "66 comparisons" in methods
    assert "seed 0" in methods
    assert "permutation" not in methods


def test_the_client_sends_responses_and_saves_the_files(serve, layers, tables, files, tmp_path):
    local = score_mapping(layers[-2:], responses=tables, predictions=True)
    with Client(serve().url) as client:
        options = {"responses": files[0].parent, "predictions": True, "out": tmp_path / "out"}
        assert client.map("net.hidden.1?", **options).subjects == local.subjects
        found = client.rsa("net.*", responses=tables, bootstrap=0)
    assert found.results == rsa(layers, responses=files, bootstrap=0).results
    assert "<img" in found._repr_html_()
    saved = np.load(tmp_path / "out/predictions-net.hidden.11.npz")
    np.testing.assert_allclose(saved["S3/predictions"], local.predictions(layers[-1], "S3"), 1e-5)
    assert list(saved["items"]) == WORDS


def test_bad_responses_are_refused_by_name(meaning, tables, files, tmp_path, denota):
    with pytest.raises(InputError, match="same responses"):
        rsa(meaning, responses=[files[0], files[0]])
    with pytest.raises(InputError, match="S2 shares only 0 items"):
        rsa(meaning, responses=tables | {"S2": tables["S2"].rename(index="x{}".format)})
    np.save(tmp_path / "betas.npy", tables["S1"].to_numpy().T)
    with pytest.raises(InputError, match=r"betas\.npy has shape \(20, 48\), but 48 items"):
        read_responses(tmp_path / "betas.npy", WORDS)
    assert "Repeat --responses" in denota("rsa", "s", "--responses", *files, code=2).stderr


def test_mitchells_subjects_are_predicted_above_chance(data):
    space = data / "lexical/vectors/spacy_lg_wide.npz"
    result = score_mapping(space, responses=data / "brain/mitchell")
    (row,) = result.results
    assert (row.subjects, row.n) == (9, 59)
    assert row.two_vs_two > 0.58
    assert result.subjects[0].attribute_r > 0


def test_columns_that_stand_out_from_the_voxels_need_a_choice(rng, meaning, tables):
    table, extra = tables["S1"], rng.uniform(size=48)
    for stray in ("onset", "pupil", "motion1"):
        with pytest.raises(InputError, match=rf"voxels: {stray}\..*--columns 'v\[0-9\]\*'"):
            read_responses(table.assign(**{stray: extra}))
    found = read_responses(
        table.assign(valence=extra, run=[1, 2] * 24), groups="run", columns="v[0-9]*"
    )
    np.testing.assert_allclose(found.values, table)
    assert found.groups("run")[:2] == ["1", "2"]
    assert len(read_responses(table.assign(pupil=extra), columns="*").voxels) == 21
    atlas = [
        f"{net}_{n}" for net, size in (("Vis", 10), ("Mot", 9), ("Lim", 1)) for n in range(size)
    ]
    for names in (["V1", "V2", "V3", "V4", "FFA", "PPA"], atlas):
        regions = table.iloc[:, : len(names)].set_axis(names, axis=1)
        assert read_responses(regions).voxels == names
        with pytest.raises(InputError, match=r"voxels: onset\."):
            read_responses(regions.assign(onset=extra))


@pytest.mark.parametrize(("column", "names"), [("subject", "abc"), ("Participant ID", [1, 2, 3])])
def test_a_column_of_subjects_parts_a_table(meaning, tables, column, names):
    parts = [t.assign(**{column: n}) for n, t in zip(names, tables.values(), strict=True)]
    result, apart = (rsa(meaning, responses=r, bootstrap=0) for r in (pd.concat(parts), tables))
    assert [row.r for row in result.subjects] == pytest.approx([row.r for row in apart.subjects])
    assert "3 subjects (20 voxels each)" in result.methods
    with pytest.raises(InputError, match="several subjects"):
        read_responses(pd.concat(parts), columns="v*")
    with pytest.raises(InputError, match="in two tables"):
        rsa(meaning, responses=[pd.concat(parts), pd.concat(parts[:2])])
    assert len(read_responses(tables["S1"].assign(subject=["he", "she"] * 24)).items) == 48


def test_near_misses_name_what_to_type(denota, layers, files):
    assert "'net.*'" in denota("rsa", "net", "--responses", files[0], code=1).stderr
    with pytest.raises(NotFoundError, match=r"'net\.\*'"):
        named_spaces("net")
    with pytest.raises(InputError, match="--responses"):
        read_rdms(files[0])
