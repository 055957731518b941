from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import pdist, squareform

from denota.analysis import Norms, rsa
from denota.analysis.geometry.distances import dissimilarities
from denota.analysis.geometry.panel import Panel
from denota.analysis.inference import adjust
from denota.core import Space, read_vectors
from denota.core.errors import InputError, LimitError


def tau_a(x, y):
    agreement = np.sign(x[:, None] - x) * np.sign(y[:, None] - y)
    return agreement.sum() / (len(x) * (len(x) - 1))


PLAIN = {
    "spearman": lambda x, y: stats.spearmanr(x, y).statistic,
    "pearson": lambda x, y: stats.pearsonr(x, y).statistic,
    "kendall": tau_a,
}


def by_domain(result):
    return {row.domain: row for row in result.results}


@pytest.mark.parametrize("method", ["spearman", "pearson"])
@pytest.mark.parametrize("model", ["googlenews", "wiki17m_sgns"])
def test_rsa_matches_the_reference_values(data, reference, binder, binder534, model, method):
    space = read_vectors(data / "lexical" / reference[model]["file"])
    cases = {
        "rows535": binder,
        "all": binder534,
        "abstract": binder534.subset("abstract"),
        "concrete": binder534.subset("concrete"),
        "nouns": binder.subset("noun"),
    }
    for case, norms in cases.items():
        expected = reference[model]["rsa"][case]
        rows = rsa(space, norms, method=method, bootstrap=0).results
        found = {row.domain.replace("all", "all65"): row.r for row in rows}
        assert found == pytest.approx(expected[method], abs=1e-4)
        assert {row.n for row in rows} == {expected["n"]}


@pytest.mark.parametrize("distance", ["cosine", "euclidean", "correlation"])
def test_distances_are_scipys(distance):
    vectors = np.random.default_rng(0).normal(size=(300, 7))
    np.testing.assert_allclose(
        dissimilarities(vectors, distance), pdist(vectors, distance), atol=1e-12
    )


@pytest.mark.parametrize("method", PLAIN)
def test_a_resample_and_a_permutation_equal_the_explicit_ones_with_ties(method):
    rng = np.random.default_rng(1)
    x, y = pdist(rng.integers(0, 3, (25, 3))), pdist(rng.integers(0, 4, (25, 1)))
    panel, (first, second) = Panel(25, method, [x], [y]), np.triu_indices(25, 1)
    for _ in range(10):
        drawn = rng.integers(25, size=25)
        i, j = drawn[first], drawn[second]
        expected = PLAIN[method](squareform(x)[i, j][i != j], squareform(y)[i, j][i != j])
        found = panel.statistic(np.bincount(drawn, minlength=25))
        assert found.item() == pytest.approx(expected, abs=1e-12)
        order = rng.permutation(25)
        expected = PLAIN[method](squareform(x)[order[first], order[second]], y)
        assert panel.permuter()(order).item() == pytest.approx(expected, abs=1e-12)


def test_cka_is_the_unbiased_estimator_of_song_et_al(toy):
    def hsic(a, b):
        k, m, n = a @ a.T, b @ b.T, len(a)
        np.fill_diagonal(k, 0)
        np.fill_diagonal(m, 0)
        return (k * m).sum() + k.sum() * m.sum() / (n - 1) / (n - 2) - 2 * (k @ m).sum() / (n - 2)

    norms, good, _ = toy
    a, b = good.vectors.astype(float), norms.ratings
    row = by_domain(rsa(good, norms, method="cka", distance="euclidean", bootstrap=100))["all"]
    assert row.r == pytest.approx(hsic(a, b) / np.sqrt(hsic(a, a) * hsic(b, b)))
    assert row.low < row.r < row.high


def test_partial_rsa_follows_the_textbook_formula(toy):
    norms, good, noise = toy
    control = Space("control", good.keys, good.vectors + 2 * noise.vectors)
    x, z = (pdist(space.vectors.astype(float), "cosine") for space in (good, control))
    r = stats.spearmanr(np.array([x, pdist(norms.ratings), z]).T).statistic
    expected = (r[0, 1] - r[0, 2] * r[1, 2]) / np.sqrt((1 - r[0, 2] ** 2) * (1 - r[1, 2] ** 2))
    row = by_domain(rsa(good, norms, controls=control, bootstrap=0, permutations=99))["all"]
    assert (row.r, row.p) == pytest.approx((expected, 0.01))
    with pytest.raises(InputError, match="controls explain"):
        rsa(good, norms, controls=good, bootstrap=0)


def test_intervals_reach_their_nominal_coverage():
    rng = np.random.default_rng(0)

    def estimate(words, **options):
        ratings, keys = rng.normal(size=(words, 3)), [str(n) for n in range(words)]
        space = Space("s", keys, ratings + 0.7 * rng.normal(size=(words, 3)))
        norms = Norms("n", keys, list("abc"), ratings)
        return rsa(space, norms, distance="euclidean", threads=1, **options).results[0]

    truth = np.mean([estimate(1000, bootstrap=0).r for _ in range(20)])
    rows = [estimate(60, bootstrap=200) for _ in range(300)]
    covered = np.mean([row.low <= truth <= row.high for row in rows])
    print(f"coverage {covered:.3f}")
    assert 0.95 <= covered < 0.995


def test_tests_tell_signal_from_noise(toy):
    norms, good, noise = toy
    twin = Space("twin", good.keys, good.vectors)
    result = rsa([good, noise, twin], norms, bootstrap=200, permutations=199, compare=True)
    overall = {row.space: row for row in result.results if row.domain == "all"}
    assert overall["good"].p == 1 / 200
    assert overall["noise"].p > 0.05
    pairs = {(c.first, c.second): c for c in result.comparisons if c.domain == "all"}
    assert pairs["good", "noise"].difference == pytest.approx(
        overall["good"].r - overall["noise"].r
    )
    assert pairs["good", "noise"].p < pairs["good", "noise"].p_adjusted < 0.001
    assert (pairs["good", "twin"].p, pairs["good", "twin"].high) == pytest.approx((1, 0))


def test_corrections_match_worked_examples():
    assert adjust([0.01, 0.04, 0.03, 0.005], "holm") == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert adjust([0.01, 0.04, 0.03, 0.005], "fdr") == pytest.approx([0.02, 0.04, 0.04, 0.02])


def test_threads_and_the_order_of_keys_change_nothing(toy):
    norms, good, _ = toy
    backwards = Space("good", [key.upper() for key in good.keys[::-1]], good.vectors[::-1])
    options = {"bootstrap": 120, "permutations": 60}
    assert rsa(good, norms, threads=1, **options) == rsa(backwards, norms, threads=3, **options)


def test_each_space_uses_its_own_words_or_the_common_ones(toy):
    norms, good, noise = toy
    vectors = noise.vectors[:30].copy()
    vectors[0] = 0
    spaces = [good, Space("part", noise.keys[:30], vectors)]
    own = rsa(spaces, norms, bootstrap=20, compare=True)
    assert {(row.space, row.n) for row in own.results} == {("good", 40), ("part", 29)}
    assert {row.n for row in own.comparisons} == {29}
    assert [(d.word, d.reason) for d in own.dropped[:2]] == [
        ("w0", "zero vector"),
        ("w30", "no vector"),
    ]
    assert {row.n for row in rsa(spaces, norms, bootstrap=0, common=True).results} == {29}


def test_a_missing_rating_drops_the_word_from_its_domain_only(toy):
    norms, good, _ = toy
    norms.ratings[3, 0] = np.nan
    rows = by_domain(rsa(good, norms, bootstrap=0))
    assert {name: row.n for name, row in rows.items()} == {"one": 39, "rest": 40, "all": 39}
    x, y = (np.delete(values, 3, 0) for values in (good.vectors.astype(float), norms.ratings))
    assert rows["one"].r == pytest.approx(PLAIN["spearman"](pdist(x, "cosine"), pdist(y[:, :1])))


@pytest.mark.parametrize("method", ["spearman", "pearson", "kendall", "cka"])
def test_a_constant_domain_is_named_and_gives_no_nan(toy, method):
    norms, good, _ = toy
    norms.ratings[:, 0] = 0.1
    result = rsa(good, norms, method=method, bootstrap=20)
    assert list(by_domain(result)) == ["rest", "all"]
    assert "constant, and tell nothing: a" in result.notes[0]
    assert "No result for one" in result.notes[1]
    with pytest.raises(InputError, match="constant"):
        rsa(good, replace(norms, ratings=np.ones((40, 4))), method=method)


def test_degenerate_spaces_are_named(toy, data, binder):
    norms, good, _ = toy
    with pytest.raises(InputError, match="Too few common words"):
        rsa(Space("few", good.keys[:3], good.vectors[:3]), norms)
    with pytest.raises(InputError, match="share one vector"):
        rsa(Space("same", good.keys, np.ones((40, 3))), norms)
    pruned = rsa(data / "lexical/vectors/spacy_md_binder.glove.txt.gz", binder, bootstrap=0)
    assert any("306 distinct vectors for 534 words" in note for note in pruned.notes)


def test_a_matrix_too_large_for_memory_is_refused():
    rng, words = np.random.default_rng(0), [str(n) for n in range(50_000)]
    domains = {str(n): ["a"] for n in range(500)}
    norms = Norms("wide", words, ["a"], rng.normal(size=(50_000, 1)), domains)
    with pytest.raises(LimitError, match="GB of memory"):
        rsa(Space("wide", words, rng.normal(size=(50_000, 2))), norms)


def test_results_become_tables_and_keep_markup_as_text(toy):
    norms, good, _ = toy
    result = rsa({"<b>x</b>": Space("x", good.keys[1:], good.vectors[1:])}, norms, bootstrap=20)
    assert list(result.to_pandas()) == ["space", "domain", "n", "r", "low", "high"]
    assert result.to_pandas("dropped").word.tolist() == ["w0"]
    assert "<b>" not in result._repr_html_()


def test_the_command_prints_the_documented_json(denota, data, workbook, reference, tmp_path):
    vectors = data / "lexical" / reference["googlenews"]["file"]
    done = denota("rsa", vectors, "--norms", workbook, "--bootstrap", 50, "--out", "t", "--json")
    vision = done.json["results"][0]
    assert (vision["domain"], vision["n"]) == ("vision", 535)
    assert vision["low"] < vision["r"] == pytest.approx(0.176064, abs=1e-4)
    assert "179 cells" in done.stderr
    assert len((tmp_path / "t/results.csv").read_text().splitlines()) == 16


def test_a_column_that_outweighs_the_others_is_noted(toy):
    norms, good, _ = toy
    assert rsa(good, norms, bootstrap=0).notes == []
    norms.ratings[:, 2] *= 1000
    assert '"c" holds over 95%' in rsa(good, norms, bootstrap=0).notes[0]


def test_pandas_tables_serve_as_spaces_and_as_norms(toy):
    norms, good, _ = toy
    expected = rsa(good, norms, bootstrap=0).results[-1].r
    (row,) = rsa(good.to_pandas(), norms.to_pandas(), bootstrap=0).results
    assert row.r == expected
    with pytest.raises(InputError, match=r"keys as its index.*: key"):
        rsa(good.to_pandas().reset_index(), norms)
    with pytest.raises(InputError, match="number the rows, so drop them: id"):
        rsa(good.to_pandas().assign(id=range(len(good))), norms)
    with pytest.raises(InputError, match="not a ndarray"):
        rsa(good.vectors, norms)


def test_a_one_column_control_is_partialled_out(data, googlenews, binder):
    control = data / "faults/tables/concreteness.csv"
    rows = by_domain(rsa(googlenews, binder, controls=control, bootstrap=0))
    assert (rows["all"].r, rows["somatic"].r) == pytest.approx((0.192, 0.065), abs=6e-4)


def test_p_is_corrected_over_spaces_too(toy):
    norms, good, noise = toy
    rows = rsa([good, noise], norms, bootstrap=0, permutations=99).results
    assert min(row.p_adjusted for row in rows) == pytest.approx(0.01 * 6)


def test_spaces_are_compared_with_each_other(toy):
    _, good, noise = toy
    mixed = Space("mixed", good.keys, good.vectors + noise.vectors)
    rows = rsa([good, noise, mixed], bootstrap=20).results
    assert [(row.space, row.domain) for row in rows] == [
        ("good", "noise"),
        ("good", "mixed"),
        ("noise", "mixed"),
    ]
    x, y = (pdist(space.vectors.astype(float), "cosine") for space in (good, mixed))
    assert rows[1].r == pytest.approx(PLAIN["spearman"](x, y))
    (alone,) = rsa(good, against=mixed, bootstrap=20).results
    assert alone.model_dump() == pytest.approx(rows[1].model_dump())
